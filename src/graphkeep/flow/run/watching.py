"""Looking at the tree, and what a run makes of what has changed there."""

import os
from collections.abc import Collection
from functools import cache
from pathlib import Path

from graphkeep.core.config.model import FLOW_NAME
from graphkeep.core.text import some_of
from graphkeep.flow.definition.model import AGENT, EDITS, USER
from graphkeep.flow.run.calls import changed_under_a_tool
from graphkeep.flow.run.transaction import Transaction
from graphkeep.flow.run.unasked import tell_unasked
from graphkeep.store.flows import Difference
from graphkeep.workspace.arrivals import arrivals, commits_made, git_mark
from graphkeep.workspace.git import git


def baseline(transaction: Transaction) -> None:
    if transaction.memory.log_mark < 0:
        look_at_tree(transaction, USER)


def catch_up(transaction: Transaction) -> None:
    """Between two hooks, it goes by whether the agent is at work."""
    look_at_tree(transaction, AGENT if transaction.memory.may_have_written else USER)


def look_at_tree(transaction: Transaction, who: str, named: Collection[str] = ()) -> list[str]:
    """Catch up with the tree, which `who` may have changed, with a tool that `named` files. Gives the agent's files."""
    memory, root = transaction.memory, transaction.root
    since, memory.log_mark = memory.log_mark, git_mark(root)
    from_git = cache(lambda: arrivals(root, since, memory.log_mark))
    tell_unasked(transaction, (since, memory.log_mark), _when(transaction, who) if since >= 0 else "")

    def is_edit(path: str) -> bool:
        return since >= 0 and path != FLOW_NAME and path not in from_git()

    def is_by_tool(path: str) -> bool:
        return path in named or changed_under_a_tool(memory, root, path)

    def is_agents(path: str) -> bool:
        # An agent without hooks tells of no turn and no tool, and the checks must still cover its work.
        is_expected = not memory.is_in_turn and transaction.engine is not None and transaction.engine.may_edit(path)
        return who == AGENT and is_edit(path) and (is_expected or is_by_tool(path))

    # A file stays the run's through a stash or a change of branch, or its edits would come back as nobody's.
    touched = set(transaction.engine.run.touched if transaction.engine else ())
    moved = transaction.changes.look(lambda path: path in touched or is_agents(path))
    own = sorted(filter(is_agents, moved))
    if transaction.engine is None and own and transaction.changes.paths and not transaction.is_trivial():
        transaction.begin(memory.prompt, AGENT, f"changed {own[0]}")
    if engine := transaction.engine:
        engine.run.edits += bool(moved)
        engine.run.touched = sorted(touched.union(transaction.changes.paths))
        # A turn that the user cuts short has no stop.
        is_users = not memory.is_tool_out if who == USER else who != AGENT and not memory.may_have_written
        commits = commits_made(root, since, memory.log_mark) if since >= 0 and is_users else []
        if commits and _completes(root, commits, set(engine.run.touched)):
            engine.run.committed = engine.run.edits
    new = _without_undone(transaction, moved)
    if transaction.flow.openers(EDITS) and (who != USER or memory.is_in_turn):
        edits = {path: old for path, old in new.items() if is_edit(path)}
        closed = {path: old for path, old in edits.items() if not (engine and engine.may_edit(path))}
        outside = closed | {path: old for path, old in edits.items() if path not in transaction.changes.differences}
        memory.unseen = {path: old for path, old in outside.items() if not is_by_tool(path)} | memory.unseen
        if engine:
            _note_early(transaction, {path: old for path, old in closed.items() if is_by_tool(path)}, named, own)
    if engine:
        engine.settle()
    return own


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


def _without_undone(transaction: Transaction, moved: dict[str, Difference]) -> dict[str, str | None]:
    """Takes a file that is as it was again off the lists. Gives the others, each with its content before."""
    lists = [transaction.memory.unseen, transaction.engine.run.early if transaction.engine else {}]
    undone = set()
    for listed in lists:
        for path in [path for path in listed if path in moved and listed[path] == moved[path][1]]:
            del listed[path]
            undone.add(path)
    return {path: before for path, (before, _) in moved.items() if path not in undone}


def _note_early(transaction: Transaction, early: dict[str, str | None], named: Collection[str], own: list[str]) -> None:
    run, gates = transaction.running().run, " or ".join(transaction.flow.openers(EDITS))
    new, known = early.keys() - run.early.keys(), run.early.keys() - set(run.presumed)
    run.early = early | run.early
    run.presumed = sorted(run.early.keys() - known - set(named))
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
    moved = transaction.changes.look(lambda path: False)
    transaction.memory.log_mark = git_mark(transaction.root)
    tell_unasked(transaction, (transaction.memory.log_mark, transaction.memory.log_mark), "")
    if transaction.engine and not known.isdisjoint(moved):
        transaction.engine.run.edits += 1
