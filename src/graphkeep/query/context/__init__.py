"""What goes with a question or a prompt, packed to a budget."""
