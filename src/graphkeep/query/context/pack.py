"""Fit ranked symbols into a budget of characters: whole where they fit, else their lines that bear on the question."""

import zlib
from collections.abc import Set
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped
from graphkeep.core.words import searchable
from graphkeep.query.search.rank import Ranking
from graphkeep.query.text import heading, numbered, numbered_line
from graphkeep.store.graph import Graph

if TYPE_CHECKING:
    from graphkeep.query.notes.annotations_text import Remarks

# The shares of the budget that the best match, and each later one, may take.
FIRST_SHARE = 0.35
LATER_SHARE = 0.2
# Of its share, what a file or type takes when it does not fit whole.
CONTAINER_SHARE = 0.35
# Kept back for naming the matches whose source does not fit.
POINTER_SHARE = 0.12
MIN_EXCERPT_CHARS = 200
# What the notes and summaries that go with one match may take.
REMARKS_SHARE = 0.2
# A match this much weaker than the best is not worth its source, or even a mention.
SOURCE_CUTOFF = 0.55
POINTER_CUTOFF = 0.4
HEAD_LINES = 3
CONTAINER_HEAD_LINES = 10
CONTEXT_LINES = 2
TRACED_LINES = 4
# Long enough to tell words apart, short enough to join their endings.
STEM_CHARS = 5
POINTER_CHARS = 220


class Packed(NamedTuple):
    text: str
    shown: set[int]  # a mark for each line of source in it


def remarks_of(graph: Graph, sent: Set[int]) -> "Remarks | None":
    if not graph.annotations:
        return None
    from graphkeep.query.notes.annotations_text import Remarks

    return Remarks(graph, sent)


def notes_on(graph: Graph, subjects: list[str], budget: int, sent: Set[int]) -> Packed:
    """For an answer that names code and shows none of it."""
    remarks = remarks_of(graph, sent)
    return Packed(remarks.notes_text(subjects, budget * REMARKS_SHARE), remarks.shown) if remarks else Packed("", set())


def one_after_other(first: Packed, second: Packed) -> Packed:
    return Packed("\n\n".join(filter(None, [first.text, second.text])), first.shown | second.shown)


def pack(graph: Graph, ranking: Ranking, budget: int, sent: Set[int] = frozenset()) -> Packed:
    """Source whose lines are all in `sent` is only pointed to."""
    blocks: list[str] = []
    pointers: list[str] = []
    shown: set[int] = set()
    printed: set[tuple[str, int]] = set()
    room = budget * (1 - POINTER_SHARE)
    stems = {word[:STEM_CHARS]: rarity for word, rarity in ranking.words.items()}
    traced = dict(ranking.mentions.trace)
    remarks = remarks_of(graph, sent)
    best = max((score for _, score in ranking.matches), default=0) or 1
    for place, (symbol, score) in enumerate(ranking.matches):
        if score < POINTER_CUTOFF * best or all(
            (symbol.path, n) in printed for n in range(symbol.line, symbol.end_line + 1)
        ):
            continue
        is_strong = score >= SOURCE_CUTOFF * best
        space = min(budget * REMARKS_SHARE, room - MIN_EXCERPT_CHARS)
        told = remarks.about(symbol.id, space) if remarks and is_strong else []
        free = room - sum(len(line) + 1 for line in told)
        size = min(free, max(budget * (LATER_SHARE if place else FIRST_SHARE), 2 * MIN_EXCERPT_CHARS))
        lines = (graph.lines(symbol.path) if size >= MIN_EXCERPT_CHARS and is_strong else None) or []
        numbers = (
            _excerpt(graph, symbol, lines, stems, traced.get(symbol, 0), size - len(heading(symbol)) - 2)
            if lines
            else []
        )
        rows = numbered(lines, numbers, symbol.end_line)
        block = "\n".join([heading(symbol), *rows])
        if not numbers or len(block) > free:
            pointers.append(clipped(f"{symbol.path}:{symbol.line}  {symbol.signature}", POINTER_CHARS).rstrip())
            continue
        # What was sent before keeps its room, or asking again would fill that with ever weaker matches.
        room = free - len(block) - 2
        told = remarks.give(told) if remarks else []
        printed.update((symbol.path, number) for number in numbers)
        marks = _marks(symbol, lines, numbers)
        if marks <= sent:
            blocks.append("\n".join([f"{heading(symbol)} (sent earlier, unchanged)", *told]))
        else:
            blocks.append("\n".join([heading(symbol), *told, *rows]))
            shown |= marks | _member_marks(graph, symbol, lines, numbers)
    return Packed(_joined(blocks, pointers, budget), shown | remarks.shown if remarks else shown)


