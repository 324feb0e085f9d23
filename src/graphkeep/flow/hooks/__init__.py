"""What a flow answers to an agent's hooks."""
