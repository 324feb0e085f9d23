"""What a change can break: the dependents by distance, and the tests that reach it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import PART_KINDS, ChangeKind, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import WRITTEN, Edge, Edited, Route, Symbol
from graphkeep.query.impact.doubts import standing_for
from graphkeep.query.impact.spellings import (
    defining_symbols,
    spellings_of,
    spellings_of_members,
    steps_to_name,
    steps_to_symbol,
)
from graphkeep.query.impact.spread import Spread
from graphkeep.query.impact.suite import is_test_code
from graphkeep.query.impact.tiers import Tier, ranked_tests, tier_of
from graphkeep.query.lookup import by_id, enclosing
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.search import unread_files
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.names.unlinked import Line
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.dependents import (
    CALLS,
    OVERRIDES,
    READS,
    SETS,
    USES,
    Dependent,
    Step,
    bound_to,
    nearest_first,
    steps_to,
    user_at,
    with_members,
    without_vague,
)
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.relations.leftovers import leftovers
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# Past this many sites, nearly everything depends on the change, and the rest would only take time.
MAX_SITES = 100_000


class CrossRepositoryImpact(NamedTuple):
    """The part of an impact that lies in the other repositories of a server."""

    dependents: dict[str, list[Dependent]]  # by repository
    synced: dict[str, str]  # of all the others, when each last was
    unlinked: list[str]  # changed files in a language whose packages are not followed there
    is_published: bool  # the repository has a package that others could use


class Impact(NamedTuple):
    changed: list[Edited]
    dependents: list[Dependent]  # in production code, nearest first
    tests: list[Dependent]  # by tier, nearest first
    is_complete: bool
    routes: list[Route]
    hidden: int  # uses of it or of a dependent in files that are left out
    across: CrossRepositoryImpact | None = None
    spellings: tuple[Spelled, ...] = ()  # of the changed symbols' names, where no edge accounts for them
    vague: int = 0  # uses on unknown values of the plain names of a type's fields, which are not listed
    later_lines: Mapping[str, list[int]] = {}  # of a template, which is one dependent: all that use what has changed
    name: Spelled | None = None  # what was asked about, if that is no symbol
    helpers: tuple[Dependent, ...] = ()  # the direct dependents in test code that are no tests
    untested: tuple[str, ...] = ()  # the files with a change for which no test is listed
    is_entered: bool = False  # a framework may run what has changed
    is_open: bool = False  # a test may reach it unseen, through a route or a framework

    @property
    def is_tested(self) -> bool:
        """By more than imports."""
        return any(tier_of(test.step) != Tier.IMPORTS for test in self.tests)


class Start(NamedTuple):
    changes: list[list[SymbolId]]  # the symbols of each
    symbols: list[SymbolId]  # those that are still there
    bound: list[Step]  # listed, and not followed
    doubtful: list[Step]  # followed for tests, and not listed


def impact_of(graph: Graph, symbol: Symbol, most: int = MAX_SITES, *, with_places: bool = True) -> Impact:
    return impact(graph, [Edited(symbol, ChangeKind.NONE)], most, with_places=with_places)


def impact(
    graph: Graph, changed: list[Edited], most: int = MAX_SITES, *, with_places: bool = True, lost: Sequence[Edge] = ()
) -> Impact:
    """`lost` are the edges that the change has ended, though their sites are still there."""
    causes = _causes(changed)
    parts = {edited: _parts(graph, edited) for edited in causes}
    starts = {part.id: part for (_, how), own in parts.items() if how != ChangeKind.REMOVED for part in own}
    asked = {symbol.id for symbol, how in changed if how not in (ChangeKind.ADDED, ChangeKind.BODY)}
    removed = [symbol for symbol, how in changed if how == ChangeKind.REMOVED and symbol.kind not in PART_KINDS]
    steps = [*leftovers(graph, removed), *(_lost_step(graph, edge) for edge in lost)]
    steps += _through_documents(graph, changed)
    vague = 0
    for symbol in starts.values():
        own = list(steps_to(graph, symbol))
        kept = own if symbol.id in asked else list(without_vague(symbol, own))
        steps += kept
        vague += len(own) - len(kept)
    bound = list(_bound_steps(graph, changed, starts))
    fields = [edited for edited in changed if edited.how and edited.symbol.kind == SymbolKind.FIELD]
    owners = {edited: owner for edited in fields if (owner := by_id(graph, enclosing(edited.symbol.id)))}
    steps += [step for edited, owner in owners.items() for step in _constructions(graph, edited, owner)]
    # A library may read a field through its type, as an ORM does a column.
    doubtful = [standing_for(owner, edited.symbol) for edited, owner in owners.items()]
    start = Start(_changes(parts, lost), list(starts), bound, doubtful)
    if not with_places:
        return _followed(graph, steps, start, most)._replace(changed=changed, vague=vague)
    listed: dict[SymbolId, set[Line]] = defaultdict(set)
    for step in [*steps, *bound]:
        listed[step.target].add((step.path, step.line))
    spellings = spellings_of(graph, causes, listed, is_thorough=False)
    steps += [step for symbol, found in spellings.items() for step in steps_to_symbol(graph, symbol, found)]
    found = _followed(graph, steps, start, most)
    if not found.dependents or not found.is_tested:
        spellings = spellings_of(graph, causes, listed, is_thorough=True)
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
    found = _followed(graph, steps, Start([], [field.id for field in fields], [], []), most)
    return found._replace(name=name if found.is_tested else name._replace(unread=tuple(unread_files(graph, name.name))))


def tests_of(graph: Graph, symbols: list[Symbol], most: int) -> Impact:
    """Without a search of the text."""
    steps = [step for symbol in symbols for step in steps_to(graph, symbol)]
    keys = [symbol.id for symbol in symbols]
    return _followed(graph, steps, Start([keys], keys, [], []), most)


def _followed(graph: Graph, steps: list[Step], start: Start, most: int) -> Impact:
    spread = Spread(graph, start.symbols, most)
    spread.run(steps, [*start.doubtful, *_test_doubles(graph, start.bound)])
    found = spread.dependents
    for step in start.bound:
        if step.id not in found or found[step.id].distance > 1:
            found[step.id] = Dependent(step, 1)
    tests, untested = ranked_tests(graph, spread, start.changes)
    production, helpers = _apart_from_tests(spread, nearest_first(list(found.values()), uses_within=1))
    return Impact(
        [],
        production,
        tests,
        spread.is_complete,
        spread.routes,
        hidden_uses(graph, spread.followed),
        later_lines=_lines_in_templates(graph, steps),
        helpers=tuple(helpers),
        untested=tuple(untested),
        is_entered=not spread.entered.isdisjoint(start.symbols),
        is_open=spread.is_open,
    )


def _lost_step(graph: Graph, edge: Edge) -> Step:
    user = user_at(graph, Use(edge.source, edge.path, edge.line, edge.column, edge.confidence))
    how = CALLS if edge.kind == EdgeKind.CALLS else USES
    action = "" if edge.carrier or how == CALLS else SETS if edge.receiver == WRITTEN else READS
    return Step(user, edge.path, edge.line, how, edge.target, edge.confidence, action=action, carrier=edge.carrier)


def _through_documents(graph: Graph, changed: list[Edited]) -> Iterator[Step]:
    """A query may read or write any column of its model, and whoever renders a template renders its blocks."""
    for symbol, how in changed:
        is_column = symbol.kind == SymbolKind.COLUMN
        if how and (is_column or symbol.kind == SymbolKind.BLOCK):
            owner = by_id(graph, enclosing(symbol.id) if is_column else SymbolId(symbol.path))
            for step in steps_to(graph, owner) if owner else ():
                confidence = Confidence.GUESS if is_column else step.confidence
                yield step._replace(target=symbol.id, via=step.target, confidence=confidence)


def _test_doubles(graph: Graph, bound: list[Step]) -> Iterator[Step]:
    """The tests that use a class of their own notice when its method no longer fits the one that it overrides."""
    for step in bound:
        if step.how == OVERRIDES and is_test(step.path) and (owner := by_id(graph, enclosing(step.id))):
            yield step._replace(id=owner.id)


def _lines_in_templates(graph: Graph, steps: list[Step]) -> dict[str, list[int]]:
    lines: dict[str, set[int]] = defaultdict(set)
    for step in steps:
        if step.id == step.path:
            lines[step.path].add(step.line)
    return {path: sorted(own) for path, own in lines.items() if len(own) > 1 and is_template_at(graph, path)}


def _causes(changed: list[Edited]) -> list[Edited]:
    """A field's lines are also its type's, and a file's imports change with its code. Those are no changes apart."""
    explained = {enclosing(symbol.id) for symbol, how in changed if how and symbol.kind == SymbolKind.FIELD}
    explained |= {SymbolId(symbol.path) for symbol, how in changed if how and symbol.kind != SymbolKind.FILE}
    return [edited for edited in changed if edited.how != ChangeKind.BODY or edited.symbol.id not in explained]


