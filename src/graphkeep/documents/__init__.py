"""Text that is no language's source: configuration, schemas, prose and templates.

Invariant: like a language, it sees one file's path and bytes alone.
"""
