"""What every layer uses: ids and kinds, errors, text, files, processes and settings. It imports no other package."""
