"""Which findings a reader gets."""

import re
from collections.abc import Callable, Iterable

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.model import Finding
from graphkeep.render.debt.findings import finding_line as finding_line
from graphkeep.render.debt.findings import finding_texts as finding_texts
from graphkeep.render.debt.findings import sample as sample
from graphkeep.render.debt.findings import tally as tally
from graphkeep.render.debt.findings import within as within

PATH_IN_TEXT = re.compile(r"(?<![^\s(])[^\s,:]+\.\w+")


def at_least(findings: Iterable[Finding], severity: str) -> list[Finding]:
    """None are at least a severity that does not exist, such as `never`."""
    wanted = SEVERITIES[SEVERITIES.index(severity) :] if severity in SEVERITIES else ()
    return [finding for finding in findings if finding.severity in wanted]


def visible(findings: Iterable[Finding], is_hidden: Callable[[str], bool] | None) -> list[Finding]:
    """Without those that would tell of a file which the reader may not see."""
    if is_hidden is None:
        return list(findings)
    return [finding._replace(quoted_from=()) for finding in findings if not _tells_of(finding, is_hidden)]


def _tells_of(finding: Finding, is_hidden: Callable[[str], bool]) -> bool:
    return any(map(is_hidden, _paths_in(finding))) or any(all(map(is_hidden, paths)) for paths in finding.quoted_from)


def _paths_in(finding: Finding) -> set[str]:
    """A message can name more than its ids do, such as the files that a cycle's imports lead to."""
    worded = PATH_IN_TEXT.findall(f"{finding.message} {finding.advice}")
    return {path_of(SymbolId(name)) for name in (finding.path, *finding.related, *worded)}


def concerning(findings: Iterable[Finding], wanted: str) -> list[Finding]:
    """Those of that rule, or with that text in an id."""
    return [f for f in findings if wanted == f.rule or any(wanted in name for name in (f.subject, *f.related))]
