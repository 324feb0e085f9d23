"""Answer a relation question by following edges."""

import shlex
from collections.abc import Callable, Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from graphkeep.context.phrasing import intent
from graphkeep.core.errors import NotFoundError
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable
from graphkeep.query.impact.impact import impact_of, impact_of_name
from graphkeep.query.lookup import by_id, merged, reach, symbols_meant
from graphkeep.query.names.meaning import meaning
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.rules import Usage
from graphkeep.query.relations.calls import callees, callers
from graphkeep.query.relations.listings import callee_listing, caller_listing
from graphkeep.query.relations.path import way_between
from graphkeep.query.search.mentions import DATA_KINDS
from graphkeep.render.by_file import Sized
from graphkeep.render.calls import callee_lines, heir_lines, sized_callers
from graphkeep.render.impact import sized_impact
from graphkeep.render.namesakes import each_text
from graphkeep.render.path import way_text
from graphkeep.render.places import sized_name
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# These keep an answer within a hook's deadline. The commands search further.
MAX_FOLLOWED = 600
MAX_SITES = 4000
MAX_NAMESAKES = 4
# Of a longer list, the code at each site would not fit.
QUOTED_SITES = 100
# The least that a callee or an heir takes.
ROW_CHARS = 50


class Related(NamedTuple):
    ids: list[SymbolId]  # the symbols that answer it
    text: Sized
    is_whole: bool = True  # it leaves nothing of the question to search for
    subjects: tuple[Symbol, ...] = ()  # what it is about


def related(graph: Graph, relation: intent.Relation) -> Related | None:
    """None if a name is not in the graph."""
    named = [symbols_meant(graph, name, graph.root) for name in relation.names]
    if relation.is_sure and relation.kind in (intent.CALLERS, intent.IMPACT) and not named[0]:
        return _of_text(graph, relation)
    if not relation.is_sure:
        named = [[parts for parts in found if _is_meant_by_plain_word(parts[0])] for found in named]
    if relation.kind == intent.WAY:
        return _way(graph, relation, named) if all(named) else None
    return _of_each(graph, relation, named) if named[0] else None


def command(name: str, subject: str) -> str:
    """That gives all of a list that is cut."""
    return f"graphkeep {name} {shlex.quote(subject)} --format json"


def _is_meant_by_plain_word(symbol: Symbol) -> bool:
    """Some field or key has nearly any word for its name."""
    return not (symbol.local or symbol.kind in DATA_KINDS or is_test(symbol.path))


def _of_text(graph: Graph, relation: intent.Relation) -> Related | None:
    """For a name that joins code to text, or that a template is rendered by."""
    name = relation.names[0]
    # Where the index lacks it, only generated files and near names are left to search, and that takes long.
    if not (words := searchable(name)) or not graph.words.files_with_phrases([words]):
        return None
    try:
        meant = meaning(graph, name, graph.root)
    except NotFoundError:
        return None
    if not isinstance(meant, Spelled):
        return _of_each(graph, relation, [meant])
    if all(place.usage is Usage.MENTIONED for place in meant.places):
        return None
    ids = [place.symbol.id for place in meant.places]
    if relation.kind == intent.CALLERS:
        return Related(ids, sized_name(meant), relation.is_whole)
    return Related(
        ids, sized_impact(impact_of_name(graph, meant, MAX_SITES), command("impact", name)), relation.is_whole
    )


def _way(graph: Graph, relation: intent.Relation, named: list[list[list[Symbol]]]) -> Related | None:
    starts, ends = ([merged(parts) for parts in found] for found in named)
    way = way_between(graph, starts, ends, MAX_FOLLOWED)
    if not way.steps and not relation.is_sure:
        return None
    ids = [end for step in way.steps for end in (step.id, step.target)]
    is_found = bool(ids) and not way.is_reversed
    return Related(ids, lambda *_: way_text(way, *relation.names), relation.is_whole and is_found)


def _of_each(graph: Graph, relation: intent.Relation, named: list[list[list[Symbol]]]) -> Related:
    """Each name has its turn before any has a second, since only the first few symbols get an answer."""
    turns = zip_longest(*(_most_used_first(graph, found) for found in named))
    namesakes = [parts for turn in turns for parts in turn if parts]
    symbols = [parts[0] for parts in namesakes]
    answers = {parts[0]: ANSWERERS[relation.kind](graph, merged(parts)) for parts in namesakes[:MAX_NAMESAKES]}
    return Related(
        [*(key for answer in answers.values() for key in answer.ids), *(symbol.id for symbol in answers)],
        lambda room, limit: each_text(symbols, (answer.text(room, limit) for answer in answers.values())),
        relation.is_whole,
        tuple(answers),
    )


def _most_used_first(graph: Graph, namesakes: list[list[Symbol]]) -> list[list[Symbol]]:
    def rank(parts: list[Symbol]) -> tuple[bool, bool, bool, int]:
        symbol = parts[0]
        return is_test(symbol.path), symbol.local, symbol.kind is SymbolKind.FIELD, -len(graph.edges_to(symbol.id))

    return sorted(namesakes, key=rank) if len(namesakes) > 1 else namesakes


def _callers(graph: Graph, symbol: Symbol) -> Related:
    found = callers(graph, symbol)
    uses = [*found.calls, *found.possible, *found.references]
    text = cache(lambda: sized_callers(caller_listing(graph, found, QUOTED_SITES), command("callers", symbol.id)))
    return Related([use.id for use in uses], lambda room, limit: text()(room, limit))


def _callees(graph: Graph, symbol: Symbol) -> Related:
    found = callees(graph, symbol)
    listing = callee_listing(graph, found, len(found.calls))
    return Related([use.id for use in found.calls], _by_rows(lambda limit: callee_lines(listing, limit)))


def _impact(graph: Graph, symbol: Symbol) -> Related:
    found = impact_of(graph, symbol, MAX_SITES)
    ids = [step.id for step, _ in found.dependents + found.tests]
    return Related(ids, sized_impact(found, command("impact", symbol.id)))


def _heirs(graph: Graph, symbol: Symbol) -> Related:
    family = reach([symbol.id], graph.below)
    below = [heir for key in family[1:] if (heir := by_id(graph, key))]
    hidden = sum(map(graph.hidden_heirs, family))
    below.sort(key=lambda heir: is_test(heir.path))
    return Related([heir.id for heir in below], _by_rows(lambda limit: heir_lines(symbol, below, hidden, limit)))


def _by_rows(lines: Callable[[int], Iterator[str]]) -> Sized:
    return lambda room, limit: "\n".join(lines(max(room // ROW_CHARS, limit)))


ANSWERERS = {intent.CALLERS: _callers, intent.CALLEES: _callees, intent.IMPACT: _impact, intent.HEIRS: _heirs}
