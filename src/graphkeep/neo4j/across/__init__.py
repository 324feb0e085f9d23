"""Uses between repositories. Each says what it names in other people's packages, and the publisher links that.

Invariant: nothing that one repository sends depends on another's code, so the order of their syncs does not matter.
"""
