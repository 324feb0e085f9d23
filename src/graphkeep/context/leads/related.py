"""Answer a relation question by following edges."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from graphkeep.context.leads import intent
from graphkeep.core.errors import NotFoundError
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped
from graphkeep.core.words import searchable
from graphkeep.query.lookup import by_id, merged, reach, symbols_meant
from graphkeep.query.names.meaning import meaning
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.rules import Usage
from graphkeep.query.relations.calls import callees, callers
from graphkeep.query.relations.impact import impact_of, impact_of_name
from graphkeep.query.relations.listings import callee_listing, caller_listing
from graphkeep.query.relations.path import way_between
from graphkeep.query.search.mentions import DATA_KINDS
from graphkeep.render.calls import callee_lines, caller_lines, heir_lines
from graphkeep.render.impact import one_impact_text
from graphkeep.render.namesakes import each_text
from graphkeep.render.path import way_text
from graphkeep.render.places import name_text
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# These keep an answer within a hook's deadline. The commands search further.
MAX_FOLLOWED = 600
MAX_SITES = 4000
MAX_NAMESAKES = 4
LIST_LENGTHS = (60, 30, 15, 8, 4, 2, 1)


class Related(NamedTuple):
    ids: list[SymbolId]  # the symbols that answer it
    text: Callable[[int], str]  # with lists of at most this length
    is_whole: bool = True  # it leaves nothing of the question to search for
    subjects: tuple[SymbolId, ...] = ()  # the symbols that it is about


def related(graph: Graph, relation: intent.Relation) -> Related | None:
    """None if a name is not in the graph."""
    named = [symbols_meant(graph, name, graph.root) for name in relation.names]
    if relation.is_sure and relation.kind in (intent.CALLERS, intent.IMPACT) and not named[0]:
        return _of_text(graph, relation)
    if not relation.is_sure:
        named = [[parts for parts in found if _is_meant_by_plain_word(parts[0])] for found in named]
    if not all(named):
        return None
    return _way(graph, relation, named) if relation.kind == intent.WAY else _of_each(graph, relation, named[0])


def _is_meant_by_plain_word(symbol: Symbol) -> bool:
    """Some field or key has nearly any word for its name."""
    return not (symbol.local or symbol.kind in DATA_KINDS or is_test(symbol.path))


def _of_text(graph: Graph, relation: intent.Relation) -> Related | None:
    """For a name that joins code to text, or that a template is rendered by."""
    [name] = relation.names
    # Where the index lacks it, only generated files and near names are left to search, and that takes long.
    if not (words := searchable(name)) or not graph.words.files_with_phrases([words]):
        return None
    try:
        meant = meaning(graph, name, graph.root)
    except NotFoundError:
        return None
    if not isinstance(meant, Spelled):
        return _of_each(graph, relation, meant)
    if all(place.usage is Usage.MENTIONED for place in meant.places):
        return None
    ids = [place.symbol.id for place in meant.places]
    if relation.kind == intent.CALLERS:
        return Related(ids, partial(name_text, meant), relation.is_whole)
    return Related(ids, partial(one_impact_text, impact_of_name(graph, meant, MAX_SITES)), relation.is_whole)


def _way(graph: Graph, relation: intent.Relation, named: list[list[list[Symbol]]]) -> Related | None:
    starts, ends = ([merged(parts) for parts in found] for found in named)
    way = way_between(graph, starts, ends, MAX_FOLLOWED)
    if not way.steps and not relation.is_sure:
        return None
    ids = [end for step in way.steps for end in (step.id, step.target)]
    is_found = bool(ids) and not way.is_reversed
    return Related(ids, lambda _: way_text(way, *relation.names), relation.is_whole and is_found)


def _of_each(graph: Graph, relation: intent.Relation, namesakes: list[list[Symbol]]) -> Related:
    answers = {parts[0].id: ANSWERERS[relation.kind](graph, merged(parts)) for parts in namesakes[:MAX_NAMESAKES]}
    return Related(
        [*(key for answer in answers.values() for key in answer.ids), *answers],
        lambda limit: each_text([parts[0] for parts in namesakes], (answer.text(limit) for answer in answers.values())),
        relation.is_whole,
        tuple(answers),
    )


def fitted(text: Callable[[int], str], budget: int) -> str:
    """With the longest lists that fit."""
    return next((whole for whole in map(text, LIST_LENGTHS) if len(whole) <= budget), None) or clipped(text(1), budget)


def _callers(graph: Graph, symbol: Symbol) -> Related:
    found = callers(graph, symbol)
    uses = [*found.calls, *found.possible, *found.references]
    listing = cache(partial(caller_listing, graph, found, LIST_LENGTHS[0]))
    return Related([use.id for use in uses], lambda limit: "\n".join(caller_lines(listing(), limit)))


def _callees(graph: Graph, symbol: Symbol) -> Related:
    found = callees(graph, symbol)
    return Related(
        [use.id for use in found.calls],
        lambda limit: "\n".join(callee_lines(callee_listing(graph, found, limit), limit)),
    )


def _impact(graph: Graph, symbol: Symbol) -> Related:
    found = impact_of(graph, symbol, MAX_SITES)
    return Related([step.id for step, _ in found.dependents + found.tests], lambda limit: one_impact_text(found, limit))


def _heirs(graph: Graph, symbol: Symbol) -> Related:
    family = reach([symbol.id], graph.below)
    below = [heir for key in family[1:] if (heir := by_id(graph, key))]
    hidden = sum(map(graph.hidden_heirs, family))
    below.sort(key=lambda heir: is_test(heir.path))
    return Related([heir.id for heir in below], lambda limit: "\n".join(heir_lines(symbol, below, hidden, limit)))


ANSWERERS = {intent.CALLERS: _callers, intent.CALLEES: _callees, intent.IMPACT: _impact, intent.HEIRS: _heirs}
