"""Whose each change is. It is a session's only if one of that session's tools can have made it."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from graphkeep.store.journal import Journal, Revision, Session
from graphkeep.workspace.arrivals import arrivals, being_merged
from graphkeep.workspace.change_times import HOOK_START_SECONDS, changed_at

# What an edit's owner rests on. Only a tool that names the file overrides the last two.
BY_GIT, NAMED, AFTER_COMMAND, GUESSED = "git", "named", "command", "guess"
GIT = r"\bgit(?: +-[cC] +\S+| +--[\w-]+)* +"
MOVES_HEAD = rf"{GIT}(?:pull|merge(?!-)|rebase|checkout|switch|cherry-pick|revert|am|reset)\b|\bgh +pr +checkout"
# These bring other people's code and leave no trace in HEAD's log.
FILLS_TREE = (
    rf"{GIT}(?:stash(?! +(?:list|show))|restore|submodule(?! +status)"
    r"|checkout(?: +-[qf]| +--quiet)* +(?!-[qf]*[bB]\b|-[qf] |--quiet)[^\s;]+ +[^\s&|;>\d]"
    r"|(?:merge|cherry-pick|revert) [^&|;]*(?:--squash|--no-commit|-n\b))"
)


class CommandWrites(NamedTuple):
    names: frozenset[str] = frozenset()  # of the files that it is sure to write, without their folders
    may_edit_others: bool = False
    goes_on: bool = False  # in the background


class Activity(NamedTuple):
    """What a session says of the time since its last hook."""

    session: str
    agent: str
    was_working: bool  # not at its start, nor at a person's prompt
    edited: frozenset[str] = frozenset()  # the files that a tool names
    command: str = ""
    command_writes: Callable[[], CommandWrites] = CommandWrites  # reading a command takes a parser
    has_other_tool: bool = False  # one that may write files without naming them
    tool_started: float | None = None
    has_unseen_writers: bool = False  # such as a background command, of whose edits no hook tells
    is_between_hooks: bool = False  # the tool that is running will tell of itself later
    original: bytes | None = None  # the one edited file, as the tool found it


class Claim:
    """The changes that a session answers for on one activity."""

    def __init__(self, root: Path, activity: Activity) -> None:
        self._root, self._activity = root, activity

    def proof(self, change: Revision, *, is_move: bool = False) -> str:
        """Empty if the change is not the session's."""
        activity = self._activity
        if change.path in activity.edited:
            return NAMED
        if is_move or self.is_recent(change.path):
            writes = activity.command_writes()
            if change.path.rpartition("/")[2] in writes.names:
                return NAMED
            if writes.may_edit_others or activity.has_other_tool:
                return AFTER_COMMAND
        return GUESSED if activity.was_working and activity.has_unseen_writers else ""

    def is_recent(self, path: str) -> bool:
        """Whether the file changed while the tool ran."""
        started = self._activity.tool_started
        return started is None or changed_at(self._root, path) >= started - HOOK_START_SECONDS


def claim_earlier(journal: Journal, session: Session, activity: Activity, changed_again: Collection[str]) -> None:
    """The hook of another session, or of a tool that ran beside this one, may have seen a change first.

    The time of a file that has `changed_again` says nothing of its earlier change.
    """
    if not activity.was_working or re.search(FILLS_TREE, activity.command):
        return
    claim = Claim(journal.root, activity)
    since = session.record["seen" if activity.tool_started is None else "turn"]
    for revision in {revision.path: revision for revision in journal.since(since)}.values():
        if revision.proof in (BY_GIT, NAMED) or revision.path in changed_again or not claim.is_recent(revision.path):
            continue
        proof = claim.proof(revision)
        if proof == NAMED or (proof and not revision.session):
            journal.reassign(revision.step, session.name, proof)


def attributed(journal: Journal, changes: list[Revision], activity: Activity, log: tuple[int, int]) -> list[Revision]:
    """`log` is where git's log stood before and after. A change that git and the session share becomes two."""
    claim, command = Claim(journal.root, activity), activity.command
    arrived, merging = arrivals(journal.root, *log), being_merged(journal.root)
    fills_tree = re.search(FILLS_TREE, command) or (log[0] == log[1] and re.search(MOVES_HEAD, command))
    # A file keeps its times when its folder is moved.
    moved = {change.before for change in changes if change.after is None and claim.is_recent(change.path)}
    revisions = []
    for change in changes:
        arrival = arrived.get(change.path)
        proof = claim.proof(change, is_move=change.before is None and change.after in moved)
        # Where git's change met an uncommitted one, the two cannot be told apart.
        is_mixed = change.path in merging or (arrival and arrival.before != change.before)
        if is_mixed or (fills_tree and proof != NAMED):
            revisions.append(change._replace(proof=BY_GIT))
            continue
        if arrival:
            revisions.append(change._replace(after=arrival.after, proof=BY_GIT))
            change = change._replace(before=arrival.after)
        if change.before != change.after:
            revisions.append(change._replace(session=activity.session if proof else "", proof=proof or GUESSED))
    return revisions
