"""The results of `path` and `impact`."""

from typing import TYPE_CHECKING

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import ChangeKind, Confidence
from graphkeep.query.impact.tiers import Tier
from graphkeep.query.relations.dependents import Step
from graphkeep.results.places import PlacesResult
from graphkeep.results.record import CommandResult, Record, extra
from graphkeep.results.symbols import RouteRecord, SymbolRecord

if TYPE_CHECKING:
    from graphkeep.query.impact.impact import Impact


class PathResult(CommandResult):
    steps: tuple[Step, ...]
    reversed: bool  # it runs from the second symbol to the first
    complete: bool  # without steps: the search saw everything
    hidden: int = extra(default=0)  # uses that the search could not follow, since their files are left out
    start: str = extra(default="")  # as it was given
    end: str = extra(default="")


class ChangedSymbol(SymbolRecord):
    how: ChangeKind


class DependentRecord(Record):
    id: SymbolId
    path: str
    line: int
    how: str
    target: SymbolId
    confidence: Confidence
    via: SymbolId
    action: str
    carrier: str
    distance: int


class ReachingTest(DependentRecord):
    tier: Tier


class _InRepository(Record):
    repository: str


class ForeignDependent(DependentRecord, _InRepository):
    """In another repository of the server."""


class SyncedRepository(Record):
    name: str
    synced: str


class ImpactResult(PlacesResult):
    changed: tuple[ChangedSymbol, ...]
    dependents: tuple[DependentRecord, ...]
    routes: tuple[RouteRecord, ...]
    tests: tuple[ReachingTest, ...]
    helpers: tuple[DependentRecord, ...]  # test code that uses it and is no test
    complete: bool
    commands: tuple[str, ...] = ()  # for a shell, if they were asked for
    without_command: tuple[str, ...] = ()  # the listed test files whose runner is not known
    across: tuple[ForeignDependent, ...] = ()
    repositories: tuple[SyncedRepository, ...] = ()
    impacts: "tuple[Impact, ...]" = extra(default=())  # one for each namesake, or one for a diff
