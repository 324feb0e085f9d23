"""What goes with a prompt that did not ask for it. Context that misses is pure cost, so often that is nothing."""

import heapq
from collections.abc import Callable, Set
from itertools import islice

from graphkeep.context.answer import leads_of, with_code
from graphkeep.context.asked import Asked, Lead, Packed, room_beside
from graphkeep.context.conversation.chat import is_about_code, is_plain_chat, typed_part
from graphkeep.context.conversation.state import MAX_SENT, Conversation
from graphkeep.context.excerpts import marks_of
from graphkeep.context.phrasing.clauses import Clause, Use, clauses_of
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.search.mentions import mentions
from graphkeep.store.graph import Graph

MATCHES = 40


def context_for(
    graph: Graph,
    text: str,
    budget: int,
    sent: Set[int],
    conversation: Conversation | None = None,
    taken: Callable[[], int] = lambda: 0,
) -> Packed:
    """It brings the conversation up to date. A text that has a mask leaves room for the note on it.

    `taken` tells how much of the budget others need. It may have to wait for that, so it is asked after the search.
    """
    if not (typed := typed_part(text)):
        return Packed()
    asked = Asked(graph, typed, MATCHES, sent)
    clauses = clauses_of(asked.question.text)
    follow = None
    if conversation and (conversation.sent or conversation.edited):
        from graphkeep.context.conversation.follow_up import follow_up

        follow = follow_up(asked, clauses, conversation, budget)
    if not follow and is_plain_chat(asked.question, clauses):
        return Packed()
    first = follow.lead if follow else None
    leads, packed = _within(asked, clauses, first, budget)
    left = budget - taken()
    if len(packed.text) > left:
        leads, packed = _within(asked, clauses, first, left)
    room = left - len(MASK_NOTE) - 1
    if len(packed.text) > room and MASK in packed.text:
        leads, packed = _within(asked, clauses, first, room)
    is_new_work = bool(packed.text or leads) or any(clause.use is Use.REQUEST and clause.words for clause in clauses)
    if conversation and (follow.moves_on if follow else is_new_work):
        conversation.begin(asked.question.words, _subjects(asked, leads, packed))
    return packed


def _within(asked: Asked, clauses: list[Clause], first: Lead | None, budget: int) -> tuple[list[Lead], Packed]:
    leads = [first] if first else []
    if not first or not first.is_whole:
        leads += leads_of(asked, room_beside(first.packed.text, budget) if first else budget)
    if any(lead.is_sure for lead in leads) or is_about_code(asked, clauses):
        return leads, with_code(asked, leads, budget)
    return [], Packed()


def _subjects(asked: Asked, leads: list[Lead], answer: Packed) -> list[SymbolId]:
    """What the prompt named, or else what its answer began with."""
    if named := _named(asked):
        return named
    symbols = [spot.symbol for lead in leads for spot in lead.spots]
    if asked.was_searched and not any(lead.is_whole for lead in leads):
        symbols += [match.symbol for match in asked.ranking.matches]
    return list(islice((symbol.id for symbol in dict.fromkeys(symbols) if _is_shown(asked, symbol, answer)), MAX_SENT))


def _is_shown(asked: Asked, symbol: Symbol, answer: Packed) -> bool:
    """Some of its code, now or earlier. A pointer does not count, nor does other code of its file."""
    lines = asked.graph.lines(symbol.path) if symbol.path in answer.text else None
    for number in range(symbol.first_line, min(symbol.end_line, len(lines or ())) + 1):
        marks = marks_of(symbol.path, lines or [], [number])
        if marks <= answer.shown and (marks <= asked.sent or f"\n{number}\t" in answer.text):
            return True
    return False


def _named(asked: Asked) -> list[SymbolId]:
    if not asked.question.names:
        return []
    bonuses = (asked.ranking.mentions if asked.was_searched else mentions(asked.graph, asked.question)).symbols
    keys = heapq.nlargest(MAX_SENT, bonuses, key=bonuses.__getitem__)
    symbols = asked.graph.symbols_by_key(keys)
    return [symbols[key].id for key in keys if key in symbols]
