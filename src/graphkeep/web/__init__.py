"""The page: a server for it on loopback, and a copy of it in one file. Its source is in the project's `page/`."""
