"""A run of a flow: its state, how it moves, and what it has changed in the tree."""
