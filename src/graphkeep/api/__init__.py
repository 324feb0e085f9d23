"""What every front end calls: a function for each reading command, and `Repository`, which has them as methods.

Invariant: nothing here prints, or depends on which front end asks. They differ only by their `Access`.
"""
