"""Turn names and types into edges, in the same way for every language.

The modules here evaluate what all languages share, on top of `engine`. `modules`, `namespaces` and `traits` each hold
one model of names. `edges`, `wiring`, `routes` and `usage` turn the values into what is stored.

Invariant: what a file's facts evaluate to does not depend on the order in which files are linked, and a file
learns about another only by asking it. The recorded questions are what lets a refresh equal a rebuild.
"""
