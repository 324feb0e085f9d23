"""What the code is made of: a symbol, a file, a folder or the whole graph."""
