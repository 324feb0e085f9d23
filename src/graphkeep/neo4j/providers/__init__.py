"""Starting a server for one command.

Invariant: it listens on loopback only, its password is in no argument and no file, and it ends with its owner.
"""
