"""Which of the other repositories' uses a change reaches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import NO_SYMBOL, SymbolId, is_file_id, parent_of
from graphkeep.core.kinds import MEMBER_KINDS, ChangeKind, Confidence, SymbolKind
from graphkeep.core.model import Progress, Symbol
from graphkeep.debt.check import present_facts
from graphkeep.neo4j.across.former import may_have_held
from graphkeep.neo4j.across.linking import Linked, linked
from graphkeep.neo4j.across.packages import is_followed
from graphkeep.neo4j.facts import snapshot_of
from graphkeep.neo4j.repository import Repository, stored_on
from graphkeep.query.impact.impact import CrossRepositoryImpact, Impact
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.dependents import CALLS, USES, Dependent, Step, nearest_first, with_members
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace


class Others(NamedTuple):
    synced: dict[str, str]  # when each of them last was
    uses: list[Linked]
    is_published: bool
    # Given deleted files, the uses of the packages that went with them.
    stranded_by: Callable[[set[str]], list[Linked]]


def others_on(server: Repository, workspace: Workspace, progress: Progress) -> Others:
    with present_facts(workspace, progress) as facts:
        server.publish(facts, snapshot := snapshot_of(facts))
        uses = list(linked(facts.project, server.uses_elsewhere(snapshot.published)))
    synced = {other.name: other.synced for other in stored_on(server.endpoint) if other.name != server.name}

    def stranded_by(paths: set[str]) -> list[Linked]:
        gone = {path for path in paths if path not in facts.project.paths}
        packages = server.unpublished_packages() if gone else []
        ours = [name for name in packages if any(may_have_held(facts.project, name, path) for path in gone)]
        return [Linked(other, use, {}) for other, use in server.uses_elsewhere(ours)] if ours else []

    return Others(synced, uses, bool(snapshot.published), stranded_by)


class _Sites:
    """The sites in other repositories, each by its surest step."""

    def __init__(self, others: Others) -> None:
        self.by_repository: dict[str, dict[tuple[str, int], Dependent]] = defaultdict(dict)
        self._uses_of: dict[SymbolId, list[Linked]] = defaultdict(list)
        for item in others.uses:
            for target in item.targets:
                self._uses_of[target].append(item)

    def add_linked(self, graph: Graph, symbol: Symbol, distance: int) -> None:
        for name, only_calls in _names_of(graph, symbol):
            via = NO_SYMBOL if name == symbol.id else name
            for item in self._uses_of.get(name, ()):
                if item.use.how == CALLS or not only_calls:
                    self._add(item, item.use.how, symbol.id, Confidence(item.targets[name]), via, distance)

    def add_possible(self, symbol: Symbol, named: Iterable[Linked]) -> None:
        for item in named:
            self._add(item, item.use.how, symbol.id, Confidence.GUESS, NO_SYMBOL, 1)
        if symbol.kind not in MEMBER_KINDS:
            return
        # A repository that has an object of the class may call the member where no import shows it.
        owner, listed = parent_of(symbol.id), set(self.by_repository)
        for item in () if is_file_id(owner) else self._uses_of.get(owner, ()):
            if item.repository not in listed:
                self._add(item, USES, symbol.id, Confidence.GUESS, owner, 1)

    def _add(
        self, item: Linked, how: str, target: SymbolId, confidence: Confidence, via: SymbolId, distance: int
    ) -> None:
        use, sites = item.use, self.by_repository[item.repository]
        step = Step(use.user, use.path, use.line, how, target, confidence, via)
        known = sites.get(place := (use.path, use.line))
        if known is None or (known.step.is_possible and not step.is_possible):
            sites[place] = Dependent(step, distance)


def cross_repository_impact(graph: Graph, found: Impact, others: Others) -> CrossRepositoryImpact:
    sites = _Sites(others)
    for symbol, distance in _affected(graph, found):
        sites.add_linked(graph, symbol, distance)
    uses = others.uses + others.stranded_by({symbol.path for symbol, how in found.changed if how == ChangeKind.REMOVED})
    for symbol, how in found.changed:
        sites.add_possible(symbol, _by_name(symbol, uses, is_removed=how == ChangeKind.REMOVED))
    unlinked = {symbol.path for symbol, _ in found.changed if not is_followed(symbol.path)}
    dependents = {name: nearest_first(list(own.values())) for name, own in sorted(sites.by_repository.items())}
    return CrossRepositoryImpact(dependents, others.synced, sorted(unlinked), others.is_published or bool(dependents))


def _by_name(symbol: Symbol, uses: list[Linked], *, is_removed: bool) -> Iterator[Linked]:
    """No edge leads to what was deleted, or through a value of unknown type."""
    if not is_removed and symbol.kind not in MEMBER_KINDS:
        return
    known = {(item.use.module, item.use.members) for item in uses if item.targets}
    module = languages.module_name(symbol.path)
    for item in uses:
        steps = item.use.members.split(".")
        is_named = symbol.name in (steps if is_removed else steps[-1:])
        is_direct = is_named and (symbol.name in steps[:2] or (module, symbol.name) in pairwise(steps))
        is_ours = (item.use.module, steps[0]) in known or (is_removed and is_direct)
        if is_named and is_ours and all(map(is_file_id, item.targets)):
            yield item


def _affected(graph: Graph, found: Impact) -> Iterator[tuple[Symbol, int]]:
    """Nearest first, each with the distance of a use of it."""
    for symbol, how in found.changed:
        if how != ChangeKind.REMOVED:
            yield from ((part, 1) for part in ([symbol] if how else with_members(graph, symbol)))
    for step, distance in found.dependents:
        if not step.is_possible and step.id != step.path and (user := by_id(graph, step.id)):
            yield user, distance + 1


def _names_of(graph: Graph, symbol: Symbol) -> Iterator[tuple[SymbolId, bool]]:
    """The targets by which a site reaches a symbol, and whether only a call does."""
    yield symbol.id, False
    if symbol.kind == SymbolKind.CONSTRUCTOR:
        yield parent_of(symbol.id), True
    elif symbol.kind in MEMBER_KINDS:
        yield from ((above, True) for above in graph.above(symbol.id))
