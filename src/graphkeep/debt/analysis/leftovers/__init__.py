"""Files that no import could reach, and that nothing else needs."""
