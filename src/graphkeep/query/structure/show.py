"""A symbol's source, or a file's outline. The source was asked for by name, so it alone is not masked."""

from typing import NamedTuple

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped, count
from graphkeep.query.text import heading, numbered
from graphkeep.store.graph import Graph

# A longer type is shown as its head and an outline of its members.
MAX_TYPE_LINES = 200
MAX_LINE_CHARS = 2000
DOC_CHARS = 80


class Shown(NamedTuple):
    symbol: Symbol
    source: str
    outline: list[Symbol]
    remarks: tuple[str, ...] = ()  # its notes and summary


def show(graph: Graph, symbol: Symbol) -> Shown:
    if not graph.annotations:
        return _code_of(graph, symbol)
    from graphkeep.query.notes.annotations_text import full_lines

    return _code_of(graph, symbol)._replace(remarks=tuple(full_lines(graph, symbol.id)))


def _code_of(graph: Graph, symbol: Symbol) -> Shown:
    inside = [
        other
        for other in graph.symbols_in(symbol.path)[1:]
        if not other.local and other != symbol and symbol.line <= other.line <= symbol.end_line
    ]
    if symbol.kind == SymbolKind.FILE:
        return Shown(symbol, "", inside)
    lines = graph.true_lines(symbol.path)
    if lines is None:
        return Shown(symbol, symbol.signature, [])
    is_outlined = symbol.kind in TYPE_KINDS and inside and symbol.end_line - symbol.line > MAX_TYPE_LINES
    last = inside[0].first_line - 1 if is_outlined else symbol.end_line
    rows = numbered(lines, range(symbol.first_line, last + 1), last, MAX_LINE_CHARS)
    return Shown(symbol, "\n".join(rows), inside if is_outlined else [])


def shown_text(shown: Shown) -> str:
    lines = [heading(shown.symbol), *shown.remarks, *filter(None, [shown.source])]
    if shown.source and shown.outline:
        lines.append(f"{count(len(shown.outline), 'member')}; show one for its source:")
    open_until: list[int] = []
    for symbol in shown.outline:
        while open_until and open_until[-1] < symbol.line:
            open_until.pop()
        span = f"{symbol.line}-{symbol.end_line}"
        summary = symbol.doc.partition("\n")[0]
        doc = f"  # {clipped(summary, DOC_CHARS)}" if summary else ""
        lines.append(f"{span:>11}  {'  ' * len(open_until)}{symbol.signature or symbol.name}{doc}")
        if symbol.end_line > symbol.line:
            open_until.append(symbol.end_line)
    return "\n".join(lines)
