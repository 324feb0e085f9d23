"""The Neo4j engine.

Invariant: no relationship joins a repository's code to anything else, so a query that starts in it stays in it.
"""
