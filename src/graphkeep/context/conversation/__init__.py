"""A prompt as one turn among others: whether it is about code, and what it takes from earlier turns."""
