"""What sort of text a file is, and which files are the locales of one text."""
