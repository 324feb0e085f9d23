"""Answers about the code, as plain data. Writes nothing."""
