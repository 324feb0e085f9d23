"""Files that no import could reach, and that nothing else needs: templates, components and scratch scripts.

Invariant: the graph has today's documents in every state, so these are judged by the scans and by edges from source.
"""
