"""What the code at one line can see.

A name counts if an edge leads to it from the line, from the file, or from a declaration that the code there uses.
A namesake elsewhere counts only if the name spells its package, or if the compiler has not found the name.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from graphkeep.core.ids import SymbolId, is_file_id, last_name_of, path_of, plain_name, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, EdgeKind, SymbolKind
from graphkeep.core.model import Edge, Symbol
from graphkeep.query.failures.evidence import only_best
from graphkeep.query.impact.suite import is_test_code
from graphkeep.query.lookup import by_id, enclosing, innermost, reach
from graphkeep.query.search.traces import NAME
from graphkeep.store.graph import Graph

MAX_CALLS = 2
MAX_UNSEEN = 2
MAX_USED = 25
# How far above an argument its call may start, and below a declaration's first line its types may stand.
STATEMENT_LINES = 8


class Scope:
    def __init__(self, graph: Graph, path: str, line: int) -> None:
        self._graph, self._path, self._line = graph, path, line
        self._own = graph.symbols_in(path)
        self._source = graph.lines(path) or []
        self.words = NAME.findall(self._source[line - 1])
        edges = (edge for edge in graph.edges_in(path, 1, len(self._source)) if not edge.carrier)
        self._edges = sorted(edges, key=lambda edge: abs(edge.line - line))
        self._here = [edge for edge in self._edges if edge.line == line and not is_file_id(edge.target)]

    def on_line(self, words: list[str]) -> list[Symbol]:
        return self._symbols(edge.target for edge in self._here if _name_of(edge.target) in words)

    def at_column(self, column: int) -> list[Symbol]:
        return self._symbols(e.target for e in self._here if 0 <= column - 1 - e.column < len(_name_of(e.target)))

    def call_at(self, column: int) -> list[Symbol]:
        """The last that start at that place or before it: an argument's own call, and the one that it is for."""
        calls = [e for e in self._edges if e.kind is EdgeKind.CALLS and 0 <= self._line - e.line <= STATEMENT_LINES]
        earlier = [edge for edge in calls if edge.line < self._line and self._is_open(edge)][:1]
        here = [edge for edge in calls if edge.line == self._line]
        before = [edge for edge in here if edge.column < column]
        return self._symbols(edge.target for edge in before[-MAX_CALLS:] or earlier or here[:MAX_CALLS])

    def _is_open(self, call: Edge) -> bool:
        text = "\n".join(self._source[call.line - 1 : self._line - 1])[call.column :]
        return text.count("(") > text.count(")")

    def resolve(self, name: tuple[str, ...]) -> list[Symbol]:
        """A member counts only with its owner: by itself, its name is any type's."""
        namesakes = [
            symbol
            for symbol in self._namesakes(name)
            if symbol.kind in TYPE_KINDS or name[1:] or not enclosing(symbol.id)
            if not name[1:] or _squashed(name[-2]) in _place_words(symbol) or self._is_seen_under(symbol, name[0])
        ]
        if visible := [symbol for symbol in namesakes if symbol.id in self._seen]:
            return [min(visible, key=lambda symbol: self._seen[symbol.id])]
        types = [symbol for symbol in namesakes if symbol.kind in TYPE_KINDS or name[1:]]
        if visible := [symbol for symbol in types if symbol.id in self._seen_through]:
            return [min(visible, key=lambda symbol: self._seen_through[symbol.id])]
        return _best_spelled(namesakes, name) if name[1:] else []

    def _is_seen_under(self, symbol: Symbol, root: str) -> bool:
        """Not every namespace is a folder."""
        return symbol.kind in TYPE_KINDS and symbol.id in self._seen and _squashed(root) in _place_words(symbol)

    def unseen(self, name: tuple[str, ...]) -> list[Symbol]:
        """What an import that is missing may be of."""
        is_member = re.search(rf"(?:\.|->|::){name[-1]}\b", self._source[self._line - 1])
        if name[1:] or is_member or name[0] not in self.words:
            return []
        found = [s for s in self._namesakes(name) if not enclosing(s.id) and not is_test_code(s)]
        return found if len(found) <= MAX_UNSEEN else []

    def receivers_of(self, members: list[str]) -> list[Symbol]:
        """The type that stands on the nearest line which declares the variable before one of those members."""
        uses = re.findall(r"(\w+)[?!]*(?:\.|->)(\w+)", self._source[self._line - 1])
        for variable in (variable for variable, member in uses if member in members):
            for edge in (e for e in self._edges if e.line <= self._line and variable in self._source[e.line - 1]):
                name = re.escape(_name_of(edge.target))
                declares = rf"\b{variable}\s*(?::?=|:)?\s*(?:new |[&*])?{name}\b|\b{name}[?*&\s]+\$?{variable}\b"
                if name and re.search(declares, self._source[edge.line - 1]):
                    return [symbol for symbol in self._symbols([edge.target]) if symbol.kind in TYPE_KINDS]
        return []

    def members(self, owner: Symbol) -> list[Symbol]:
        """With the inherited ones."""
        lineage = self._symbols(reach([owner.id], self._graph.above))
        found = (m for base in lineage for m in self._graph.members_of(base) if not m.local)
        by_name: dict[str, Symbol] = {}
        for member in found:
            by_name.setdefault(member.name, member)
        return list(by_name.values())

    def _namesakes(self, name: tuple[str, ...]) -> list[Symbol]:
        platform = self._graph.platform_of(self._path)
        return [
            symbol
            for symbol in self._graph.symbols_named(name[-1])
            if symbol.name == name[-1] and symbol.kind not in PART_KINDS and symbol.kind is not SymbolKind.FILE
            if self._graph.platform_of(symbol.path) == platform and (not symbol.local or symbol.path == self._path)
        ]

    @cached_property
    def _seen(self) -> dict[SymbolId, int]:
        """What the file declares or uses, the nearest to the line first."""
        here = _with_owners(edge.target for edge in self._here)
        return _numbered([*here, *(s.id for s in self._own), *_with_owners(edge.target for edge in self._edges)])

    @cached_property
    def _seen_through(self) -> dict[SymbolId, int]:
        """The types of what it uses there: a value's type need stand nowhere in the file."""
        around = innermost(self._own, self._line)
        near = (e.target for e in self._edges if around and around.first_line <= e.line <= around.end_line)
        further = []
        for used in self._symbols(list(dict.fromkeys(key for key in near if not is_file_id(key)))[:MAX_USED]):
            last = min(used.end_line, used.line + STATEMENT_LINES) if used.kind in CALLABLE_KINDS else used.end_line
            further += [edge.target for edge in self._graph.edges_in(used.path, used.line, last)]
        used_files = list(dict.fromkeys(path_of(edge.target) for edge in self._edges))[:MAX_USED]
        beside = (s.id for path in used_files for s in self._graph.symbols_in(path) if s.kind in TYPE_KINDS)
        return _numbered([*_with_owners(further), *beside])

    def _symbols(self, keys: Iterable[SymbolId]) -> list[Symbol]:
        return [symbol for key in dict.fromkeys(keys) if (symbol := by_id(self._graph, key))]


def _best_spelled(namesakes: list[Symbol], name: tuple[str, ...]) -> list[Symbol]:
    """The one that has the most of a long name in its path."""
    parts = set(map(_squashed, name))
    first = {symbol.id: symbol for symbol in reversed(namesakes)}
    best = only_best(((len(parts & _place_words(symbol)),), symbol) for symbol in first.values())
    return [best] if best else []


def _place_words(symbol: Symbol) -> set[str]:
    """A module's head spells its whole name."""
    head = symbol.signature if symbol.kind is SymbolKind.MODULE else ""
    return set(map(_squashed, NAME.findall(f"{symbol.id} {head}")))


def _with_owners(keys: Iterable[SymbolId]) -> list[SymbolId]:
    return [found for key in keys for found in (key, enclosing(key) or symbol_id(path_of(key)))]


def _numbered(keys: list[SymbolId]) -> dict[SymbolId, int]:
    return {key: place for place, key in enumerate(dict.fromkeys(keys))}


def _name_of(key: SymbolId) -> str:
    return plain_name(last_name_of(key))


def _squashed(name: str) -> str:
    """A namespace is often its folder's name in another case."""
    return name.replace("_", "").lower()
