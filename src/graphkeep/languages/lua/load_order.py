"""Lua's `require` runs a file, and fails on one that is still loading."""

from graphkeep.languages.load_order import LoadOrder

LOAD_ORDER = LoadOrder()
