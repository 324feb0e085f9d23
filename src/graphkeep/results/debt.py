"""The results of `check`, `gate`, `history` and `cypher`."""

from graphkeep.core.model import Finding
from graphkeep.results.record import CommandResult, Record, extra


class RuleRecord(Record):
    name: str
    severity: str
    description: str
    advice: str  # with a stand-in for each value that a finding fills in


class CheckResult(CommandResult):
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()  # what could not be judged
    mistakes: tuple[str, ...] = ()  # settings that can find nothing
    failing: tuple[Finding, ...] = extra(default=())  # those at or above `fail_on`
    rules: tuple[RuleRecord, ...] = extra(default=())  # those that have findings
    prefix: str = extra(default="")  # leads from the top of the checkout to the root
