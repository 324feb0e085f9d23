"""Answers about the code, as plain data and as the text that people and agents read. Writes nothing."""
