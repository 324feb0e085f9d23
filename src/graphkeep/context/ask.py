"""Answer a question in one step: by edges if it asks for a relation, else with ranked code and what connects it."""

import re
import zlib
from collections.abc import Callable, Set
from functools import cached_property, partial
from typing import TYPE_CHECKING

from graphkeep.context.chain import chains, chains_text
from graphkeep.context.intent import relations_in
from graphkeep.context.pack import Listed, Packed, notes_on, one_after_other, pack, room_beside
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Match
from graphkeep.core.text import clipped
from graphkeep.query.lookup import by_id
from graphkeep.query.search.question import ParsedQuestion, parse_question
from graphkeep.query.search.rank import Ranking, rank
from graphkeep.query.text import short_name
from graphkeep.store.graph import Graph

if TYPE_CHECKING:
    from graphkeep.context.related import Related
    from graphkeep.query.search.exact import ExactName

CHAIN_SHARE = 0.25
# What the lines that spell a name may take. In a long question, the name is only a part of what is asked.
PLACES_SHARE = 0.5
LONG_QUESTIONS_PLACES_SHARE = 0.25
SHORT_QUESTION_CHARS = 160
# What a relation may take when the question asks for more than that.
RELATION_SHARE = 0.4
# A question about how something works wants the whole picture. Any other gets the calls around its best hits.
ASKS_FOR_FLOW = re.compile(
    r"\bhow (?:does|do(?! [iy])|is|are|did)\b|\bwhat happens\b|\bwalk me\b|\b(?:flow|lifecycle|explain|trace)\b"
    r"|어떻게|흐름|과정|如何|怎么|怎样|怎麼|流程|どのよう|どうやっ|流れ|仕組み",
    re.IGNORECASE,
)
CHAINS_FOR_FLOW = 10
CHAINS_OTHERWISE = 2
# A match that no chain takes in is more likely to share only words with the question.
UNCONNECTED_WEIGHT = 0.85
SENT_EARLIER = "(the same as sent earlier)"


class Inquiry:
    """One question's matches and its text. They share the search, which runs only if one of them needs it."""

    def __init__(self, graph: Graph, text: str, limit: int) -> None:
        self._graph, self._limit = graph, limit
        self._text = text
        self._relation = relation_answer(graph, text)

    @cached_property
    def _searched(self) -> tuple[ParsedQuestion, Ranking]:
        question = parse_question(self._text)
        return question, rank(self._graph, question, self._limit)

    def matches(self) -> list[Match]:
        """What answers a relation comes first, with the best match's score."""
        ranked = self._searched[1].matches
        ids = list(dict.fromkeys(self._relation.ids))[: self._limit] if self._relation else []
        first = [Match(symbol, ranked[0].score if ranked else 1) for key in ids if (symbol := by_id(self._graph, key))]
        return (first + [match for match in ranked if match.symbol.id not in ids])[: self._limit]

    def text(self, budget: int) -> str:
        if self._relation and self._relation.is_whole:
            return relation_with_notes(self._graph, self._relation, budget).text
        question, ranking = self._searched
        names = [] if self._relation else names_in(self._graph, question)
        if not ranking.matches and not self._relation and not names:
            return "No code has the words of that question."
        rest = partial(ranked_text, self._graph, question, ranking, self._relation)
        packed = after_places(question, names, budget, rest)
        return packed.text or "The best match does not fit the budget."


def relation_answer(graph: Graph, text: str) -> "Related | None":
    for relation in relations_in(text):
        from graphkeep.context.related import related

        if answer := related(graph, relation):
            return answer
    return None


def relation_text(answer: "Related", budget: int, sent: Set[int] = frozenset()) -> Packed:
    from graphkeep.context.related import fitted

    return once(fitted(answer.text, budget), sent)


def relation_with_notes(graph: Graph, answer: "Related", budget: int, sent: Set[int] = frozenset()) -> Packed:
    notes = notes_on(graph, list(answer.subjects), budget, sent)
    return one_after_other(relation_text(answer, room_beside(notes.text, budget), sent), notes)


def names_in(graph: Graph, question: ParsedQuestion) -> list["ExactName"]:
    if not question.exact:
        return []
    from graphkeep.query.search.exact import exact_names

    return exact_names(graph, question)


def after_places(
    question: ParsedQuestion,
    names: list["ExactName"],
    budget: int,
    rest: Callable[[int, Listed], Packed],
    sent: Set[int] = frozenset(),
) -> Packed:
    """The lines that have those names, and then what `rest` makes of the room that they leave."""
    if not names:
        return rest(budget, frozenset())
    from graphkeep.context.named import places_text

    share = PLACES_SHARE if len(question.text) <= SHORT_QUESTION_CHARS else LONG_QUESTIONS_PLACES_SHARE
    text, listed = places_text(names, int(budget * share))
    return one_after_other(once(text, sent), rest(room_beside(text, budget), listed))


def ranked_text(
    graph: Graph,
    question: ParsedQuestion,
    ranking: Ranking,
    answer: "Related | None",
    budget: int,
    listed: Listed,
    sent: Set[int] = frozenset(),
) -> Packed:
    """`answer` is that to a relation which is part of the question."""
    room = budget * CHAIN_SHARE
    if answer:
        lead = relation_text(answer, int(budget * RELATION_SHARE)).text
    elif len(ranking.mentions.trace) > 1:
        lead = _trace_text(ranking, room)
    elif ranking.mentions.routes:
        from graphkeep.render.routes import requested_text

        lead = clipped(requested_text(ranking.mentions.routes), int(room))
    else:
        is_flow = ASKS_FOR_FLOW.search(question.text.partition("\n")[0]) is not None
        found = chains(graph, ranking, CHAINS_FOR_FLOW if is_flow else CHAINS_OTHERWISE, through_hits=not is_flow)
        lead = chains_text(found, room)
        if is_flow and found:
            ranking = _connected_first(ranking, {link.symbol.id for chain in found for link in chain})
    return one_after_other(once(lead, sent), pack(graph, ranking, room_beside(lead, budget), listed, sent))


def once(text: str, sent: Set[int]) -> Packed:
    """Of a text that was sent before, only the first line."""
    mark, (title, _, rest) = zlib.crc32(text.encode()), text.partition("\n")
    return Packed(f"{title} {SENT_EARLIER}" if mark in sent and len(rest) > len(SENT_EARLIER) else text, {mark})


def _connected_first(ranking: Ranking, connected: set[SymbolId]) -> Ranking:
    first, *others = ranking.matches
    weighed = [Match(symbol, score * (1 if symbol.id in connected else UNCONNECTED_WEIGHT)) for symbol, score in others]
    return ranking._replace(matches=[first, *sorted(weighed, key=lambda match: -match.score)])


def _trace_text(ranking: Ranking, room: float) -> str:
    text = "The trace's frames in this repository, innermost first:"
    for symbol, line in ranking.mentions.trace:
        row = f"\n  {symbol.path}:{line or symbol.line}  {short_name(symbol.id)}"
        if len(text + row) > room:
            break
        text += row
    return text if "\n" in text else ""
