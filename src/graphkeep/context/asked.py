"""One question as all parts of its answer see it, and what such a part is."""

import zlib
from collections.abc import Sequence, Set
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.query.search.question import ParsedQuestion, parse_question
from graphkeep.query.search.rank import Ranking, rank
from graphkeep.store.graph import Graph

SENT_EARLIER = "(the same as sent earlier)"

# The path and number of each line that an answer has given already.
Listed = Set[tuple[str, int]]


class Asked:
    """The search runs once, and only if some part of the answer needs it."""

    def __init__(self, graph: Graph, text: str, limit: int, sent: Set[int] | None = None) -> None:
        """`sent` is given for a prompt, which did not ask for code: the marks of what its session has."""
        self.graph, self.text, self.limit = graph, text, limit
        self.is_prompt, self.sent = sent is not None, sent or frozenset()

    @cached_property
    def question(self) -> ParsedQuestion:
        return parse_question(self.text)

    @cached_property
    def ranking(self) -> Ranking:
        return rank(self.graph, self.question, self.limit)

    @property
    def was_searched(self) -> bool:
        return "ranking" in self.__dict__


class Packed(NamedTuple):
    text: str = ""
    shown: Set[int] = frozenset()  # a mark for each line of source in it


class Spot(NamedTuple):
    symbol: Symbol
    line: int = 0  # the one that matters in it, if that is known


class Lead(NamedTuple):
    """What one kind of request gets before any ranked code."""

    packed: Packed
    listed: Listed = frozenset()
    spots: Sequence[Spot] = ()  # the code that follows it, in this order
    is_whole: bool = False  # no ranked code follows that
    is_sure: bool = True  # it shows that a prompt is about the code
    ids: Sequence[SymbolId] = ()  # the symbols that answer the question, to go before the ranked ones in JSON


def once(text: str, sent: Set[int]) -> Packed:
    """Of a text that was sent before, only the first line."""
    mark, (title, _, rest) = zlib.crc32(text.encode()), text.partition("\n")
    return Packed(f"{title} {SENT_EARLIER}" if mark in sent and len(rest) > len(SENT_EARLIER) else text, {mark})


def one_after_other(*parts: Packed) -> Packed:
    return Packed("\n\n".join(part.text for part in parts if part.text), {m for part in parts for m in part.shown})


def room_beside(text: str, budget: int) -> int:
    """What is left for the text that `one_after_other` joins with it."""
    return budget - len(text) - len("\n\n") if text else budget