def _parts(graph: Graph, edited: Edited) -> list[Symbol]:
    return [edited.symbol] if edited.how else with_members(graph, edited.symbol)


def _changes(parts: dict[Edited, list[Symbol]], lost: Sequence[Edge]) -> list[list[SymbolId]]:
    """Each is to have tests. New code breaks nothing until it is used, so any test of its file will do."""
    by_file: dict[str, list[SymbolId]] = defaultdict(list)
    for (symbol, _), own in parts.items():
        by_file[symbol.path] += [part.id for part in own]
    # The requests that have lost their route test the code that declares or mounts routes.
    handlers = [edge.target for edge in lost if edge.carrier]
    return [
        (by_file[symbol.path] if how == ChangeKind.ADDED else [part.id for part in own])
        + (handlers if symbol.kind in (SymbolKind.FILE, SymbolKind.VARIABLE) else [])
        for (symbol, how), own in parts.items()
        if own
    ]


def _constructions(graph: Graph, field: Edited, owner: Symbol) -> Iterator[Step]:
    """Those who make an object must give it a field that has no value of its own, and none that is gone."""
    if field.how != ChangeKind.BODY and "=" not in field.symbol.signature:
        made = (step for step in steps_to(graph, owner) if step.how == CALLS and not step.carrier)
        yield from (step._replace(target=field.symbol.id, via=owner.id) for step in made)


def _bound_steps(graph: Graph, changed: list[Edited], starts: dict[SymbolId, Symbol]) -> Iterator[Step]:
    """To the overrides and importers of what may have another name or signature now."""
    kept_shape = {symbol.id for symbol, how in changed if how in (ChangeKind.BODY, ChangeKind.ADDED)}
    for symbol in starts.values():
        if symbol.id not in kept_shape:
            yield from (step for step in bound_to(graph, symbol) if step.id not in starts)


def _apart_from_tests(spread: Spread, dependents: list[Dependent]) -> tuple[list[Dependent], list[Dependent]]:
    """Production code, and the tests' helpers that use the change themselves."""
    production, helpers = list[Dependent](), list[Dependent]()
    for dependent in dependents:
        step = dependent.step
        own = spread.symbol(step.id)
        if not (is_test_code(own) if own else is_test(step.path)):
            production.append(dependent)
        elif dependent.distance == 1 and not (own and spread.suite.is_test(own)) and spread.doubts.is_plausible(step):
            helpers.append(dependent)
    return production, helpers
