"""The declarations that an error's message names, as the file of the error sees them.

A name counts if an edge leads to it from the line, from the file, or from a declaration that the code there uses.
A namesake elsewhere counts only if the message spells its package, or says that the name was not found.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, is_file_id, last_name_of, path_of, plain_name, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, EdgeKind, SymbolKind
from graphkeep.core.model import Edge, Symbol
from graphkeep.core.text import word_set
from graphkeep.query.failures.evidence import only_best
from graphkeep.query.lookup import SEPARATOR, by_id, enclosing, innermost, reach
from graphkeep.query.relations.suite import is_test_code
from graphkeep.query.search.traces import AFTER_LABEL, NAME
from graphkeep.store.graph import Graph

MAX_NAMES = 30
MAX_MEMBERS = 2
MAX_UNSEEN = 2
MAX_USED = 25
# How far above an argument its call may start, and below a declaration's first line its types may stand.
STATEMENT_LINES = 8
MIN_LIKENESS = 0.7
DOTTED = re.compile(r"(?<![\w$])[^\W\d]\w*+(?:(?:\.|::|->|\\|#)\$?[^\W\d]\w*+)*+")
QUOTED = re.compile(r"""(?<!\w)['"`‘“«]([^'"`’”»\n]*+)['"`’”»]""")
WRITTEN_AS_CODE = re.compile(r"[A-Z_.:\\]")
# These start a tool's sentences, and may be types of the project as well.
TERMS = word_set("Argument Attribute Call Class Error Function Method Object Parameter Property Result Type Value")
MISSING = re.compile(
    r"(?i)\bhas no\b|\bno (?:field|method|member|attribute|variant|function)|does not (?:exist|contain|have)"
    r"|cannot (?:find|access)|\bun(?:defined|known|resolved|declared)|not (?:be )?(?:found|defined|declared|a member)"
)
UNDEFINED = re.compile(r"\s*undefined .+")
ABOUT_A_CALL = re.compile(r"(?i)argument|parameter|overload")


class Named(NamedTuple):
    symbols: list[Symbol]
    # The type that lacks a member, with those that it has, the most like the missing one first.
    lacking: tuple[Symbol, list[Symbol]] | None = None


def named_by(graph: Graph, path: str, line: int, column: int, message: str) -> Named:
    view = _View(graph, path, line)
    names = list(dict.fromkeys(_names(message)))[:MAX_NAMES]
    is_missing = MISSING.search(message) is not None
    on_line = view.on_line(NAME.findall(message))
    found = {name: view.resolve(name) for name in names}
    if is_missing:
        found |= {name: view.unseen(name) for name in names if not found[name]}
    spelled = [symbol for symbols in found.values() for symbol in symbols]
    types = [symbol for symbol in spelled if symbol.kind in TYPE_KINDS]
    # Any sentence starts with a capital, so such a word is a name only in quotes or in the code.
    in_code = {*NAME.findall(" ".join(QUOTED.findall(message))), *view.words}
    unknown = [
        name[-1] for name in names if not found[name] and (name[1:] or not name[0].istitle() or name[0] in in_code)
    ]
    if is_missing and not types:
        types = view.receivers_of(unknown)
    members = [member for owner in types[:MAX_MEMBERS] for member in view.members(owner) if member.name in unknown]
    # A field that the line uses well, such as the receiver, is not what the message is about.
    called = [symbol for symbol in on_line if symbol.kind in CALLABLE_KINDS or not (is_missing and types)]
    if ABOUT_A_CALL.search(message) and not is_missing and not any(s.kind in CALLABLE_KINDS for s in spelled + called):
        called += view.call_at(column)
    symbols = [*called, *spelled, *types, *members[:MAX_MEMBERS]] or view.at_column(column)
    if not is_missing or not types or not unknown:
        return Named(list(dict.fromkeys(symbols)))
    owned = sorted(view.members(types[0]), key=lambda member: -_likeness(member.name, unknown))
    near = [member for member in owned[:1] if _likeness(member.name, unknown) >= MIN_LIKENESS]
    return Named(list(dict.fromkeys([types[0], *near, *symbols])), (types[0], owned))


def named_by_exception(graph: Graph, path: str, line: int, lines: list[str]) -> list[Symbol]:
    """For the line that raised. An assertion's message is about values, which may spell anything."""
    said = (text for text in lines if not re.search(r"Assert|Failure/|^ERROR: ", text))
    messages = (found[0] for text in said if (found := AFTER_LABEL.search(text) or UNDEFINED.match(text)))
    message = next(messages, "")
    if not message or not 0 < line <= len(graph.lines(path) or ()):
        return []
    return named_by(graph, path, line, 0, message).symbols[:MAX_MEMBERS]


def _likeness(name: str, others: list[str]) -> float:
    return max(SequenceMatcher(None, name.lower(), other.lower()).ratio() for other in others[:MAX_MEMBERS])


def _names(message: str) -> Iterator[tuple[str, ...]]:
    """Each in its parts, and then its owner by itself."""
    quoted = {name for text in QUOTED.findall(message) for name in DOTTED.findall(text)}
    for match in DOTTED.finditer(message):
        name, before, after = match[0], message[: match.start()], message[match.end() : match.end() + 2]
        is_term = name in TERMS and not re.search(r"[a-z] $|['\"`‘*&<\[(]$", before[-2:])
        is_key = after in (": ", "?:") and before.count("{") > before.count("}")
        if (name in quoted or WRITTEN_AS_CODE.search(name) or after.startswith("(")) and not is_term and not is_key:
            parts = tuple(SEPARATOR.sub(".", name).replace("$", "").split("."))
            yield parts
            if parts[1:] and parts[-2][0].isupper():
                yield parts[:-1]


class _View:
    """What the code at one line can see."""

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
        return self._symbols(edge.target for edge in before[-MAX_MEMBERS:] or earlier or here[:MAX_MEMBERS])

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
