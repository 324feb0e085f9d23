"""The repository on disk: its root, its files, what each holds, and git. It knows nothing of graphkeep's settings.

Invariant: runs none of the repository's code and follows no link out of it.
"""