def _marks(symbol: Symbol, lines: list[str], numbers: list[int]) -> set[int]:
    """Each line with its neighbours, so that code put in or taken out shows. Where it stands does not count."""
    filled = [number for number in range(symbol.first_line, symbol.end_line + 1) if lines[number - 1].strip()]
    texts, wanted = ["", *(lines[number - 1] for number in filled), ""], set(numbers)
    return {
        zlib.crc32("\n".join([symbol.path, *texts[index : index + 3]]).encode())
        for index, number in enumerate(filled)
        if number in wanted
    }


def _member_marks(graph: Graph, owner: Symbol, lines: list[str], numbers: list[int]) -> set[int]:
    """A member that came with its type has been sent too."""
    members = graph.symbols_in(owner.path)[1:] if owner.kind == SymbolKind.FILE or owner.kind in TYPE_KINDS else []
    shown = set(numbers)
    return {mark for member in members if member.line in shown for mark in _marks(member, lines, numbers)}


def _joined(blocks: list[str], pointers: list[str], budget: int) -> str:
    text = "\n\n".join(blocks)
    separator = "\n\nAlso relevant:\n" if blocks else ""
    for pointer in pointers:
        if len(text) + len(separator) + len(pointer) > budget:
            break
        text, separator = text + separator + pointer, "\n"
    return text[:budget]


def _excerpt(
    graph: Graph, symbol: Symbol, lines: list[str], stems: dict[str, float], traced: int, size: float
) -> list[int]:
    def cost(number: int) -> int:
        blanks = next((gap for gap in range(number - 1) if lines[number - 2 - gap].strip()), 0)
        return len(numbered_line(lines, number)) + 1 + blanks * len(f"{number}\t\n")

    span = [number for number in range(symbol.first_line, symbol.end_line + 1) if lines[number - 1].strip()]
    if all(total <= size for total in accumulate(map(cost, span))):
        return span
    if symbol.kind == SymbolKind.FILE or symbol.kind in TYPE_KINDS:
        size = max(size * CONTAINER_SHARE, min(size, 2 * MIN_EXCERPT_CHARS))
        candidates, around, head = _outline(graph, symbol, span), 0, CONTAINER_HEAD_LINES
    else:
        candidates, around, head = span, CONTEXT_LINES, len(span)
    worth = [sum(stems.get(stem, 0) for stem in _stems_in(lines[number - 1])) for number in candidates]
    from_start = [number for number in candidates if number >= symbol.line]
    wanted = [from_start[: 0 if symbol.kind == SymbolKind.FILE else HEAD_LINES]]
    wanted += [[n for n in span if n == traced], [n for n in span if traced and abs(n - traced) <= TRACED_LINES]]
    for index in sorted((i for i, value in enumerate(worth) if value), key=lambda i: -worth[i]):
        near = candidates[max(index - min(around, 1), 0) : index + around + 1]
        wanted.append([number for number in near if abs(number - candidates[index]) <= around])
    wanted += [[number] for number in from_start[:head]]
    chosen: set[int] = set()
    for group in wanted:
        fresh = [number for number in group if number not in chosen]
        size -= sum(map(cost, fresh)) + (len("…\n") if fresh else 0)
        if size < 0:
            break
        chosen.update(fresh)
    return sorted(chosen)


def _stems_in(line: str) -> list[str]:
    return sorted({word[:STEM_CHARS] for word in searchable(line[:POINTER_CHARS]).split()})


def _outline(graph: Graph, container: Symbol, span: list[int]) -> list[int]:
    """The first line of each member. A type's own lines count up to its first method, and a file's everywhere."""
    members = [
        member
        for member in graph.symbols_in(container.path)[1:]
        if member != container and container.line <= member.line <= container.end_line and not member.local
    ]
    hidden = {number for member in members for number in range(member.first_line, member.end_line + 1)}
    if container.kind != SymbolKind.FILE:
        first = next((member.first_line for member in members if member.kind in CALLABLE_KINDS), container.end_line + 1)
        hidden.update(range(max(first, container.line + 1), container.end_line + 1))
    hidden.difference_update(member.line for member in members)
    return [number for number in span if number not in hidden]
