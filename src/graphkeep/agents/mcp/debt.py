"""The tools about debt."""

from graphkeep.debt import report
from graphkeep.debt.check import answer_query
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.review import review
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

FINDINGS_CHARS = 8000
MAX_ROWS = 200


def debt(workspace: Workspace, graph: Graph, about: str = "", since: str = "") -> str:
    result = review(workspace, since or None, graph.is_hidden)
    wanted = about.strip().removeprefix(f"{workspace.root}/").removeprefix("./")
    found = [
        finding
        for finding in careful(result.findings, workspace.root)
        if wanted == finding.rule or any(wanted in name for name in (finding.subject, *finding.related))
    ]
    texts = [report.finding_text(finding) for finding in report.sample(found, len(found))]
    lines = [*result.mistakes, report.tally(finding.rule for finding in found), *result.notes]
    return "\n".join([*lines, report.within(texts, FINDINGS_CHARS)]).strip()


def cypher(workspace: Workspace, graph: Graph, query: str) -> str:
    return report.result_text(answer_query(workspace, query, MAX_ROWS, is_hidden=graph.is_hidden))
