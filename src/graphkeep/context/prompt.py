"""What goes with a prompt that did not ask for it. Context that misses is pure cost, so often that is nothing."""

from collections.abc import Set

from graphkeep.context.answer import leads_of, with_code
from graphkeep.context.asked import Asked, Packed
from graphkeep.context.chat import is_about_code, is_plain_chat, typed_part
from graphkeep.context.clauses import Clause, clauses_of
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.store.graph import Graph

MATCHES = 20


def context_for(graph: Graph, text: str, budget: int, sent: Set[int]) -> Packed:
    """A text that has a mask leaves room for the note on it."""
    if not (typed := typed_part(text)):
        return Packed()
    asked = Asked(graph, typed, MATCHES, sent)
    clauses = clauses_of(asked.question.text)
    if is_plain_chat(asked.question, clauses):
        return Packed()
    packed, room = _within(asked, clauses, budget), budget - len(MASK_NOTE) - 1
    return _within(asked, clauses, room) if len(packed.text) > room and MASK in packed.text else packed


def _within(asked: Asked, clauses: list[Clause], budget: int) -> Packed:
    leads = leads_of(asked, budget)
    if any(lead.is_sure for lead in leads) or is_about_code(asked, clauses):
        return with_code(asked, leads, budget)
    return Packed()
