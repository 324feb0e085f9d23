"""A ring of files or a tangle of packages, as plain data."""

from typing import NamedTuple

from graphkeep.debt.analysis.cycles.graphs import Edge
from graphkeep.debt.analysis.imports import ImportLink

RULE = "import-cycle"

# What a key starts with. A file or package is followed through renames under each of them.
RING = f"{RULE} ring"  # then an import that lies on any ring
INNER_RING = f"{RULE} inner ring"  # one on a ring that does not need a way back to a program or a barrel
HUB = f"{RULE} hub"  # a file that many rings run through
TANGLE = RULE  # a dependency of packages, or an import that makes it
MEMBER = f"{RULE} member"  # a package in a tangle

Key = tuple[str, ...]


class Closing(NamedTuple):
    """A cycle as it is told from one of its imports."""

    link: ImportLink
    route: str
    cut: str  # the imports to remove, in words


class Cycle(NamedTuple):
    id: str
    loads: bool  # its files load each other. If not, only their packages depend on each other.
    packages: list[str]
    links: list[ImportLink]  # all that lie on it
    cuts: list[Edge]  # between files for a ring, and between packages for a tangle
    # The first is the best to cut. The others are for a change that has closed the cycle somewhere else.
    closings: list[Closing]
    pieces: list[tuple[Key, ...]]


class Cycles(NamedTuple):
    found: list[Cycle]
    # All that lies on a cycle. Another choice of what to cut may name it, and must not make it new.
    dormant: list[Key]
