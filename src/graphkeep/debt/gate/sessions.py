"""Agent sessions as the command line sees them: the gate, and the history."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Finding, Progress
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.gate.decision import failing
from graphkeep.debt.gate.history import HistoryView
from graphkeep.debt.gate.judge import judge
from graphkeep.debt.gate.observing import observe
from graphkeep.debt.gate.verdicts import current_verdict
from graphkeep.debt.report import at_least
from graphkeep.debt.review import review
from graphkeep.history.activity import Activity, ToolCall
from graphkeep.store.journal import Journal, open_journal
from graphkeep.store.session_records import History, Session, Verdict
from graphkeep.store.state_location import state_path
from graphkeep.store.texts import IsDenied
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.commits import commit_named

AGENT = "gate"


class PastSession(NamedTuple):
    name: str
    agent: str
    root: str
    started: str  # in ISO 8601
    active: str
    history: History


def start_session(workspace: Workspace, name: str, is_denied: IsDenied) -> None:
    """For an agent whose hooks run `graphkeep gate` and nothing else of graphkeep's."""
    with open_journal(workspace.root, is_denied) as journal, journal.writing():
        journal.contents.forget_denied()
        journal.save(observe(journal, workspace, Activity(name, AGENT)))


def gate_findings(
    workspace: Workspace, name: str, files: Sequence[str], is_denied: IsDenied, progress: Progress
) -> list[Finding]:
    """What the named session, else the latest one, has to fix. With no such session, what is not yet committed."""
    with open_journal(workspace.root, is_denied) as journal:
        session = _observed(journal, workspace, name, files)
        if session is None:
            found = careful(_uncommitted(workspace, progress), workspace.root)
        else:
            verdict = _judged(journal, workspace, session, progress)
            if verdict.error:
                raise GraphkeepError(verdict.error)
            found = [item.finding for item in failing(session, verdict)]
    return [finding for finding in found if not files or _is_about(finding, files)]


def _observed(journal: Journal, workspace: Workspace, name: str, files: Sequence[str]) -> Session | None:
    with journal.writing():
        session = next((live for live in journal.live_sessions() if name in ("", live.name)), None)
        if session is None:
            return None
        is_hooked = session.agent != AGENT
        activity = Activity(
            session.name,
            AGENT,
            # With no name this may be the user, between two turns.
            was_working=bool(name) or session.in_turn or session.turn == session.baseline,
            tool=ToolCall(workspace.root, tuple(workspace.root / path for path in files)),
            has_unseen_writers=not is_hooked and not files,
        )
        session = observe(journal, workspace, activity, is_between_hooks=is_hooked)
        journal.save(session)
        return session


def _uncommitted(workspace: Workspace, progress: Progress) -> list[Finding]:
    if commit_named(workspace.root, "HEAD") is None:
        raise GraphkeepError("There is no agent session here, and no commit to compare with.")
    return at_least(review(workspace, "HEAD", progress=progress).findings, workspace.config.gate.fail_on)


def _is_about(finding: Finding, files: Sequence[str]) -> bool:
    return any(path in files for path in finding.files)


def _judged(journal: Journal, workspace: Workspace, session: Session, progress: Progress) -> Verdict:
    verdict = current_verdict(journal, session)
    return verdict if verdict and not verdict.error else judge(journal, workspace, session.name, progress)


def history(
    workspace: Workspace, limit: int, denial_in: Callable[[Path], Callable[[str], bool] | None], progress: Progress
) -> list[PastSession]:
    """The latest sessions that changed something, in all worktrees, newest first.

    `denial_in` gives the files of a root that the reader may not see.
    """
    if not state_path(workspace.root).exists():
        return []
    with open_journal(workspace.root) as journal:
        for session in journal.live_sessions()[:limit]:
            verdict = session.verdict
            later = journal.since(verdict.step if verdict and not verdict.error else session.baseline or 0)
            if any(edit.session == session.name for edit in later):
                _judged(journal, workspace, session, progress)

        @cache
        def view_of(root: str) -> HistoryView:
            """A file is hidden by this work tree's rules, and by those of the one that the session ran in."""
            return HistoryView(
                workspace.listing.paths, list(filter(None, map(denial_in, {workspace.root, Path(root)})))
            )

        shown = (
            PastSession(s.name, s.agent, root, _moment(s.started), _moment(s.active), view_of(root).shown(s.history))
            for root, s in journal.sessions_of_all_trees()
            if s.history
        )
        return list(islice((past for past in shown if any(past.history.files)), limit))


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")
