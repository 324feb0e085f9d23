"""Names that imports bring from other files."""
