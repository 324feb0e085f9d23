"""Names that join code to text: variables of the environment, keys, tables and columns.

Invariant: they are no edges. They are found when asked, in the masked lines of the files that the word index gives.
"""
