"""The findings that are most worth fixing: large ones, in code that people keep having to read and change."""

from collections import Counter
from collections.abc import Sequence

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.ids import SymbolId, is_file_id, path_of
from graphkeep.core.model import Finding
from graphkeep.results.debt import Priority
from graphkeep.store.graph import Graph

SHOWN = 10
# While other rules have findings left, so that the list shows the kinds of debt that there are.
MAX_OF_A_RULE = 4
# What an import or a manifest's line is taken to weigh.
USUAL_LINES = 20
# A commit with more files is a reformatting or an upgrade, and says nothing of one file.
MAX_COMMIT_FILES = 50
WHOLE_FILE_RULES = ("unreachable-file", "unreachable-package")
COPY_RULE = "duplicate-code"


def priorities(graph: Graph, findings: Sequence[Finding]) -> tuple[Priority, ...]:
    """None where the findings are few enough to read them all."""
    if len(findings) <= SHOWN:
        return ()
    parts = [_parts(finding) for finding in findings]
    touches = graph.commits.touches_of({path_of(part) for own in parts for part in own}) if graph.commits else {}
    commits = {path: {t.commit for t in own if t.size <= MAX_COMMIT_FILES} for path, own in touches.items()}
    weighed = [
        Priority(
            finding=finding,
            lines=_size(graph, finding, own),
            commits=len(set[int]().union(*(commits.get(path_of(part), ()) for part in own))),
        )
        for finding, own in zip(findings, parts, strict=True)
    ]
    weighed.sort(key=lambda item: -(item.lines or USUAL_LINES) * (1 + item.commits))
    weighed.sort(key=lambda item: -SEVERITIES.index(item.finding.severity))
    seen: Counter[str] = Counter()
    ranks = []
    for place, item in enumerate(weighed):
        seen[item.finding.rule] += 1
        ranks.append((item.finding.severity == SEVERITIES[0], seen[item.finding.rule] > MAX_OF_A_RULE, place))
    return tuple(weighed[place] for place in sorted(place for *_, place in sorted(ranks)[:SHOWN]))


def _parts(finding: Finding) -> list[SymbolId]:
    """The code that a fix would take out or merge."""
    if finding.rule == COPY_RULE:
        return [finding.subject, *finding.related]
    if finding.rule in WHOLE_FILE_RULES:
        return list(finding.related) or [finding.subject]
    return [SymbolId(finding.path) if is_file_id(finding.subject) else finding.subject]


def _size(graph: Graph, finding: Finding, parts: list[SymbolId]) -> int:
    """In lines, or 0 where the finding is about an import or a setting."""
    if finding.rule not in WHOLE_FILE_RULES and is_file_id(parts[0]):
        return 0
    sizes = [sum(symbol.end_line - symbol.line + 1 for symbol in graph.symbols_with_id(part)) for part in parts]
    # Of some copies one stays, and a body that was pasted is as long as its original.
    return min(sizes) * (len(sizes) - 1) if finding.rule == COPY_RULE else sum(sizes)
