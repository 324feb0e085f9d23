"""A repository as one command sees it: its settings, the files that they select, and graphkeep's own folder."""
