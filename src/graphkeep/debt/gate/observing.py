"""Bringing the journal and a session up to date with the tree. Each prompt does, so this loads nothing heavy."""

import time

from graphkeep.debt.analysis.watched import policy_texts, watched_paths
from graphkeep.history.activity import Activity
from graphkeep.history.recording import record_watched_files
from graphkeep.store.journal import Journal
from graphkeep.store.session_records import Session
from graphkeep.workspace.workspace import Workspace, file_table


def observe(journal: Journal, workspace: Workspace, activity: Activity, *, is_between_hooks: bool = False) -> Session:
    """Call it while writing, and save the session. `is_between_hooks` if the running tool will tell of itself later."""
    table = file_table(workspace)
    record_watched_files(journal, table, activity, lambda: watched_paths(workspace), len(workspace.paths))
    session = journal.session(activity.session)
    if session is None or session.baseline is None:
        session = _start(journal, workspace, activity, session)
    session.active = time.time()
    if not is_between_hooks:
        session.seen = journal.last_step()
    return session


def _start(journal: Journal, workspace: Workspace, activity: Activity, rested: Session | None) -> Session:
    now, history = time.time(), rested.history if rested else None
    # Its first hook may be that of an edit.
    first = journal.first_step_of(activity.session, rested.active if rested else 0) if activity.was_working else None
    baseline = journal.last_step() if first is None else first - 1
    return Session(
        name=activity.session,
        agent=activity.agent,
        started=rested.started if rested else now,
        active=now,
        baseline=baseline,
        turn=baseline,
        policy=policy_texts(workspace),
        fail_on=workspace.config.gate.fail_on,
        gate=workspace.config.hooks.gate,
        history=history,
        earlier=history,
    )
