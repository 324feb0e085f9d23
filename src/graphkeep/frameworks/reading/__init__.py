"""Choose the frameworks that a file shows a sign of, and run their readers on it."""
