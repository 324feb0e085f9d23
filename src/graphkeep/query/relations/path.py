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
from graphkeep.query.relations.route_reach import RouteReach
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


def way_between(graph: Graph, starts: list[Symbol], ends: list[Symbol], most: int = MAX_FOLLOWED) -> Way:
    forward = _cheapest(graph, starts, ends, most)
    if forward.steps:
        return forward
    backward = _cheapest(graph, ends, starts, most)
    if backward.steps:
        return backward._replace(is_reversed=True, hidden=forward.hidden)
    return Way([], is_complete=forward.is_complete and backward.is_complete, hidden=forward.hidden + backward.hidden)


def _cheapest(graph: Graph, starts: list[Symbol], ends: list[Symbol], most: int) -> Way:
    """The search runs backwards, since that is the direction in which dispatch and construction are known."""
    wanted = {part.id for start in starts for part in with_members(graph, start)}
    through_tests = any(is_test(symbol.path) for symbol in (*starts, *ends))
    waiting: list[tuple[int, SymbolId, Step | None]] = sorted(
        {(0, part.id, None) for end in ends for part in with_members(graph, end)}
    )
    routes = RouteReach(graph)
    costs: dict[SymbolId, int] = {}
    taken: dict[SymbolId, Step | None] = {}
    while waiting and len(taken) < most:
        cost, current, step = heapq.heappop(waiting)
        if step is not None and current in wanted:
            return Way(_onward_from(step, taken))
        if current in taken:
            continue
        # Not each caller of shared code runs all that is passed to it.
        if step is not None and step.carrier == CALLBACK:
            continue
        taken[current] = step
        for back in _steps_back(graph, routes, current, step):
            if not through_tests and is_test(back.path):
                continue
            total = cost + _cost(back)
            if total < costs.get(back.id, total + 1):
                costs[back.id] = total
                heapq.heappush(waiting, (total, back.id, back))
    hidden = hidden_uses(graph, taken)
    return Way([], is_complete=not waiting and not hidden, hidden=hidden)


def _steps_back(graph: Graph, routes: RouteReach, current: SymbolId, onward: Step | None) -> list[Step]:
    """A file's importers count only if the way is to end there. Its top runs if it is rendered, or serves a route."""
    if onward and is_file_id(current) and not is_template_at(graph, current):
        return routes.from_step(onward) if onward.how == CALLS else []
    symbol = by_id(graph, current)
    steps = without_vague(symbol, steps_to(graph, symbol)) if symbol else ()
    return [step for step in steps if onward is None or step.how != IMPORTS]


def _cost(step: Step) -> int:
    if step.is_possible or step.carrier == LINK:
        return POSSIBLE_COST
    return CALL_COST if step.how == CALLS else USE_COST


def _onward_from(first: Step, taken: dict[SymbolId, Step | None]) -> list[Step]:
    steps = [first]
    while further := taken[steps[-1].target]:
        steps.append(further)
    return steps
