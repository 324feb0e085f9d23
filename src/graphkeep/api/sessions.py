"""`gate` and `history`: what agent sessions have added."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from graphkeep.agents.denied import lazy_denial
from graphkeep.api.access import Access
from graphkeep.core.files import path_from, real_path
from graphkeep.core.model import Finding
from graphkeep.debt.gate import sessions
from graphkeep.debt.report import visible
from graphkeep.results.debt import Changes, Dependency, GateResult, HistoryResult, SessionEntry
from graphkeep.workspace.workspace import open_workspace

T = TypeVar("T")

# From claude-hook-gate, and from the shell of Claude Code or Codex.
SESSION_VARIABLES = ("CLAUDE_SESSION_ID", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


def calling_session() -> str:
    return next(filter(None, map(os.environ.get, SESSION_VARIABLES)), "")


def begin_session(access: Access, name: str) -> None:
    sessions.start_session(open_workspace(access.root), name, lazy_denial(access.root, access.standing))


def gate_result(access: Access, session: str | None, files: Iterable[str]) -> GateResult:
    workspace, name = open_workspace(access.root), session or calling_session()
    paths = [Path(path_from(access.root, real_path(access.folder / file))).as_posix() for file in files]
    # No text of a file that any agent may not read is stored.
    unstored = lazy_denial(access.root, access.standing)
    found = visible(sessions.gate_findings(workspace, name, paths, unstored, access.progress), access.denial())
    return GateResult(findings=tuple(found), gaps=tuple(workspace.listing.gaps))


def history_result(access: Access, limit: int) -> HistoryResult:
    found = sessions.history(open_workspace(access.root), limit, access.denial, access.progress)
    return HistoryResult(sessions=tuple(map(_entry, found)))


def _entry(session: Mapping[str, Any]) -> SessionEntry:
    return SessionEntry(
        session=session["session"],
        agent=session["agent"],
        root=session["root"],
        started=session["started"],
        active=session["active"],
        files=_changes(session["files"], str),
        dependencies=_changes(session["dependencies"], lambda pair: Dependency(from_=pair["from"], to=pair["to"])),
        findings=_changes(session["findings"], lambda found: Finding(**found | {"related": tuple(found["related"])})),
    )


def _changes(lists: Mapping[str, list[Any]], typed: Callable[[Any], T]) -> Changes[T]:
    return Changes(**{how: tuple(map(typed, items)) for how, items in lists.items()})
