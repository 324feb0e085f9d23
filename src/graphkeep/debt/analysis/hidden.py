"""Leaving out of the tables for Cypher what only denied files tell."""

from collections.abc import Callable

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.cypher.tables import GraphTable
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import LIBRARY
from graphkeep.debt.analysis.project import package_of


def hidden_ids(facts: Facts, is_hidden: Callable[[str], bool]) -> set[str]:
    """The hidden files, the cycles that run through one, and the packages and libraries that only they tell of."""
    files = set(filter(is_hidden, facts.project.files))
    shown = facts.project.files.keys() - files
    packages = set(map(package_of, files)).difference(map(package_of, shown))
    libraries = {link.target for link in facts.links if link.kind == LIBRARY}
    libraries -= {link.target for link in facts.links if link.path in shown}
    cycles = {
        name
        for name, cycle in facts.cycles.items()
        if any(link.path in files or link.target in files for hop in cycle.hops for link in hop)
    }
    return files | packages | libraries | cycles


def without(ids: set[str], table: GraphTable) -> GraphTable:
    """A relationship goes with its node when the tables are loaded."""
    return table._replace(rows=[row for row in table.rows if ids.isdisjoint((row[0], path_of(SymbolId(str(row[0])))))])
