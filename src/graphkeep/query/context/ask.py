"""Answer a question in one step: by edges if it asks for a relation, else with ranked code and what connects it."""

import re
import zlib
from collections.abc import Set
from typing import TYPE_CHECKING

from graphkeep.core.model import Match
from graphkeep.core.text import clipped
from graphkeep.query.context.chain import chains, chains_text
from graphkeep.query.context.intent import relations_in
from graphkeep.query.context.pack import Packed, notes_on, one_after_other, pack
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.routes import requested_text
from graphkeep.query.search.question import Question, parse_question
from graphkeep.query.search.rank import Ranking, rank
from graphkeep.query.text import short_name
from graphkeep.store.graph import Graph

if TYPE_CHECKING:
    from graphkeep.query.relations.related import Related

DEFAULT_BUDGET = 8000
DEFAULT_LIMIT = 20
CHAIN_SHARE = 0.25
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


def results(graph: Graph, text: str, limit: int) -> list[Match]:
    """What answers a relation comes first, with the best match's score."""
    matches = rank(graph, parse_question(text), limit).matches
    answer = relation_answer(graph, text)
    ids = list(dict.fromkeys(answer.ids))[:limit] if answer else []
    first = [Match(symbol, matches[0].score if matches else 1) for key in ids if (symbol := by_id(graph, key))]
    return (first + [match for match in matches if match.symbol.id not in ids])[:limit]


def answer_text(graph: Graph, text: str, budget: int = DEFAULT_BUDGET, limit: int = DEFAULT_LIMIT) -> str:
    answer = relation_answer(graph, text)
    if answer and answer.is_whole:
        return relation_with_notes(graph, answer, budget).text
    question = parse_question(text)
    ranking = rank(graph, question, limit)
    if not ranking.matches and not answer:
        return "No code has the words of that question."
    return ranked_text(graph, question, ranking, budget, answer).text or "The best match does not fit the budget."


def relation_answer(graph: Graph, text: str) -> "Related | None":
    for relation in relations_in(text):
        from graphkeep.query.relations.related import related

        if answer := related(graph, relation):
            return answer
    return None


def relation_text(answer: "Related", budget: int, sent: Set[int] = frozenset()) -> Packed:
    from graphkeep.query.relations.related import fitted

    return once(fitted(answer.text, budget), sent)


def relation_with_notes(graph: Graph, answer: "Related", budget: int, sent: Set[int] = frozenset()) -> Packed:
    notes = notes_on(graph, list(answer.subjects), budget, sent)
    return one_after_other(relation_text(answer, budget - len(notes.text) - 2 * bool(notes.text), sent), notes)


def ranked_text(
    graph: Graph,
    question: Question,
    ranking: Ranking,
    budget: int,
    answer: "Related | None",
    sent: Set[int] = frozenset(),
) -> Packed:
    """`answer` is that to a relation which is part of the question."""
    room = budget * CHAIN_SHARE
    if answer:
        lead = relation_text(answer, int(budget * RELATION_SHARE)).text
    elif len(ranking.mentions.trace) > 1:
        lead = _trace_text(ranking, room)
    elif ranking.mentions.routes:
        lead = clipped(requested_text(ranking.mentions.routes), int(room))
    else:
        is_flow = ASKS_FOR_FLOW.search(question.text.partition("\n")[0]) is not None
        found = chains(graph, ranking, CHAINS_FOR_FLOW if is_flow else CHAINS_OTHERWISE, through_hits=not is_flow)
        lead = chains_text(found, room)
        if is_flow and found:
            ranking = _connected_first(ranking, {link.symbol.id for chain in found for link in chain})
    return one_after_other(once(lead, sent), pack(graph, ranking, budget - len(lead) - 2 * bool(lead), sent))


def once(text: str, sent: Set[int]) -> Packed:
    """Of a text that was sent before, only the first line."""
    mark, (title, _, rest) = zlib.crc32(text.encode()), text.partition("\n")
    return Packed(f"{title} {SENT_EARLIER}" if mark in sent and len(rest) > len(SENT_EARLIER) else text, {mark})


def _connected_first(ranking: Ranking, connected: set[str]) -> Ranking:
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
