"""The debt rules, the facts that they read, and who added each finding.

Invariant: a false finding is a bug, so when in doubt code is alive.
"""
