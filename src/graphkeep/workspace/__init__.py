"""The repository on disk: its root, its files and which of them changed.

Invariant: runs none of the repository's code and follows no link out of it.
"""
