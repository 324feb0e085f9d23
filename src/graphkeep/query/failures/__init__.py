"""What a compiler, a linter or a test runner has printed, as the code that it is about.

Invariant: no tool has a parser of its own. The rules are the few layouts and words that tools share.
"""
