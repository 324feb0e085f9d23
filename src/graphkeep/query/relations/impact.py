"""What a change can break: the dependents by distance, and the tests that reach it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import Edited, Route, Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.search import unread_files
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.names.unlinked import Line
from graphkeep.query.relations.dependents import IMPORTS, Step, bound_to, steps_to, with_members, without_vague
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.leftovers import leftovers
from graphkeep.query.relations.route_reach import RouteReach
from graphkeep.query.relations.spellings import (
    defining_symbols,
    spellings_of,
    spellings_of_members,
    steps_to_name,
    steps_to_symbol,
)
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
    spellings: tuple[Spelled, ...] = ()  # of the changed symbols' names, where no edge accounts for them
    vague: int = 0  # uses on unknown values of the plain names of a type's fields, which are not listed
    later_lines: Mapping[str, list[int]] = {}  # of a template, which is one dependent: all that use what has changed
    name: Spelled | None = None  # what was asked about, if that is no symbol


def impact_of(graph: Graph, symbol: Symbol, most: int = MAX_SITES, *, with_places: bool = True) -> Impact:
    return impact(graph, [Edited(symbol, ChangeKind.NONE)], most, with_places=with_places)


def impact(graph: Graph, changed: list[Edited], most: int = MAX_SITES, *, with_places: bool = True) -> Impact:
    starts = _starting_points(graph, changed)
    asked = {symbol.id for symbol, how in changed if how not in (ChangeKind.ADDED, ChangeKind.BODY)}
    steps = list(leftovers(graph, [symbol for symbol, how in changed if how == ChangeKind.REMOVED]))
    vague = 0
    for symbol in starts.values():
        own = list(steps_to(graph, symbol))
        kept = own if symbol.id in asked else list(without_vague(symbol, own))
        steps += kept
        vague += len(own) - len(kept)
    bound = list(_bound_steps(graph, changed, starts))
    if not with_places:
        return _followed(graph, steps, bound, list(starts), most)._replace(changed=changed, vague=vague)
    listed: dict[SymbolId, set[Line]] = defaultdict(set)
    for step in [*steps, *bound]:
        listed[step.target].add((step.path, step.line))
    spellings = spellings_of(graph, changed, listed, is_thorough=False)
    steps += [step for symbol, found in spellings.items() for step in steps_to_symbol(graph, symbol, found)]
    found = _followed(graph, steps, bound, list(starts), most)
    if not found.dependents or not found.tests:
        spellings = spellings_of(graph, changed, listed, is_thorough=True)
    if not found.dependents:
        members = [member for member in starts.values() if member not in spellings and member.id not in asked]
        spellings |= spellings_of_members(graph, members, listed)
    shown = {(step.path, step.line) for step, _ in found.dependents}
    apart = [
        own._replace(places=[p for p in own.places if (p.path, p.line) not in shown]) for own in spellings.values()
    ]
    return found._replace(changed=changed, spellings=tuple(apart), vague=vague)


def impact_of_name(graph: Graph, name: Spelled, most: int = MAX_SITES) -> Impact:
    """It goes on from the code that uses the name, and from the fields that stand for it."""
    fields = defining_symbols(name)
    steps = steps_to_name(graph, name)
    steps += [step for field in fields for step in without_vague(field, steps_to(graph, field))]
    found = _followed(graph, steps, [], [field.id for field in fields], most)
    return found._replace(name=name if found.tests else name._replace(unread=tuple(unread_files(graph, name.name))))


def tests_of(graph: Graph, symbols: list[Symbol], most: int) -> list[Dependent]:
    """Those that edges lead from."""
    steps = [step for symbol in symbols for step in steps_to(graph, symbol)]
    return _followed(graph, steps, [], [symbol.id for symbol in symbols], most).tests


def _followed(graph: Graph, steps: list[Step], bound: list[Step], starts: list[SymbolId], most: int) -> Impact:
    routes = RouteReach(graph)
    found, is_complete = _spread(graph, steps, starts, most, routes)
    for step in bound:
        if step.id not in found or found[step.id].distance > 1:
            found[step.id] = Dependent(step, 1)
    ordered = _nearest_first(list(found.values()))
    followed = [step.id for step, _ in ordered if _is_followed(graph, step)]
    production, tests = _apart_from_tests(graph, ordered)
    hidden, lines = hidden_uses(graph, {*starts, *followed}), _lines_in_templates(graph, steps)
    return Impact([], production, tests, is_complete, routes.reached, hidden, later_lines=lines)


def _lines_in_templates(graph: Graph, steps: list[Step]) -> dict[str, list[int]]:
    lines: dict[str, set[int]] = defaultdict(set)
    for step in steps:
        if step.id == step.path:
            lines[step.path].add(step.line)
    return {path: sorted(own) for path, own in lines.items() if len(own) > 1 and is_template_at(graph, path)}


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


def _is_followed(graph: Graph, step: Step) -> bool:
    """The top of a file runs for whoever renders it, if it is a template. Its importers are not followed."""
    if step.is_possible:
        return False
    return step.id != step.path or (step.how != IMPORTS and is_template_at(graph, step.path))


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
                if _is_followed(graph, step):
                    onward.append(step.id)
        most -= len(steps)
        further: list[Step] = []
        for user in onward:
            if len(further) >= most:
                is_complete = False
                break
            further += without_vague(symbol, steps_to(graph, symbol)) if (symbol := by_id(graph, user)) else ()
        steps, distance = routes.without_requests(further) + routes.from_steps(steps), distance + 1
    return found, is_complete


def by_file(tests: Iterable[Dependent]) -> dict[str, list[Dependent]]:
    """Files that surely reach the change come first, and of those the nearest. Shared helpers come last."""
    files: dict[str, list[Dependent]] = {}
    for dependent in sorted(tests, key=lambda test: (test.step.path.endswith(TEST_HELPERS), test.step.is_possible)):
        files.setdefault(dependent.step.path, []).append(dependent)
    return files
