"""Agent sessions as text."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from graphkeep.results.debt import Changes, HistoryResult

T = TypeVar("T")


def history_text(result: HistoryResult) -> str:
    lines = []
    for session in result.sessions:
        lines.append(f"{session.started[:16].replace('T', ' ')}  {session.agent} session {session.session}")
        lines += _rows(session.files, lambda path: f"file {path}")
        lines += _rows(session.dependencies, lambda pair: f"dependency {pair.from_} → {pair.to}")
        lines += _rows(session.findings, lambda finding: f"finding {finding.rule} {finding.subject}")
    return "\n".join(lines) or "No agent session has changed the code here yet."


def _rows(changes: Changes[T], worded: Callable[[T], str]) -> Iterator[str]:
    for sign, items in (("+", changes.added), ("~", changes.changed), ("-", changes.removed)):
        yield from (f"  {sign} {worded(item)}" for item in items)
