"""Putting graphkeep into the agents' settings, and taking it out again. No hook imports this.

Invariant: every edit has an exact inverse, and changes no byte that the user wrote.
"""

# graphkeep:ignore god-package its importers are the agents' own folders
