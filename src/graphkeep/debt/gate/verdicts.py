"""Getting a session's verdict without working it out: the judge does that in a process that may outlast a hook."""

import time
from pathlib import Path

from graphkeep.core.errors import CHECK_THE_DISK, GraphkeepError
from graphkeep.core.model import Finding
from graphkeep.store.journal import Journal, open_journal
from graphkeep.store.session_records import Session, Verdict
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import Workspace, create_store

POLL_SECONDS = 0.02
JUDGE = "graphkeep.debt.gate.judge"
JUDGE_LOG = "judge.log"


def edition_of(journal: Journal, session: Session) -> tuple[int, int]:
    """It changes with each edit, and with each change of an edit's owner."""
    edits = journal.since(session.baseline or 0)
    return len(edits), sum(edit.step for edit in edits if edit.session == session.name)


def current_verdict(journal: Journal, session: Session) -> Verdict | None:
    verdict = session.verdict
    return verdict if verdict and verdict.edition == edition_of(journal, session) else None


def await_verdict(journal: Journal, workspace: Workspace, name: str, until: float) -> Verdict | None:
    """Ask for a new one, and wait until a time of `time.monotonic()`. The judge goes on by itself, and then ends."""
    from graphkeep.core.processes.workers import complaint_in, start_detached

    with journal.changing(name) as session:
        session.wanted = True
        step, former = journal.last_step(), session.verdict
    create_store(workspace.store)
    process = start_detached(JUDGE, workspace.root, log=workspace.store / JUDGE_LOG)
    while time.monotonic() < until:
        time.sleep(POLL_SECONDS)
        has_failed = bool(process.poll())
        verdict = (journal.session(name) or session).verdict
        if verdict and verdict != former and verdict.step >= step:
            return verdict
        if has_failed:
            cause = complaint_in((workspace.store / JUDGE_LOG).read_bytes())
            raise GraphkeepError(f"Judging failed: {cause or CHECK_THE_DISK}")
    return None


def added_in_session(root: Path, name: str) -> list[Finding]:
    """The session's own findings as last judged. It reads one row, so a status line can afford it."""
    if not state_path(root).exists():
        return []
    with open_journal(root) as journal:
        session = journal.session(name)
    return [item.finding for item in session.verdict.own] if session and session.verdict else []
