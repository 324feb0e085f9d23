"""Edits by symbol: `rename` and `replace`.

Invariant: an edit is planned and checked on a copy of the graph, and the user's files change only under a journal.
"""
