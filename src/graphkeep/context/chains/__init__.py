"""The chain of calls that answers a question about a flow, from its entry to its effect."""
