"""Getting a session's verdict without working it out: the judge does that in a process that may outlast a hook."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.core.errors import CHECK_THE_DISK, GraphkeepError
from graphkeep.core.model import Finding
from graphkeep.store.journal import Journal, Session, open_journal
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import Workspace, create_store

POLL_SECONDS = 0.02
JUDGE = "graphkeep.debt.gate.judge"
JUDGE_LOG = "judge.log"

Verdict = dict[str, Any]


class Owned(NamedTuple):
    """A finding or mark that the session added."""

    finding: Finding
    pieces: frozenset[str]
    timing: str


def finding_from(fields: list[Any]) -> Finding:
    finding = Finding(*fields)
    return finding._replace(related=tuple(finding.related))


def owned(verdict: Verdict, part: str = "own") -> list[Owned]:
    return [Owned(finding_from(i["finding"]), frozenset(i["pieces"]), i["timing"]) for i in verdict.get(part, ())]


def edition_of(journal: Journal, session: Session) -> list[int]:
    """It changes with each edit, and with each change of an edit's owner."""
    revisions = journal.since(session.baseline or 0)
    return [len(revisions), sum(revision.step for revision in revisions if revision.session == session.name)]


def current_verdict(journal: Journal, session: Session) -> Verdict | None:
    verdict: Verdict | None = session.record.get("verdict")
    return verdict if verdict and verdict["edition"] == edition_of(journal, session) else None


def await_verdict(journal: Journal, workspace: Workspace, name: str, until: float) -> Verdict | None:
    """Ask for a new one, and wait until a time of `time.monotonic()`. The judge goes on by itself, and then ends."""
    from graphkeep.core.processes.workers import complaint_in, start_detached

    with journal.changing(name) as session:
        session.record["wanted"] = True
        step, former = journal.last_step(), session.record.get("verdict")
    create_store(workspace.store)
    process = start_detached(JUDGE, workspace.root, log=workspace.store / JUDGE_LOG)
    while time.monotonic() < until:
        time.sleep(POLL_SECONDS)
        has_failed = bool(process.poll())
        verdict: Verdict | None = (journal.session(name) or session).record.get("verdict")
        if verdict and verdict != former and verdict["step"] >= step:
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
    return [item.finding for item in owned(session.record.get("verdict") or {})] if session else []
