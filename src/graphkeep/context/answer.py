"""Answer a question in one step: first what its kind of request needs, then the code that bears on it."""

from collections.abc import Callable, Iterable

from graphkeep.context.asked import Asked, Lead, Packed, one_after_other, room_beside
from graphkeep.context.leads import edit, failure, flow, like, places, relation, route, trace
from graphkeep.context.pack import pack
from graphkeep.core.model import Match
from graphkeep.query.lookup import by_id

# Each is given the room that is left, and tells by a cheap test whether the request is of its kind.
Leader = Callable[[Asked, int], Lead | None]
# An answer has the first of these that applies, after any places of its names.
GUIDES: tuple[Leader, ...] = (edit.lead, trace.lead, route.lead, flow.lead)


def leads_of(asked: Asked, budget: int) -> list[Lead]:
    # A failure comes first: what a tool has printed is no question, whatever its words.
    if alone := failure.lead(asked, budget) or relation.lead(asked, budget) or like.lead(asked, budget):
        return [alone]
    spelled = places.lead(asked, budget)
    room = room_beside(spelled.packed.text, budget) if spelled else budget
    guide = next((lead for leader in GUIDES if (lead := leader(asked, room))), None)
    return [lead for lead in (spelled, guide) if lead]


def with_code(asked: Asked, leads: list[Lead], budget: int) -> Packed:
    first = one_after_other(*(lead.packed for lead in leads))
    spots, is_whole = [spot for lead in leads for spot in lead.spots], any(lead.is_whole for lead in leads)
    if is_whole and not spots:
        return first
    listed = {line for lead in leads for line in lead.listed}
    return one_after_other(first, pack(asked, spots, room_beside(first.text, budget), listed, ranked=not is_whole))


def answer_text(asked: Asked, leads: list[Lead], budget: int) -> str:
    if not leads and not asked.ranking.matches:
        return "No code has the words of that question."
    return with_code(asked, leads, budget).text or "The best match does not fit the budget."


def matches_of(asked: Asked, leads: Iterable[Lead]) -> list[Match]:
    """What a lead answers with comes first, with the best match's score."""
    ranked = asked.ranking.matches
    ids = list(dict.fromkeys(key for lead in leads for key in lead.ids))[: asked.limit]
    first = [Match(symbol, ranked[0].score if ranked else 1) for key in ids if (symbol := by_id(asked.graph, key))]
    return (first + [match for match in ranked if match.symbol.id not in ids])[: asked.limit]
