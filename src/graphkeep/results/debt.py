"""The results of `check`, `gate`, `history` and `cypher`."""

from typing import Any, Generic, TypeVar

from graphkeep.core.model import Finding
from graphkeep.results.record import CommandResult, Record, extra

Item = TypeVar("Item")


class RuleRecord(Record):
    name: str
    severity: str
    description: str
    advice: str  # with a stand-in for each value that a finding fills in


class Priority(Record):
    finding: Finding
    lines: int  # that a fix would take out, or 0
    commits: int  # of the latest, those that changed its files


class CheckResult(CommandResult):
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()  # what could not be judged
    mistakes: tuple[str, ...] = ()  # settings that can find nothing
    failing: tuple[Finding, ...] = extra(default=())  # those at or above `fail_on`
    priorities: tuple[Priority, ...] = extra(default=())  # of many findings, those most worth fixing
    rules: tuple[RuleRecord, ...] = extra(default=())  # those that have findings
    prefix: str = extra(default="")  # leads from the top of the checkout to the root


class GateResult(CommandResult):
    findings: tuple[Finding, ...]


class Dependency(Record):
    from_: str
    to: str


class Changes(Record, Generic[Item]):
    added: tuple[Item, ...]
    changed: tuple[Item, ...] = ()  # only files have any
    removed: tuple[Item, ...]


class SessionEntry(Record):
    session: str
    agent: str
    root: str
    started: str
    active: str
    files: Changes[str]
    dependencies: Changes[Dependency]
    findings: Changes[Finding]


class HistoryResult(CommandResult):
    sessions: tuple[SessionEntry, ...]


class CypherResult(CommandResult):
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
    truncated: bool
