"""Files that load each other, and packages that depend on each other."""
