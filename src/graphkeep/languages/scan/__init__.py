"""What the debt rules need of one file. It comes from the parse and the walk that give the file's facts.

Invariant: like those facts, a scan depends on the file's path and bytes alone.
"""
