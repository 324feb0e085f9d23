"""Results as text, JSON and other programs' formats. Each is worded here once, for every front end."""
