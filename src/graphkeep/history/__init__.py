"""Recording each change to the work tree, with what is known of who made it. The gate and a flow both read that.

Invariant: it needs no graph and loads nothing heavy, so a baseline is taken at once while a first build takes minutes.
"""
