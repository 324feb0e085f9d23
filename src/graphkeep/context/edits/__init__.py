"""What the agent is told after an edit: the code that depends on it, and what it left behind."""
