"""The tools about debt."""

from graphkeep.debt import report
from graphkeep.debt.check import answer_query, findings, findings_since
from graphkeep.store.graph import Graph
from graphkeep.workspace.commits import branch_point
from graphkeep.workspace.workspace import Workspace

FINDINGS_CHARS = 8000
MAX_ROWS = 200


def debt(workspace: Workspace, graph: Graph, about: str = "", since: str = "") -> str:
    found = findings_since(workspace, branch_point(workspace.root, since)) if since else findings(workspace)
    wanted = about.strip().removeprefix(f"{workspace.root}/").removeprefix("./")
    found = [
        finding
        for finding in report.visible(found, graph.is_hidden)
        if wanted == finding.rule or any(wanted in name for name in (finding.subject, *finding.related))
    ]
    texts = [report.finding_text(finding) for finding in report.sample(found, len(found))]
    return f"{report.tally(finding.rule for finding in found)}\n{report.within(texts, FINDINGS_CHARS)}".strip()


def cypher(workspace: Workspace, graph: Graph, query: str) -> str:
    return report.result_text(answer_query(workspace, query, MAX_ROWS, is_hidden=graph.is_hidden))
