"""Agent sessions as the command line sees them: the gate, and the history."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Finding, Progress
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.gate.attribution import Activity
from graphkeep.debt.gate.authorship import observe
from graphkeep.debt.gate.decision import failing
from graphkeep.debt.gate.history import HistoryView
from graphkeep.debt.gate.judge import judge
from graphkeep.debt.gate.verdicts import current_verdict
from graphkeep.debt.report import at_least
from graphkeep.debt.review import review
from graphkeep.store.journal import Journal, Session, open_journal
from graphkeep.store.state_location import state_path
from graphkeep.store.texts import IsDenied
from graphkeep.workspace.commits import commit_named
from graphkeep.workspace.workspace import Workspace

AGENT = "gate"


def start_session(workspace: Workspace, name: str, is_denied: IsDenied) -> None:
    """For an agent whose hooks run `graphkeep gate` and nothing else of graphkeep's."""
    with open_journal(workspace.root, is_denied) as journal, journal.writing():
        journal.forget_denied()
        journal.save(observe(journal, workspace, Activity(name, AGENT, was_working=False)))


def gate_findings(
    workspace: Workspace, name: str, files: Sequence[str], is_denied: IsDenied, progress: Progress
) -> list[Finding]:
    """What the named session, else the latest one, has to fix. With no such session, what is not yet committed."""
    with open_journal(workspace.root, is_denied) as journal:
        with journal.writing():
            live = [session for session in journal.live_sessions() if name in ("", session.name)]
            session = live[0] if live else None
            if session is not None:
                is_hooked = session.record["agent"] != AGENT
                # With no name this may be the user, between two turns.
                is_working = bool(name) or session.in_turn or session.record["turn"] == session.baseline
                activity = Activity(
                    session.name,
                    AGENT,
                    is_working,
                    frozenset(files),
                    has_unseen_writers=not is_hooked and not files,
                    is_between_hooks=is_hooked,
                )
                journal.save(observe(journal, workspace, activity))
        if session is None:
            found = careful(_uncommitted(workspace, progress), workspace.root)
        else:
            session = _judged(journal, workspace, session.name, progress)
            if error := session.record["verdict"].get("error"):
                raise GraphkeepError(error)
            found = [item.finding for item in failing(session, session.record["verdict"])]
    return [finding for finding in found if not files or _is_about(finding, files)]


def _uncommitted(workspace: Workspace, progress: Progress) -> list[Finding]:
    if commit_named(workspace.root, "HEAD") is None:
        raise GraphkeepError("There is no agent session here, and no commit to compare with.")
    return at_least(review(workspace, "HEAD", progress=progress).findings, workspace.config.gate.fail_on)


def _is_about(finding: Finding, files: Sequence[str]) -> bool:
    return any(path in files for path in finding.files)


def _judged(journal: Journal, workspace: Workspace, name: str, progress: Progress) -> Session:
    session = journal.session(name)
    assert session is not None
    verdict = current_verdict(journal, session)
    if verdict is None or "error" in verdict:
        judge(journal, workspace, name, progress)
    return journal.session(name) or session


def history(
    workspace: Workspace, limit: int, denial_in: Callable[[Path], Callable[[str], bool] | None], progress: Progress
) -> list[dict[str, Any]]:
    """The latest sessions that changed something, in all worktrees, newest first.

    `denial_in` gives the files of a root that the reader may not see.
    """
    if not state_path(workspace.root).exists():
        return []
    with open_journal(workspace.root) as journal:
        for session in journal.live_sessions()[:limit]:
            verdict = session.record.get("verdict") or {}
            later = journal.since((session.baseline or 0) if "error" in verdict else verdict.get("step", 0))
            if any(revision.session == session.name for revision in later):
                _judged(journal, workspace, session.name, progress)

        @cache
        def view_of(root: str) -> HistoryView:
            """A file is hidden by this work tree's rules, and by those of the one that the session ran in."""
            return HistoryView(
                workspace.listing.paths, list(filter(None, map(denial_in, {workspace.root, Path(root)})))
            )

        shown = (
            _entry(root, session) | view_of(root).shown(session.record["history"])
            for root, session in journal.sessions_of_all_trees()
            if session.record["history"]
        )
        return list(islice((entry for entry in shown if any(entry["files"].values())), limit))


def _entry(root: str, session: Session) -> dict[str, Any]:
    times = {"started": _moment(session.started), "active": _moment(session.active)}
    return {"session": session.name, "agent": session.record["agent"], "root": root, **times}


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")
