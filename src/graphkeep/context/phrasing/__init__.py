"""What a prompt asks for, by its text alone. Nothing here reads the graph."""
