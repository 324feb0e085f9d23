"""Finding programs, starting workers, and ending both."""
