"""What only denied files tell: it is left out of the tables for Cypher, and so is a finding that quotes it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.cypher.tables import GraphTable
from graphkeep.debt.analysis.cycles.tables import running_through
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import LIBRARY
from graphkeep.debt.analysis.project import package_of

WORD = re.compile(r"\w+")
# Where more files have a name, the first stand for all. That can only hide a finding.
MAX_HOLDERS = 20


def hidden_ids(facts: Facts, is_hidden: Callable[[str], bool]) -> set[str]:
    """The hidden files, the cycles that run through one, and the packages and libraries that only they tell of."""
    files = set(filter(is_hidden, facts.project.files))
    shown = facts.project.files.keys() - files
    packages = set(map(package_of, files)).difference(map(package_of, shown))
    libraries = {link.target for link in facts.links if link.kind == LIBRARY}
    libraries -= {link.target for link in facts.links if link.path in shown}
    return set(filter(is_hidden, facts.project.paths)) | files | packages | libraries | running_through(facts, files)


def without(ids: set[str], table: GraphTable) -> GraphTable:
    """A relationship goes with its node when the tables are loaded."""
    return table._replace(rows=[row for row in table.rows if ids.isdisjoint((row[0], path_of(SymbolId(str(row[0])))))])


class Quotations:
    """Where the values that a user's rule puts into its message can come from."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """The files that have each name, signature, library and package."""
        project, holders = self._facts.project, defaultdict(set)
        for symbol in project.graph.all_symbols():
            for text in (symbol.name, symbol.signature):
                holders[text].add(symbol.path)
        for link in self._facts.links:
            if link.kind == LIBRARY:
                holders[link.target].add(link.path)
        for path in project.files:
            holders[package_of(path)].add(path)
        return holders

    def sources(self, values: Iterable[str], own_files: list[str]) -> tuple[tuple[str, ...], ...]:
        """A value that the query has put together is known by its words."""
        holders = self._holders
        texts = {text for value in values if value for text in ([value] if value in holders else WORD.findall(value))}
        elsewhere = [holders[text] for text in texts & holders.keys() if holders[text].isdisjoint(own_files)]
        return tuple(sorted({tuple(sorted(paths)[:MAX_HOLDERS]) for paths in elsewhere}))
