"""A symbol's source, or a file's outline. The source was asked for by name, so it alone is not masked."""

from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.text import numbered
from graphkeep.store.graph import Graph

# A longer type is shown as its head and an outline of its members.
MAX_TYPE_LINES = 200
MAX_LINE_CHARS = 2000
MAX_PARTS = 80


class Shown(NamedTuple):
    symbol: Symbol
    source: str
    outline: list[Symbol]


def source_or_outline(graph: Graph, symbol: Symbol, *, is_masked: bool = False) -> Shown:
    declared = [
        other
        for other in graph.symbols_in(symbol.path)[1:]
        if not other.local and other != symbol and symbol.line <= other.line <= symbol.end_line
    ]
    inside = _without_assigned_fields(declared)
    if symbol.kind == SymbolKind.FILE:
        return _of_file(graph, symbol, inside)
    lines = graph.lines(symbol.path) if is_masked else graph.true_lines(symbol.path)
    if lines is None:
        return Shown(symbol, symbol.signature, [])
    is_outlined = symbol.kind in TYPE_KINDS | PART_KINDS and inside and symbol.end_line - symbol.line > MAX_TYPE_LINES
    last = inside[0].first_line - 1 if is_outlined else symbol.end_line
    rows = numbered(lines, range(symbol.first_line, last + 1), last, MAX_LINE_CHARS)
    return Shown(symbol, "\n".join(rows), _upper_levels(inside) if is_outlined else [])


def _of_file(graph: Graph, file: Symbol, inside: list[Symbol]) -> Shown:
    """A document without parts has no outline, so it gives its first lines. No value in them was asked for."""
    lines = graph.lines(file.path) if not inside and not languages.entry_for(file.path) else None
    last = min(file.end_line, MAX_TYPE_LINES, len(lines or ()))
    source = numbered(lines[: file.end_line], range(1, last + 1), file.end_line) if lines else []
    return Shown(file, "\n".join(source), _upper_levels(inside))


def _upper_levels(symbols: list[Symbol]) -> list[Symbol]:
    """Of a long outline of parts, as many levels as fit."""
    if len(symbols) <= MAX_PARTS or symbols[0].kind not in PART_KINDS:
        return symbols
    depths, open_until = [], list[int]()
    for symbol in symbols:
        open_until = [end for end in open_until if end >= symbol.line]
        depths.append(len(open_until))
        open_until.append(symbol.end_line)
    deepest = max(sorted(depths)[MAX_PARTS] - 1, 0)
    return [symbol for symbol, depth in zip(symbols, depths, strict=True) if depth <= deepest]


def _without_assigned_fields(symbols: list[Symbol]) -> list[Symbol]:
    """An outline does not go into a method's body."""
    kept, body_end = [], 0
    for symbol in symbols:
        if symbol.kind in CALLABLE_KINDS:
            body_end = max(body_end, symbol.end_line)
        if symbol.kind != SymbolKind.FIELD or symbol.line > body_end:
            kept.append(symbol)
    return kept
