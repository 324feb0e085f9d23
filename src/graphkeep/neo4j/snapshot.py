"""A repository's graph cut into parts, each with a digest, so that two states can be compared without their rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.cypher.tables import GraphTable, Row, connected

# How a site names it.
CALL, USE, IMPORT = "calls", "uses", "imports"
# The path of a use whose own is not told.
WITHHELD = "(a denied file)"


class OutsideUse(NamedTuple):
    """A place in the code that names something of a package from outside."""

    path: str
    line: int
    user: SymbolId  # the symbol or file around it
    how: str
    package: str
    module: str
    members: str


def part_of(node: object) -> str:
    """A file's symbols go with it. Any other node is a part by itself."""
    return path_of(SymbolId(str(node)))


class Snapshot:
    """A relationship belongs to the part of its source."""

    def __init__(self, tables: list[GraphTable], published: Sequence[str], uses: Sequence[OutsideUse]) -> None:
        self.tables, self.published, self.uses = tables, published, uses
        self._parts: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for index, table in enumerate(connected(tables)):
            for row in table.rows:
                self._parts[part_of(row[0])][index].append(row)
        heads = [(table.name, table.ends, list(table.columns)) for table in tables]
        by_path = defaultdict(list)
        for use in uses:
            by_path[part_of(use.path)].append(use)
        self.digests = {
            part: _digest([(heads[index], rows) for index, rows in tables.items()], by_path.get(part))
            for part, tables in self._parts.items()
        }
        if WITHHELD in by_path:
            self.digests[WITHHELD] = _digest(by_path[WITHHELD])

    def with_tables(self, tables: list[GraphTable]) -> "Snapshot":
        return Snapshot(tables, self.published, self.uses)

    def rows(self, parts: Iterable[str]) -> Iterator[tuple[GraphTable, list[list[Any]]]]:
        """The tables that have rows in these parts, nodes first. An empty string is null."""
        found: dict[int, list[list[Any]]] = defaultdict(list)
        for part in parts:
            for index, rows in self._parts[part].items():
                found[index] += [[None if cell == "" else cell for cell in row] for row in rows]
        return ((self.tables[i], found[i]) for i in sorted(found, key=lambda i: (bool(self.tables[i].ends), i)))


def _digest(*content: object) -> str:
    return blake2b(msgspec.msgpack.encode(content), digest_size=8).hexdigest()
