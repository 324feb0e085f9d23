"""Names that imports bring from other files, as in Python, TypeScript and Go."""
