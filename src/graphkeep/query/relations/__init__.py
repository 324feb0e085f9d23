"""Answers that follow edges: callers, paths and impact."""
