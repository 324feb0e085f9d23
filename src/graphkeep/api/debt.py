"""`check` and `cypher`."""

import os
from typing import TYPE_CHECKING

from graphkeep.api.access import Access
from graphkeep.api.engine import chosen_engine
from graphkeep.core.files import prefix_from
from graphkeep.debt.check import answer_query
from graphkeep.debt.findings import PLACEHOLDER
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.policy import Rule
from graphkeep.debt.priorities import priorities
from graphkeep.debt.report import at_least
from graphkeep.debt.review import review
from graphkeep.results.debt import CheckResult, CypherResult, RuleRecord
from graphkeep.workspace.workspace import Workspace, open_workspace
from graphkeep.worktree.git import top_folder

if TYPE_CHECKING:
    from graphkeep.debt.board import Board


def check_result(
    access: Access, since: str | None, *, staged: bool, fail_on: str | None, engine: str | None, persist: bool
) -> CheckResult:
    workspace = _caught_up(access)
    # Under pre-commit, what is new since HEAD is what is being committed.
    staged = staged or (since == "HEAD" and os.environ.get("PRE_COMMIT") == "1")
    with chosen_engine(access, workspace, engine, persist=persist) as server:
        found = review(workspace, since, access.denial(), access.progress, server, staged=staged)
    findings = careful(found.findings, access.root) if access.readers else found.findings
    result = CheckResult(
        findings=tuple(findings),
        failing=tuple(at_least(findings, fail_on or "never")),
        rules=tuple(_described(found.rules[name]) for name in dict.fromkeys(finding.rule for finding in findings)),
        prefix=prefix_from(top_folder(access.root), access.root),
    )
    if found.notes:
        result = result._replace(notes=tuple(found.notes))
    if found.mistakes:
        # They may have left no code to build a graph from.
        return result._replace(mistakes=tuple(found.mistakes), gaps=tuple(workspace.listing.gaps))
    # All that a change adds is to be fixed.
    old = () if since or staged else findings
    return access.answer(lambda graph: result._replace(priorities=priorities(graph, old)), workspace)._replace(stale=())


def cypher_result(
    access: Access, query: str, *, limit: int, timeout: float, engine: str | None, persist: bool, across: bool
) -> CypherResult:
    workspace = _caught_up(access)
    with chosen_engine(access, workspace, engine, persist=persist, across=across) as server:
        found = answer_query(workspace, query, limit, timeout, access.denial(), access.progress, server, across=across)
    return CypherResult(
        columns=tuple(found.columns),
        rows=tuple(map(tuple, found.rows)),
        truncated=found.is_cut,
        gaps=tuple(workspace.listing.gaps),
    )


def board_result(access: Access) -> "Board":
    """The findings and sessions as the page marks them."""
    from graphkeep.debt.board import board

    workspace = open_workspace(access.root)
    with chosen_engine(access, workspace, None) as server:
        return board(workspace, access.denial(), access.progress, server)


def _caught_up(access: Access) -> Workspace:
    """The rules refresh the graph in this process, and a caller with a deadline cannot wait for a first build."""
    workspace = open_workspace(access.root)
    if access.patience:
        access.read(workspace, lambda graph: None)
    return workspace


def _described(rule: Rule) -> RuleRecord:
    # Advice that starts with a column is worded by the query, and each finding has its own.
    general = (
        PLACEHOLDER.sub("", rule.advice, 1).strip()
        if PLACEHOLDER.match(rule.advice) and rule.is_builtin
        else rule.advice
    )
    advice = PLACEHOLDER.sub(lambda name: "the other code" if name[1] == "related" else f"<{name[1]}>", general)
    description = rule.description or f"What the query in {rule.origin} finds."
    return RuleRecord(name=rule.name, severity=rule.severity, description=description, advice=advice)
