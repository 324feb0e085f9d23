"""Running Cypher on tables of nodes and relationships.

Invariant: a query only reads those tables, and ends in time.
"""
