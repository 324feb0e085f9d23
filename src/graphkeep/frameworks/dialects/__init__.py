"""A file for each family of languages, named after it, that turns its syntax into the terms of `routing`."""
