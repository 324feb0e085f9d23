"""How one symbol comes to run another."""

import heapq
from typing import NamedTuple

from graphkeep.core.carriers import CALLBACK
from graphkeep.core.ids import SymbolId, is_file_id
from graphkeep.core.model import LINK, Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.relations.dependents import CALLS, IMPORTS, Step, steps_to, with_members, without_vague
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.route_reach import RouteReach, requests_to
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

MAX_FOLLOWED = 20_000
# A longer way of plain calls says more than a short one through a value, a link or a matching name.
CALL_COST, USE_COST, POSSIBLE_COST = 1, 3, 8


class Way(NamedTuple):
    steps: list[Step]
    is_reversed: bool = False  # it runs from the second symbol to the first
    is_complete: bool = True  # without steps: the search saw everything
    hidden: int = 0  # uses that the search could not follow, since their files are left out


class Stop(NamedTuple):
    """Where the search stands. The code around routes is one symbol, but each of its lines leads to other routes."""

    id: SymbolId
    line: int = 0
    is_before_link: bool = False


def way_between(graph: Graph, starts: list[Symbol], ends: list[Symbol], most: int = MAX_FOLLOWED) -> Way:
    forward = _cheapest(graph, starts, ends, most, with_links=True)
    if forward.steps:
        return forward
    backward = _cheapest(graph, ends, starts, most, with_links=False)
    if backward.steps:
        return backward._replace(is_reversed=True, hidden=forward.hidden)
    return Way([], is_complete=forward.is_complete and backward.is_complete, hidden=forward.hidden + backward.hidden)


def _cheapest(graph: Graph, starts: list[Symbol], ends: list[Symbol], most: int, *, with_links: bool) -> Way:
    """The search runs backwards, since that is the direction in which dispatch and construction are known."""
    wanted = {part.id for start in starts for part in with_members(graph, start)}
    through_tests = any(is_test(symbol.path) for symbol in (*starts, *ends))
    waiting: list[tuple[int, Stop, tuple[Step, ...]]] = sorted(
        {(0, Stop(part.id), ()) for end in ends for part in with_members(graph, end)}
    )
    routes = RouteReach(graph)
    costs: dict[Stop, int] = {}
    taken: set[Stop] = set()
    while waiting and len(taken) < most:
        cost, stop, onward = heapq.heappop(waiting)
        if onward and stop.id in wanted:
            return Way(list(onward))
        # Not each caller of shared code runs all that is passed to it.
        if stop in taken or (onward and onward[0].carrier == CALLBACK):
            continue
        taken.add(stop)
        for back in _steps_back(graph, routes, stop.id, onward[0] if onward else None):
            is_link = back.carrier == LINK
            if (not through_tests and is_test(back.path)) or (is_link and (stop.is_before_link or not with_links)):
                continue
            # By links, each page leads to all code. So one counts only in the start, or in a template that it renders.
            is_before_link = is_link or stop.is_before_link
            if is_before_link and back.id not in wanted and not is_template_at(graph, back.path):
                continue
            further = Stop(back.id, back.line if routes.declared_at(back) else 0, is_before_link)
            total = cost + _cost(back)
            if total < costs.get(further, total + 1):
                costs[further] = total
                heapq.heappush(waiting, (total, further, (back, *onward)))
    hidden = hidden_uses(graph, {stop.id for stop in taken})
    return Way([], is_complete=not waiting and not hidden, hidden=hidden)


def _steps_back(graph: Graph, routes: RouteReach, current: SymbolId, onward: Step | None) -> list[Step]:
    """A file's importers count only if the way is to end there. Its top runs if it is rendered, or serves a route."""
    requests = requests_to(routes.declared_at(onward)) if onward else []
    if onward and is_file_id(current) and not is_template_at(graph, current):
        return requests
    symbol = by_id(graph, current)
    steps = without_vague(symbol, steps_to(graph, symbol)) if symbol else ()
    return requests + [step for step in steps if onward is None or step.how != IMPORTS]


def _cost(step: Step) -> int:
    if step.is_possible or step.carrier == LINK:
        return POSSIBLE_COST
    return CALL_COST if step.how == CALLS else USE_COST
