"""What a change can break: the dependents by distance, and the tests that reach it."""

from collections.abc import Iterable
from typing import NamedTuple

from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import Edited, Route, Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.dependents import IMPORTS, Step, bound_to, steps_to, with_members
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.leftovers import leftovers
from graphkeep.query.relations.route_reach import RouteReach
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

# Past this many sites, nearly everything depends on the change, and the rest would only take time.
TEST_HELPERS = ("/__init__.py", "conftest.py")
MAX_SITES = 100_000


class Dependent(NamedTuple):
    step: Step
    distance: int


class CrossRepositoryImpact(NamedTuple):
    """The part of an impact that lies in the other repositories of a server."""

    dependents: dict[str, list[Dependent]]  # by repository
    synced: dict[str, str]  # of all the others, when each last was
    unlinked: list[str]  # changed files in a language whose packages are not followed there
    is_published: bool  # the repository has a package that others could use


class Impact(NamedTuple):
    changed: list[Edited]
    dependents: list[Dependent]  # in production code, nearest first
    tests: list[Dependent]
    is_complete: bool
    routes: list[Route]
    hidden: int  # uses of it or of a dependent in files that are left out
    across: CrossRepositoryImpact | None = None


def impact_of(graph: Graph, symbol: Symbol, most: int = MAX_SITES) -> Impact:
    return impact(graph, [Edited(symbol, ChangeKind.NONE)], most)


def impact(graph: Graph, changed: list[Edited], most: int = MAX_SITES) -> Impact:
    starts = {
        part.id: part
        for symbol, how in changed
        if how != ChangeKind.REMOVED
        for part in ([symbol] if how else with_members(graph, symbol))
    }
    steps = list(leftovers(graph, [symbol for symbol, how in changed if how == ChangeKind.REMOVED]))
    kept_shape = {symbol.id for symbol, how in changed if how in (ChangeKind.BODY, ChangeKind.ADDED)}
    steps += [step for symbol in starts.values() for step in steps_to(graph, symbol)]
    routes = RouteReach(graph)
    found, is_complete = _spread(graph, steps, list(starts), most, routes)
    for symbol in starts.values():
        for step in () if symbol.id in kept_shape else bound_to(graph, symbol):
            if step.id not in starts and (step.id not in found or found[step.id].distance > 1):
                found[step.id] = Dependent(step, 1)
    # An import says nothing new about a file that also uses what it imports.
    using = {step.path for step, distance in found.values() if distance == 1 and step.how != IMPORTS}
    ordered = sorted(
        (d for d in found.values() if d.step.how != IMPORTS or d.step.path not in using),
        key=lambda d: (d.distance, d.step.is_possible, d.step.path, d.step.line),
    )
    tests = {step.id for step, _ in ordered if is_test(step.path) or ((own := by_id(graph, step.id)) and own.in_test)}
    followed = [step.id for step, _ in ordered if not step.is_possible and step.id != step.path]
    return Impact(
        changed,
        [dependent for dependent in ordered if dependent.step.id not in tests],
        [dependent for dependent in ordered if dependent.step.id in tests],
        is_complete,
        routes.reached,
        hidden_uses(graph, {*starts, *followed}),
    )


def _spread(
    graph: Graph, steps: list[Step], changed: list[str], most: int, routes: RouteReach
) -> tuple[dict[str, Dependent], bool]:
    """A dependent that only a name suggests is listed, and its own dependents are not."""
    found: dict[str, Dependent] = {}
    distance, is_complete, starts = 1, True, set(changed)
    steps = routes.without_requests(steps) + routes.from_changed(changed)
    while steps:
        onward = []
        for step in steps:
            known = found.get(step.id)
            if step.id not in starts and (known is None or (known.step.is_possible and not step.is_possible)):
                found[step.id] = Dependent(step, distance)
                onward += [] if step.is_possible or step.id == step.path else [step.id]
        most -= len(steps)
        further: list[Step] = []
        for user in onward:
            if len(further) >= most:
                is_complete = False
                break
            further += steps_to(graph, symbol) if (symbol := by_id(graph, user)) else ()
        steps, distance = routes.without_requests(further) + routes.from_steps(steps), distance + 1
    return found, is_complete


def by_file(tests: Iterable[Dependent]) -> dict[str, list[Dependent]]:
    """Files that surely reach the change come first, and of those the nearest. Python's shared helpers come last."""
    files: dict[str, list[Dependent]] = {}
    for dependent in sorted(tests, key=lambda test: (test.step.path.endswith(TEST_HELPERS), test.step.is_possible)):
        files.setdefault(dependent.step.path, []).append(dependent)
    return files
