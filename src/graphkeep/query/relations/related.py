"""Answer a relation question by following edges."""

from collections.abc import Callable
from typing import NamedTuple

from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped, count
from graphkeep.query.context import intent
from graphkeep.query.lookup import by_id, each_text, merged, reach, symbols_meant
from graphkeep.query.relations.calls import callees, callers
from graphkeep.query.relations.calls_text import callees_text, callers_text
from graphkeep.query.relations.impact import impact_of
from graphkeep.query.relations.impact_text import impact_text
from graphkeep.query.relations.path import way_between, way_text
from graphkeep.query.text import heading, hidden_note
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

# These keep an answer within a hook's deadline. The commands search further.
MAX_FOLLOWED = 600
MAX_SITES = 4000
MAX_NAMESAKES = 4
LIST_LENGTHS = (60, 30, 15, 8, 4, 2, 1)


class Related(NamedTuple):
    ids: list[str]  # the symbols that answer it
    text: Callable[[int], str]  # with lists of at most this length
    is_whole: bool = True  # it leaves nothing of the question to search for
    subjects: tuple[str, ...] = ()  # the symbols that it is about


def related(graph: Graph, relation: intent.Relation) -> Related | None:
    """None if a name is not in the graph."""
    named = [symbols_meant(graph, name, graph.root) for name in relation.names]
    if not relation.is_sure:
        named = [[parts for parts in found if not parts[0].local and not is_test(parts[0].path)] for found in named]
    if not all(named):
        return None
    if relation.kind == intent.WAY:
        starts, ends = ([merged(parts) for parts in found] for found in named)
        way = way_between(graph, starts, ends, MAX_FOLLOWED)
        ids = [end for step in way.steps for end in (step.id, step.target)]
        is_found = bool(ids) and not way.is_reversed
        answer = Related(ids, lambda _: way_text(way, *relation.names), relation.is_whole and is_found)
        return answer if ids or relation.is_sure else None
    answers = {parts[0]: ANSWERERS[relation.kind](graph, merged(parts)) for parts in named[0][:MAX_NAMESAKES]}
    return Related(
        [key for answer in answers.values() for key in answer.ids] + [symbol.id for symbol in answers],
        lambda limit: each_text(named[0], lambda parts: answers[parts[0]].text(limit), MAX_NAMESAKES),
        relation.is_whole,
        tuple(symbol.id for symbol in answers),
    )


def fitted(text: Callable[[int], str], budget: int) -> str:
    """With the longest lists that fit."""
    return next((whole for whole in map(text, LIST_LENGTHS) if len(whole) <= budget), None) or clipped(text(1), budget)


def _callers(graph: Graph, symbol: Symbol) -> Related:
    found = callers(graph, symbol)
    uses = [*found.calls, *found.possible, *found.references]
    return Related([use.id for use in uses], lambda limit: callers_text(graph, found, limit))


def _callees(graph: Graph, symbol: Symbol) -> Related:
    found = callees(graph, symbol)
    return Related([use.id for use in found.calls], lambda limit: callees_text(graph, found, limit))


def _impact(graph: Graph, symbol: Symbol) -> Related:
    found = impact_of(graph, symbol, MAX_SITES)
    return Related([step.id for step, _ in found.dependents + found.tests], lambda limit: impact_text(found, limit))


def _heirs(graph: Graph, symbol: Symbol) -> Related:
    family = reach([symbol.id], graph.below)
    below = [heir for key in family[1:] if (heir := by_id(graph, key))]
    hidden = sum(map(graph.hidden_heirs, family))
    below.sort(key=lambda heir: is_test(heir.path))

    def text(limit: int) -> str:
        lines = [heading(symbol)]
        if below:
            lines.append(f"{count(len(below), 'symbol')} that extend, implement or override it, nearest first:")
            lines += [f"  {heading(heir)}" for heir in below[:limit]]
        if len(below) > limit:
            lines.append(f"  … and {len(below) - limit} more")
        if hidden:
            lines.append(hidden_note(hidden))
        elif not below:
            lines.append("Nothing says that it extends, implements or overrides this.")
        return "\n".join(lines)

    return Related([heir.id for heir in below], text)


ANSWERERS = {intent.CALLERS: _callers, intent.CALLEES: _callees, intent.IMPACT: _impact, intent.HEIRS: _heirs}
