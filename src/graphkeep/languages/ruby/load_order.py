"""Ruby's `require` runs a file, and passes over one that is still loading, whose constants may then be missing."""

from graphkeep.languages.load_order import LoadOrder

LOAD_ORDER = LoadOrder()
