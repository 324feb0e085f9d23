"""How one symbol comes to run another."""

import heapq
from typing import NamedTuple

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.dependents import CALLS, Step, steps_to, with_members
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.impact_text import step_row
from graphkeep.query.text import hidden_note
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

MAX_FOLLOWED = 20_000
# A longer way of plain calls says more than a short one through a value or a matching name.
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


def way_text(way: Way, first: str, second: str) -> str:
    if not way.steps:
        if way.hidden:
            return f"No way from {first} to {second}, or back, is seen. {hidden_note(way.hidden)}"
        if not way.is_complete:
            return f"No short way leads from {first} to {second}. The search stopped before it had seen every caller."
        return f"No calls lead from {first} to {second}, or back. Calls made through strings or events are not seen."
    title = f"{first} reaches {second}"
    if way.is_reversed:
        title = f"{first} {'is not seen to' if way.hidden else 'does not'} reach {second}, but {second} reaches it"
    doubt = "; one marked `may` rests on a name alone" if any(step.is_possible for step in way.steps) else ""
    return "\n  ".join([f"{title} in {count(len(way.steps), 'step')}{doubt}:", *map(step_row, way.steps)])


def _cheapest(graph: Graph, starts: list[Symbol], ends: list[Symbol], most: int) -> Way:
    """The search runs backwards, since that is the direction in which dispatch and construction are known."""
    wanted = {part.id for start in starts for part in with_members(graph, start)}
    through_tests = any(is_test(symbol.path) for symbol in (*starts, *ends))
    waiting: list[tuple[int, str, Step | None]] = sorted(
        {(0, part.id, None) for end in ends for part in with_members(graph, end)}
    )
    costs: dict[str, int] = {}
    taken: dict[str, Step | None] = {}
    while waiting and len(taken) < most:
        cost, current, step = heapq.heappop(waiting)
        if step is not None and current in wanted:
            steps = [step]
            while further := taken[steps[-1].target]:
                steps.append(further)
            return Way(steps)
        if current in taken:
            continue
        taken[current] = step
        symbol = by_id(graph, current)
        for back in steps_to(graph, symbol) if symbol and (symbol.kind != SymbolKind.FILE or step is None) else ():
            total = cost + (POSSIBLE_COST if back.is_possible else CALL_COST if back.how == CALLS else USE_COST)
            if (through_tests or not is_test(back.path)) and total < costs.get(back.id, total + 1):
                costs[back.id] = total
                heapq.heappush(waiting, (total, back.id, back))
    hidden = hidden_uses(graph, taken)
    return Way([], is_complete=not waiting and not hidden, hidden=hidden)
