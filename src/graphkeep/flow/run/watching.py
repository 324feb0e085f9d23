"""Looking at the tree, and what a run makes of what has changed there."""

import os
from pathlib import Path

from graphkeep.core.own_files import FLOW_NAME
from graphkeep.core.text import some_of
from graphkeep.flow.definition.model import AGENT, EDITS, USER
from graphkeep.flow.run.changes import Change
from graphkeep.flow.run.records import Run
from graphkeep.flow.run.transaction import Transaction
from graphkeep.flow.run.unasked import tell_unasked
from graphkeep.history.activity import Activity
from graphkeep.worktree.arrivals import commits_made
from graphkeep.worktree.git import git
from graphkeep.worktree.moments import git_mark


def baseline(transaction: Transaction) -> None:
    if not transaction.changes.has_baseline:
        look_at_tree(transaction, USER)


def catch_up(transaction: Transaction) -> None:
    """Between two hooks, it goes by whether the agent is at work."""
    look_at_tree(transaction, AGENT if transaction.memory.may_have_written else USER)


def look_at_tree(transaction: Transaction, who: str) -> list[str]:
    """Catch up with the tree, which `who` may have changed. Gives the agent's files."""
    memory = transaction.memory
    since, memory.log_mark = memory.log_mark, git_mark(transaction.root)
    tell_unasked(transaction, (since, memory.log_mark), _when(transaction, who) if since >= 0 else "")

    def is_agents(change: Change) -> bool:
        return who == AGENT and _can_be_agents(transaction, change)

    # A file stays the run's through a stash or a change of branch, or its edits would come back as nobody's.
    touched = set(transaction.engine.run.touched if transaction.engine else ())
    changes = transaction.changes.look(transaction.place.activity, lambda c: c.path in touched or is_agents(c))
    own = [change.path for change in changes if is_agents(change)]
    if transaction.engine is None and own and transaction.changes.paths and not transaction.is_trivial():
        transaction.begin(memory.prompt, AGENT, f"changed {own[0]}")
    if engine := transaction.engine:
        if changes:
            engine.run.edits += 1
        engine.run.touched = sorted(touched.union(transaction.changes.paths))
        _note_commit(transaction, engine.run, who, since)
    _note_uninvited(transaction, who, changes, own)
    if engine:
        engine.settle()
    return own


def _is_edit(change: Change) -> bool:
    return bool(change.edits) and change.path != FLOW_NAME


def _can_be_agents(transaction: Transaction, change: Change) -> bool:
    if not _is_edit(change):
        return False
    # An agent without hooks tells of no turn and no tool, and the checks must still cover its work.
    engine = transaction.engine
    is_expected = not transaction.memory.is_in_turn and engine is not None and engine.may_edit(change.path)
    return is_expected or bool(change.by_tool)


def _note_commit(transaction: Transaction, run: Run, who: str, since: int) -> None:
    memory = transaction.memory
    # A turn that the user cuts short has no stop.
    is_users = not memory.is_tool_out if who == USER else who != AGENT and not memory.may_have_written
    commits = commits_made(transaction.root, since, memory.log_mark) if since >= 0 and is_users else []
    if commits and _completes(transaction.root, commits, set(run.touched)):
        run.committed = run.edits


def _note_uninvited(transaction: Transaction, who: str, changes: list[Change], own: list[str]) -> None:
    """List for the user what changed while edits were closed, or in the agent's turn by no tool of its."""
    memory, engine = transaction.memory, transaction.engine
    edits = list(filter(_is_edit, _without_undone(transaction, changes)))
    if not transaction.flow.openers(EDITS) or (who == USER and not memory.is_in_turn):
        return
    early = []
    for change in edits:
        is_closed = engine is None or not engine.may_edit(change.path)
        if not change.by_tool and (is_closed or change.path not in transaction.changes.differences):
            memory.unseen.setdefault(change.path, change.start)
        elif change.by_tool and is_closed:
            early.append(change)
    if engine:
        _note_early(transaction, early, own)


def _when(transaction: Transaction, who: str) -> str:
    """Of what has happened since the last look, if the agent can have done it."""
    if who == USER:
        return (
            "during or after a command of the agent's that never reported back"
            if transaction.memory.is_tool_out
            else ""
        )
    return "during the agent's turn" if transaction.memory.may_have_written else ""


def _completes(root: Path, commits: list[set[str]], own: set[str]) -> bool:
    """The user may leave a file out, or commit in parts. A commit of other work says nothing about the run."""
    staged = git(root, "diff", "--cached", "--name-only", "--no-renames", "--relative", "-z") or b""
    return not own or (any(own & files for files in commits) and own.isdisjoint(os.fsdecode(staged).split("\0")))


def _without_undone(transaction: Transaction, changes: list[Change]) -> list[Change]:
    """Takes a file that is as it was again off the lists, and gives the others."""
    undone = set()
    for listed in (transaction.memory.unseen, transaction.engine.run.early if transaction.engine else {}):
        for change in changes:
            if change.path in listed and listed[change.path] == change.after:
                del listed[change.path]
                undone.add(change.path)
    return [change for change in changes if change.path not in undone]


def _note_early(transaction: Transaction, changes: list[Change], own: list[str]) -> None:
    run, gates = transaction.running().run, " or ".join(transaction.flow.openers(EDITS))
    early, named = {change.path: change.start for change in changes}, {c.path for c in changes if c.is_named}
    new, known = early.keys() - run.early.keys(), run.early.keys() - set(run.presumed)
    run.early = early | run.early
    run.presumed = sorted(run.early.keys() - known - named)
    if written := sorted(new.intersection(own, named)):
        transaction.memory.news.append(
            f"{some_of(written)} changed before {gates} opened edits. Change no more files. Undo what you did there if "
            "that loses nobody else's work: the user is shown what is left."
        )
    if presumed := sorted(new.intersection(own).difference(named)):
        transaction.memory.news.append(
            f"{some_of(presumed)} changed while your tool ran, before {gates} opened edits. Change no more files. "
            "That may be the user's work, so leave it as it is: they are shown the list."
        )


def look_after_command(transaction: Transaction) -> None:
    """After one of the flow's own commands. What it leaves beside the diff, such as a report, is no edit."""
    known = set(transaction.changes.paths)
    changes = transaction.changes.look(Activity(), lambda change: False)
    transaction.memory.log_mark = git_mark(transaction.root)
    tell_unasked(transaction, (transaction.memory.log_mark, transaction.memory.log_mark), "")
    if transaction.engine and any(change.path in known for change in changes):
        transaction.engine.run.edits += 1
