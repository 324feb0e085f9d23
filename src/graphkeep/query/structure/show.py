"""A symbol's source, or a file's outline. The source was asked for by name, so it alone is not masked."""

from typing import NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.text import numbered
from graphkeep.store.graph import Graph

# A longer type is shown as its head and an outline of its members.
MAX_TYPE_LINES = 200
MAX_LINE_CHARS = 2000


class Shown(NamedTuple):
    symbol: Symbol
    source: str
    outline: list[Symbol]


def source_or_outline(graph: Graph, symbol: Symbol) -> Shown:
    declared = [
        other
        for other in graph.symbols_in(symbol.path)[1:]
        if not other.local and other != symbol and symbol.line <= other.line <= symbol.end_line
    ]
    inside = _without_assigned_fields(declared)
    if symbol.kind == SymbolKind.FILE:
        return Shown(symbol, "", inside)
    lines = graph.true_lines(symbol.path)
    if lines is None:
        return Shown(symbol, symbol.signature, [])
    is_outlined = symbol.kind in TYPE_KINDS and inside and symbol.end_line - symbol.line > MAX_TYPE_LINES
    last = inside[0].first_line - 1 if is_outlined else symbol.end_line
    rows = numbered(lines, range(symbol.first_line, last + 1), last, MAX_LINE_CHARS)
    return Shown(symbol, "\n".join(rows), inside if is_outlined else [])


def _without_assigned_fields(symbols: list[Symbol]) -> list[Symbol]:
    """An outline does not go into a method's body."""
    kept, body_end = [], 0
    for symbol in symbols:
        if symbol.kind in CALLABLE_KINDS:
            body_end = max(body_end, symbol.end_line)
        if symbol.kind != SymbolKind.FIELD or symbol.line > body_end:
            kept.append(symbol)
    return kept
