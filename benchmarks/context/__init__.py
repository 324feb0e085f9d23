"""Does the context that a tool sends with a prompt show the place that a real change edits?"""
