"""What only the debt rules need from one file. A scan is made on first need, so a build never pays for it.

Invariant: like a file's facts, a scan depends on its path and bytes alone.
"""
