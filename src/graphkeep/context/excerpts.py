"""The lines of a symbol that bear on a question, where the whole does not fit."""

from collections.abc import Iterator
from itertools import accumulate

from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable
from graphkeep.query.text import numbered_line
from graphkeep.store.graph import Graph

MIN_EXCERPT_CHARS = 200
# Of its share, what a file or type takes when it does not fit whole.
CONTAINER_SHARE = 0.35
HEAD_LINES = 3
CONTAINER_HEAD_LINES = 10
CONTEXT_LINES = 2
# A section with no more lines of its own than this is shown with its first subsection.
LEAD_LINES = 4
TRACED_LINES = 4
# Long enough to tell words apart, short enough to join their endings.
STEM_CHARS = 5
SEARCHED_CHARS = 220


def excerpt(
    graph: Graph, symbol: Symbol, lines: list[str], stems: dict[str, float], traced: int, size: float
) -> list[int]:
    """The numbers of the lines that fit in `size` characters. `traced` is the line of a stack frame, or 0."""
    span = [number for number in range(symbol.first_line, symbol.end_line + 1) if lines[number - 1].strip()]
    if symbol.kind is SymbolKind.SECTION:
        # Its subsections are matches of their own.
        ends = [member.first_line for member in _members(graph, symbol) if member.line - symbol.line > LEAD_LINES]
        span = [number for number in span if number < min(ends, default=symbol.end_line + 1)]
    if all(total <= size for total in accumulate(_cost(lines, number) for number in span)):
        return span
    members = _members(graph, symbol) if symbol.kind == SymbolKind.FILE or symbol.kind in TYPE_KINDS else []
    if symbol.kind == SymbolKind.FILE and all(member.kind in PART_KINDS for member in members):
        # The head of a template or a document says nothing.
        passages = [*_around_frame(span, traced), *_around_words(lines, span, stems, CONTEXT_LINES)]
        return _fitting(lines, passages or [[number] for number in _outline(symbol, members, span)], size)
    if symbol.kind == SymbolKind.FILE or symbol.kind in TYPE_KINDS:
        size = max(size * CONTAINER_SHARE, min(size, 2 * MIN_EXCERPT_CHARS))
        candidates, around, head = _outline(symbol, members, span), 0, CONTAINER_HEAD_LINES
    else:
        candidates, around, head = span, CONTEXT_LINES, len(span)
    from_start = [number for number in candidates if number >= symbol.line]
    wanted = [
        [] if symbol.kind == SymbolKind.FILE else from_start[:HEAD_LINES],
        *_around_frame(span, traced),
        *_around_words(lines, candidates, stems, around),
        *([number] for number in from_start[:head]),
    ]
    return _fitting(lines, wanted, size)


def _cost(lines: list[str], number: int) -> int:
    """A line brings the blank ones above it."""
    blanks = next((gap for gap in range(number - 1) if lines[number - 2 - gap].strip()), 0)
    return len(numbered_line(lines, number)) + 1 + blanks * len(f"{number}\t\n")


def _around_frame(span: list[int], traced: int) -> Iterator[list[int]]:
    if traced:
        yield [number for number in span if number == traced]
        yield [number for number in span if abs(number - traced) <= TRACED_LINES]


def _around_words(lines: list[str], candidates: list[int], stems: dict[str, float], around: int) -> Iterator[list[int]]:
    """Each line that has the question's words with its neighbours, the most telling first."""
    worth = [sum(stems.get(stem, 0) for stem in _stems_in(lines[number - 1])) for number in candidates]
    for index in sorted((i for i, value in enumerate(worth) if value), key=lambda i: -worth[i]):
        near = candidates[max(index - min(around, 1), 0) : index + around + 1]
        yield [number for number in near if abs(number - candidates[index]) <= around]


def _fitting(lines: list[str], groups: list[list[int]], size: float) -> list[int]:
    chosen: set[int] = set()
    for group in groups:
        fresh = [number for number in group if number not in chosen]
        size -= sum(_cost(lines, number) for number in fresh) + (len("…\n") if fresh else 0)
        if size < 0:
            break
        chosen.update(fresh)
    return sorted(chosen)


def _stems_in(line: str) -> list[str]:
    return sorted({word[:STEM_CHARS] for word in searchable(line[:SEARCHED_CHARS]).split()})


def _members(graph: Graph, container: Symbol) -> list[Symbol]:
    """A field's lines are its type's own."""
    return [
        member
        for member in graph.symbols_in(container.path)[1:]
        if member != container and container.line <= member.line <= container.end_line
        if not member.local and member.kind is not SymbolKind.FIELD
    ]


def _outline(container: Symbol, members: list[Symbol], span: list[int]) -> list[int]:
    """The first line of each member. A type's own lines count up to its first method, and a file's everywhere."""
    hidden = {number for member in members for number in range(member.first_line, member.end_line + 1)}
    if container.kind != SymbolKind.FILE:
        first = next((member.first_line for member in members if member.kind in CALLABLE_KINDS), container.end_line + 1)
        hidden.update(range(max(first, container.line + 1), container.end_line + 1))
    hidden.difference_update(member.line for member in members)
    return [number for number in span if number not in hidden]
