"""Answers that follow edges: callers, callees, dependents and paths."""
