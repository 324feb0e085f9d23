"""Searches by a pattern: the lines that match one, and what a search for a name cannot show."""
