"""The team's workflow as a graph, the run that walks it, and what the hooks enforce of it.

Invariant: a run leaves a human gate only by what a person did, or backwards, when what led there has lapsed.
"""
