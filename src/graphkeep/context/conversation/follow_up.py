"""A prompt that leans on earlier turns gets the code that the session is working on, or its counterparts.

Invariant: a prompt that stands by itself is answered as it would be in a new session.
"""

import re
from typing import NamedTuple

from graphkeep.context.asked import Asked, Lead, Packed, Spot
from graphkeep.context.conversation.state import Conversation, stems_of
from graphkeep.context.leads import relation
from graphkeep.context.phrasing.clauses import Clause
from graphkeep.context.phrasing.reference import Cue, Reference, reference_in
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import singular
from graphkeep.query.lookup import by_id
from graphkeep.store.graph import Graph

# A longer prompt says enough to be searched for by itself.
MAX_OWN_WORDS = 8
SHORT_PROMPT_CHARS = 120
EDITED_SHOWN = 4
SENT_SHOWN = 2
TESTS_SHOWN = 2
SITES_FOR_TESTS = 500
# What a word of the earlier request counts beside those of this one.
EARLIER_WORD_WEIGHT = 0.7
PRONOUN = r"\b(?:it|that|this)(?: (?:function|method|class))?(?=\W*$| (?:call|used|called)\b)"


class FollowUp(NamedTuple):
    lead: Lead
    moves_on: bool = False  # to the counterparts, which are the topic from now on


def follow_up(asked: Asked, clauses: list[Clause], conversation: Conversation, budget: int) -> FollowUp | None:
    """It adds the conversation's words and files to the question, so it must come before the search."""
    graph, question, reference = asked.graph, asked.question, reference_in(clauses)
    is_pointing = not question.names and (not reference or reference.cue is Cue.PRONOUN)
    if is_pointing and (related := _relation_of(asked, conversation, budget)):
        return FollowUp(related)
    if not reference or len(reference.words) > MAX_OWN_WORDS or question.frames or question.requests:
        return None
    edited, sent = _symbols(graph, conversation.edited), _symbols(graph, conversation.sent)[:SENT_SHOWN]
    if same := _the_same(asked, reference, list(dict.fromkeys(edited + sent)), conversation.words):
        return FollowUp(same, moves_on=True)
    focus = edited[:EDITED_SHOWN] or sent
    if not focus or question.paths or reference.cue is Cue.SAME:
        return None
    if reference.cue is Cue.NONE and (reference.words or question.names or question.labels):
        return None
    lead = _on_topic(asked, reference, focus, conversation.words)
    return FollowUp(lead) if lead else None


def _symbols(graph: Graph, ids: list[SymbolId]) -> list[Symbol]:
    """Those that are still there. A file or a type gives way to its members."""
    symbols = [symbol for key in ids if (symbol := by_id(graph, key))]
    return [symbol for symbol in symbols if not any(_holds(symbol, other) for other in symbols)]


def _holds(outer: Symbol, inner: Symbol) -> bool:
    is_around = outer.kind is SymbolKind.FILE or inner.qualified_name.startswith(f"{outer.qualified_name}.")
    return outer != inner and outer.path == inner.path and is_around and not inner.local


def _on_topic(asked: Asked, reference: Reference, focus: list[Symbol], earlier: list[str]) -> Lead | None:
    """The code in focus, with its tests if they are asked about. Ranked code follows for words that it lacks."""
    paths = {symbol.path for symbol in focus} if reference.words else ()
    known = stems_of("\n".join(line for path in paths for line in asked.graph.lines(path) or ()))
    is_enough = all(singular(word) in known for word in reference.words)
    if reference.cue is Cue.PRONOUN:
        stays = reference.is_work or (is_enough and bool(reference.words))
    else:
        stays = is_enough and (reference.is_work or bool(reference.words))
    if not stays:
        return None
    tests = _tests(asked.graph, focus) if reference.is_about_tests else []
    _widen(asked, earlier, focus)
    is_whole = is_enough and not asked.question.names and (bool(tests) or not reference.is_about_tests)
    return Lead(Packed(), spots=[Spot(symbol) for symbol in dict.fromkeys(focus + tests)], is_whole=is_whole)


def _the_same(asked: Asked, reference: Reference, models: list[Symbol], earlier: list[str]) -> Lead | None:
    if reference.cue not in (Cue.SAME, Cue.ELLIPSIS) or not models or not reference.words:
        return None
    from graphkeep.context.conversation.counterparts import counterparts

    found = counterparts(asked.graph, models, reference.words)
    symbols = list(dict.fromkeys(symbol for alike in found.values() for symbol in alike))
    spots = [Spot(symbol) for symbol in symbols if symbol.kind is not SymbolKind.FILE]
    if not symbols or (not spots and reference.cue is Cue.ELLIPSIS):
        return None
    # The old subject's word is in the models and not in their counterparts.
    replaced = stems_of(" ".join(model.id for model in found)) - stems_of(" ".join(symbol.id for symbol in symbols))
    _widen(asked, [word for word in earlier if singular(word) not in replaced], symbols)
    return Lead(Packed(), spots=spots, is_whole=len(spots) == len(symbols))


def _widen(asked: Asked, words: list[str], symbols: list[Symbol]) -> None:
    question = asked.question
    asked.question = question._replace(
        words=dict.fromkeys(words, EARLIER_WORD_WEIGHT) | question.words, topic={symbol.path: 1 for symbol in symbols}
    )


def _relation_of(asked: Asked, conversation: Conversation, budget: int) -> Lead | None:
    """For "who calls it?" and its like."""
    if len(asked.text) > SHORT_PROMPT_CHARS or not (pronoun := re.search(PRONOUN, asked.text)):
        return None
    if not (focus := _symbols(asked.graph, conversation.edited or conversation.sent)):
        return None
    text = f"{asked.text[: pronoun.start()]}`{focus[0].id}`{asked.text[pronoun.end() :]}"
    return relation.lead(Asked(asked.graph, text, asked.limit, asked.sent), budget)


def _tests(graph: Graph, symbols: list[Symbol]) -> list[Symbol]:
    from graphkeep.query.impact.impact import tests_of

    return _symbols(graph, [step.id for step, _ in tests_of(graph, symbols, SITES_FOR_TESTS).tests[:TESTS_SHOWN]])
