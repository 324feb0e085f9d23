"""Fit ranked symbols into a budget of characters: whole where they fit, else their lines that bear on the question."""

import zlib
from collections.abc import Set

from graphkeep.context.asked import Asked, Listed, Packed, Spot
from graphkeep.context.excerpts import MIN_EXCERPT_CHARS, STEM_CHARS, excerpt
from graphkeep.context.notes import REMARKS_SHARE, remarks_of
from graphkeep.core.kinds import PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped
from graphkeep.query.search.rank import Ranking
from graphkeep.query.text import heading, numbered
from graphkeep.store.graph import Graph

# The shares of the budget that the best match, and each later one, may take.
FIRST_SHARE = 0.35
LATER_SHARE = 0.2
# Kept back for naming the matches whose source does not fit.
POINTER_SHARE = 0.12
# A match this much weaker than the best is not worth its source, or even a mention.
SOURCE_CUTOFF = 0.55
POINTER_CUTOFF = 0.4
POINTER_CHARS = 220


def pack(asked: Asked, spots: list[Spot], budget: int, listed: Listed, *, ranked: bool) -> Packed:
    """The code of the spots, then that of the ranking. Source that the session has is only pointed to."""
    ranking = asked.ranking
    packer = _Packer(asked.graph, ranking, budget, listed, asked.sent, dict(spots))
    best = max((score for _, score in ranking.matches), default=0) or 1
    others = [match for match in ranking.matches if ranked and match.symbol not in dict(spots)]
    matches = [(spot.symbol, best) for spot in spots] + others
    pointers = []
    for place, (symbol, score) in enumerate(matches):
        if score < POINTER_CUTOFF * best or packer.has_printed(symbol):
            continue
        if score < SOURCE_CUTOFF * best or not packer.add_source(symbol, LATER_SHARE if place else FIRST_SHARE):
            pointers.append(clipped(f"{symbol.path}:{symbol.line}  {_label(symbol)}", POINTER_CHARS).rstrip())
    return Packed(_joined(packer.blocks, pointers, budget), packer.shown())


def _label(symbol: Symbol) -> str:
    """A key's own line does not say what it is a key of."""
    return f"{symbol.kind} {symbol.qualified_name}" if symbol.kind in PART_KINDS else symbol.signature


class _Packer:
    """The blocks of source in one answer, and the room that they leave."""

    def __init__(
        self, graph: Graph, ranking: Ranking, budget: int, listed: Listed, sent: Set[int], traced: dict[Symbol, int]
    ) -> None:
        self._graph, self._budget, self._sent = graph, budget, sent
        self._room = budget * (1 - POINTER_SHARE)
        self._stems = {word[:STEM_CHARS]: rarity for word, rarity in ranking.words.items()}
        self._traced = dict(ranking.mentions.trace) | traced
        self._remarks = remarks_of(graph, sent)
        self._printed = set(listed)
        self._marks: set[int] = set()
        self.blocks: list[str] = []

    def shown(self) -> set[int]:
        return self._marks | self._remarks.shown if self._remarks else self._marks

    def has_printed(self, symbol: Symbol) -> bool:
        return all((symbol.path, number) in self._printed for number in range(symbol.line, symbol.end_line + 1))

    def add_source(self, symbol: Symbol, share: float) -> bool:
        """Says whether any of it fitted in that share of the budget."""
        space = min(self._budget * REMARKS_SHARE, self._room - MIN_EXCERPT_CHARS)
        told = self._remarks.about(symbol.id, space) if self._remarks else []
        free = self._room - sum(len(line) + 1 for line in told)
        size = min(free, max(self._budget * share, 2 * MIN_EXCERPT_CHARS))
        lines = self._graph.lines(symbol.path) if size >= MIN_EXCERPT_CHARS else None
        if not lines:
            return False
        head = heading(symbol)
        numbers = excerpt(self._graph, symbol, lines, self._stems, self._traced.get(symbol, 0), size - len(head) - 2)
        rows = numbered(lines, numbers, symbol.end_line)
        length = len("\n".join([head, *rows]))
        if not numbers or length > free:
            return False
        # What was sent before keeps its room, or asking again would fill that with ever weaker matches.
        self._room = free - length - 2
        told = self._remarks.give(told) if self._remarks else []
        self._printed.update((symbol.path, number) for number in numbers)
        marks = _marks(symbol, lines, numbers)
        if marks <= self._sent:
            self.blocks.append("\n".join([f"{head} (sent earlier, unchanged)", *told]))
        else:
            self.blocks.append("\n".join([head, *told, *rows]))
            self._marks |= marks | _member_marks(self._graph, symbol, lines, numbers)
        return True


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
