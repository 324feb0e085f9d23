"""A file for each kind of request that gets more than ranked code. What it gets leads the answer."""
