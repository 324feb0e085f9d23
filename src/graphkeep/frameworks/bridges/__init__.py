"""A file for each bridge between two languages."""
