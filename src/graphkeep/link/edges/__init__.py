"""From the values of a file's sites, and from its definitions, to its edges."""
