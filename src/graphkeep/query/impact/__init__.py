"""What a change can break, the tests that reach it, and the commands that run them."""
