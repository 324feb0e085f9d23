"""What a change can break: the dependents by distance, and the tests that reach it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import Edited, Route, Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.dependents import IMPORTS, Step, bound_to, steps_to, with_members
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.leftovers import leftovers
from graphkeep.query.relations.route_reach import RouteReach
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

TEST_HELPERS = tuple(ending for entry in languages.TABLE for ending in entry.test_helpers)
# Past this many sites, nearly everything depends on the change, and the rest would only take time.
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
    starts = _starting_points(graph, changed)
    steps = list(leftovers(graph, [symbol for symbol, how in changed if how == ChangeKind.REMOVED]))
    steps += [step for symbol in starts.values() for step in steps_to(graph, symbol)]
    routes = RouteReach(graph)
    found, is_complete = _spread(graph, steps, list(starts), most, routes)
    for step in _bound_steps(graph, changed, starts):
        if step.id not in found or found[step.id].distance > 1:
            found[step.id] = Dependent(step, 1)
    ordered = _nearest_first(list(found.values()))
    followed = [step.id for step, _ in ordered if _is_followed(step)]
    production, tests = _apart_from_tests(graph, ordered)
    return Impact(changed, production, tests, is_complete, routes.reached, hidden_uses(graph, {*starts, *followed}))


def _starting_points(graph: Graph, changed: list[Edited]) -> dict[SymbolId, Symbol]:
    return {
        part.id: part
        for symbol, how in changed
        if how != ChangeKind.REMOVED
        for part in ([symbol] if how else with_members(graph, symbol))
    }


def _bound_steps(graph: Graph, changed: list[Edited], starts: dict[SymbolId, Symbol]) -> Iterator[Step]:
    """To the overrides and importers of what may have another name or signature now."""
    kept_shape = {symbol.id for symbol, how in changed if how in (ChangeKind.BODY, ChangeKind.ADDED)}
    for symbol in starts.values():
        if symbol.id not in kept_shape:
            yield from (step for step in bound_to(graph, symbol) if step.id not in starts)


def _nearest_first(found: list[Dependent]) -> list[Dependent]:
    # An import says nothing new about a file that also uses what it imports.
    using = {step.path for step, distance in found if distance == 1 and step.how != IMPORTS}
    return sorted(
        (d for d in found if d.step.how != IMPORTS or d.step.path not in using),
        key=lambda d: (d.distance, d.step.is_possible, d.step.path, d.step.line),
    )


def _apart_from_tests(graph: Graph, dependents: list[Dependent]) -> tuple[list[Dependent], list[Dependent]]:
    production, tests = list[Dependent](), list[Dependent]()
    for dependent in dependents:
        step = dependent.step
        is_a_test = is_test(step.path) or ((own := by_id(graph, step.id)) and own.in_test)
        (tests if is_a_test else production).append(dependent)
    return production, tests


def _is_followed(step: Step) -> bool:
    return not step.is_possible and step.id != step.path


def _spread(
    graph: Graph, steps: list[Step], changed: list[SymbolId], most: int, routes: RouteReach
) -> tuple[dict[SymbolId, Dependent], bool]:
    """A dependent that only a name suggests is listed, and its own dependents are not."""
    found: dict[SymbolId, Dependent] = {}
    distance, is_complete, starts = 1, True, set(changed)
    steps = routes.without_requests(steps) + routes.from_changed(changed)
    while steps:
        onward = []
        for step in steps:
            known = found.get(step.id)
            if step.id not in starts and (known is None or (known.step.is_possible and not step.is_possible)):
                found[step.id] = Dependent(step, distance)
                if _is_followed(step):
                    onward.append(step.id)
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
    """Files that surely reach the change come first, and of those the nearest. Shared helpers come last."""
    files: dict[str, list[Dependent]] = {}
    for dependent in sorted(tests, key=lambda test: (test.step.path.endswith(TEST_HELPERS), test.step.is_possible)):
        files.setdefault(dependent.step.path, []).append(dependent)
    return files
