"""The code that a lead asks for: each symbol whole if it fits its share, else the lines of it that matter most."""

from collections.abc import Callable, Iterator

from graphkeep.context.asked import Spot
from graphkeep.context.excerpts import Excerpts
from graphkeep.core.model import Symbol
from graphkeep.query.search.passages import Passage, passages_in
from graphkeep.store.graph import File, Graph

# Each spot has this much of the room of the one before it.
NEXT_SHARE = 0.9
MAX_CHARS = 2400
# How far from its line a spot is shown, as room allows.
REACHES = (1, 3, 8)
OPENING_LINES, HEAD_LINES = 3, 30
# A longer comment above a symbol, such as one for an API's documentation, is left out.
COMMENT_LINES = 10
# In so many spots, the passages that match are looked for.
SEARCHED_SPOTS = 3

Chances = Callable[[File], dict[Passage, float]]
# The first and last line of each part, the most needed first.
Parts = Iterator[tuple[int, int]]


def add_spots(graph: Graph, chances_in: Chances, excerpts: Excerpts, spots: list[Spot], room: float) -> list[Symbol]:
    """Gives those of which nothing fits. What a short one leaves goes to the later ones."""
    left_out = []
    for place, (symbol, line) in enumerate(spots):
        shares = sum(NEXT_SHARE**later for later in range(len(spots) - place))
        before, most = excerpts.room, min(room / shares, MAX_CHARS)
        start = (
            symbol.first_line
            if symbol.line - symbol.first_line <= COMMENT_LINES
            else min(symbol.line, line or symbol.line)
        )
        if not excerpts.add(symbol, start, symbol.end_line, most):
            if symbol.first_line <= line <= symbol.end_line:
                parts = _around(symbol, line)
            else:
                parts = _from_head(graph, symbol, chances_in if place < SEARCHED_SPOTS else None)
            for number, (first, last) in enumerate(parts):
                # The line that matters is worth more than a share.
                if not excerpts.add(symbol, first, last, most - (before - excerpts.room) if number else room):
                    break
            if not excerpts.has_some_of(symbol):
                left_out.append(symbol)
        room -= before - excerpts.room
    return left_out


def _around(symbol: Symbol, line: int) -> Parts:
    yield line, line
    if symbol.qualified_name:
        yield symbol.line, symbol.line
    for reach in REACHES:
        yield max(line - reach, symbol.first_line), min(line + reach, symbol.end_line)


def _from_head(graph: Graph, symbol: Symbol, chances_in: Chances | None) -> Parts:
    """Its head, then the passages that match, or else those that follow."""
    file, lines = graph.file_at(symbol.path), graph.lines(symbol.path)
    if not file or not lines:
        return
    passages = passages_in(Passage(symbol, symbol.line, min(symbol.end_line, symbol.line + HEAD_LINES)), lines, ())
    if symbol.qualified_name:
        yield symbol.line, symbol.line
        yield symbol.line, min(symbol.line + OPENING_LINES, symbol.end_line)
    if chances_in:
        likely = chances_in(file)
        inside = (one for one in likely if symbol.first_line <= one.first and one.last <= symbol.end_line)
        passages = sorted(inside, key=lambda one: -likely[one])
    yield from ((passage.first, passage.last) for passage in passages)
