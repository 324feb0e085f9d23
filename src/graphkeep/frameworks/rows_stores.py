"""Part of the table of frameworks."""

from graphkeep.frameworks import Entry

ROWS: tuple[Entry, ...] = ()
