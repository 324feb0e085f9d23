"""Cut a file into passages: pieces that can be read by themselves, each a short definition or a part of a long one."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.line_kinds import COMMENT_STARTS

# A function of up to this many lines is one passage. Other code is cut until its pieces are shorter still.
WHOLE_LINES = 16
MAX_LINES = 11
MIN_LINES = 4
# A variable or a key this long stands by itself. Shorter ones go with their neighbours.
OWN_LINES = 3

# What speaks for and against a cut above a line, in columns of indentation.
AFTER_BLANK = 6
AT_SYMBOL = 8
WITHIN_STATEMENT = -12
GOING_ON = (
    ")", "]", "}", ".", "?", ":", "&&", "||", "+", "->", "</", "/>", ">", "else", "elif", "elsif", "end", "except",
    "catch", "finally", "rescue", "{% end", "{% el", "{{ end", "{{ else", "@end", "@else",
)  # fmt: skip
CLOSING = re.compile(r"[\s)\]};,]*+(?:end\s*)?")
LEADING_IN = (*COMMENT_STARTS, "@", "#[")


class Passage(NamedTuple):
    owner: Symbol  # the innermost one around it that stands by itself
    first: int
    last: int


def spans_of(symbols: list[Symbol], alone: Container[Symbol]) -> list[Passage]:
    """The runs of lines that have one owner. `symbols` are a file's, each before those inside it."""
    whole = symbols[0]
    owners = [whole] * (whole.end_line + 1)
    edges = {1, len(owners)}
    for symbol in symbols[1:]:
        if _stands_alone(symbol) or symbol in alone:
            first, end = symbol.first_line, min(symbol.end_line, whole.end_line) + 1
            owners[first:end] = [symbol] * (end - first)
            edges.update((first, end))
    return [Passage(owners[first], first, end - 1) for first, end in pairwise(sorted(edges))]


def passages_in(span: Passage, lines: list[str], starts: Container[int]) -> list[Passage]:
    """None if it only closes brackets. `starts` are the lines on which symbols start."""
    filled = [number for number in range(span.first, span.last + 1) if lines[number - 1].strip()]
    if all(CLOSING.fullmatch(lines[number - 1]) for number in filled):
        return []
    is_whole = len(filled) <= (WHOLE_LINES if span.owner.kind in CALLABLE_KINDS else MAX_LINES)
    pieces = [filled] if is_whole else _cut(filled, _cut_worths(filled, lines, starts))
    return [Passage(span.owner, piece[0], piece[-1]) for piece in pieces]


def _stands_alone(symbol: Symbol) -> bool:
    if symbol.local or symbol.kind is SymbolKind.FIELD:
        return False
    return symbol.kind in CALLABLE_KINDS or symbol.kind in TYPE_KINDS or symbol.end_line - symbol.line + 1 >= OWN_LINES


def _cut_worths(filled: list[int], lines: list[str], starts: Container[int]) -> list[float]:
    """How good a place the start of each line is for a cut."""
    worths: list[float] = []
    above, above_depth, above_number = "", 0, 0
    for number in filled:
        line = lines[number - 1]
        text = line.lstrip()
        depth = len(line[: len(line) - len(text)].expandtabs(4))
        worth = (AFTER_BLANK if number > above_number + 1 else 0) + (AT_SYMBOL if number in starts else 0) - depth
        if depth > above_depth or text.startswith(GOING_ON) or above.startswith(LEADING_IN):
            worth += WITHIN_STATEMENT
        worths.append(worth)
        above, above_depth, above_number = text, depth, number
    return worths


def _cut(filled: list[int], worths: list[float]) -> Iterator[list[int]]:
    """Each piece ends at the best place within its reach."""
    start = 0
    while len(filled) - start > MAX_LINES:
        places = range(min(start + MAX_LINES, len(filled) - MIN_LINES), start + MIN_LINES - 1, -1)
        end = max(places, key=worths.__getitem__)
        yield filled[start:end]
        start = end
    yield filled[start:]
