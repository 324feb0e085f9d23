"""Who renders a template, what it is given, and what it may call."""
