"""`gate` and `history`: what agent sessions have added."""

import os
from collections.abc import Iterable
from pathlib import Path

from graphkeep.agents.denied import lazy_denial
from graphkeep.api.access import Access
from graphkeep.core.files import path_from, real_path
from graphkeep.debt.gate import sessions
from graphkeep.debt.report import visible
from graphkeep.results.debt import Changes, Dependency, GateResult, HistoryResult, SessionEntry
from graphkeep.workspace.workspace import open_workspace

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


def _entry(session: sessions.PastSession) -> SessionEntry:
    files, dependencies, findings = session.history
    added, removed = (tuple(Dependency(from_=source, to=to) for source, to in pairs) for pairs in dependencies)
    return SessionEntry(
        session=session.name,
        agent=session.agent,
        root=session.root,
        started=session.started,
        active=session.active,
        files=Changes(added=tuple(files.added), changed=tuple(files.changed), removed=tuple(files.removed)),
        dependencies=Changes(added=added, removed=removed),
        findings=Changes(added=tuple(findings.added), removed=tuple(findings.removed)),
    )
