"""Whose each change is. It is a session's only if one of that session's tools can have made it."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from graphkeep.core.files import paths_inside
from graphkeep.history.activity import Activity
from graphkeep.history.change_times import changed_at
from graphkeep.store.journal import Edit, Journal, Proof, RunningTool
from graphkeep.store.session_records import Session
from graphkeep.worktree.arrivals import arrivals, being_merged

GIT = r"\bgit(?: +-[cC] +\S+| +--[\w-]+)* +"
MOVES_HEAD = rf"{GIT}(?:pull|merge(?!-)|rebase|checkout|switch|cherry-pick|revert|am|reset)\b|\bgh +pr +checkout"
# These bring other people's code and leave no trace in HEAD's log.
FILLS_TREE = (
    rf"{GIT}(?:stash(?! +(?:list|show))|restore|submodule(?! +status)"
    r"|checkout(?: +-[qf]| +--quiet)* +(?!-[qf]*[bB]\b|-[qf] |--quiet)[^\s;]+ +[^\s&|;>\d]"
    r"|(?:merge|cherry-pick|revert) [^&|;]*(?:--squash|--no-commit|-n\b))"
)


def fills_tree(command: str) -> bool:
    return bool(command) and re.search(FILLS_TREE, command) is not None


def was_working(activity: Activity, session: Session | None) -> bool:
    return activity.was_working or (activity.continues_turn and session is not None and session.in_turn)


class Claim:
    """The changes that one activity accounts for. `session` is None if the gate has no baseline for it."""

    def __init__(self, root: Path, activity: Activity, session: Session | None, running: Sequence[RunningTool]) -> None:
        self._root, self._activity, self._session, self._running = root, activity, session, running
        self._tool, self._edited = activity.tool, set(paths_inside(root, activity.tool.edited))

    def _proof(self, edit: Edit, *, is_move: bool) -> Proof:
        if edit.path in self._edited:
            return Proof.NAMED
        if is_move or edit.time >= self._tool.began:
            if self._tool.redirects_to(edit.path):
                return Proof.NAMED
            if self._tool.is_open_ended:
                return Proof.COMMAND
        starts = [tool.began for tool in self._running if tool.is_open_ended or edit.path in tool.files]
        return Proof.PENDING if starts and edit.time >= min(starts) else Proof.NONE

    def _claimed(self, edit: Edit, *, is_move: bool = False) -> Edit:
        proof, activity, session = self._proof(edit, is_move=is_move), self._activity, self._session
        if session is None:
            # A session that is new here answers only for what its tool names.
            is_own = edit.path in self._edited
        elif proof in (Proof.NAMED, Proof.COMMAND):
            is_own = True
        else:
            is_own = was_working(activity, session) and (activity.has_unseen_writers or session.background)
        return edit._replace(session=activity.session if is_own else "", proof=proof)

    def take_earlier(self, journal: Journal, changed_again: Collection[str]) -> None:
        """A change may have been seen first by a flow's command, or by the hook of another session or another tool."""
        session = self._session
        if session is None or not was_working(self._activity, session):
            return
        earlier = journal.all_since(session.turn if self._tool.began else session.seen)
        last_steps = {edit.path: edit.step for edit in earlier if edit.path not in changed_again}
        for edit in earlier:
            if edit.is_gits or edit.time < self._tool.began:
                continue
            # A tool that names a file has made its last change. A command may have made any since the last hook.
            is_unheard = edit.step > session.seen and edit.path not in self._edited
            if is_unheard or last_steps.get(edit.path) == edit.step:
                self._take(journal, edit, is_unheard=is_unheard)

    def _take(self, journal: Journal, edit: Edit, *, is_unheard: bool) -> None:
        if edit.session and edit.proof == Proof.NAMED:
            return
        claimed = self._claimed(edit)
        if fills_tree(self._tool.command) and claimed.proof != Proof.NAMED:
            if is_unheard and not edit.session:
                journal.reassign(edit._replace(may_be_gits=True))
        elif claimed.session and (claimed.proof == Proof.NAMED or not edit.session):
            journal.reassign(claimed._replace(proof=edit.proof) if claimed.proof == Proof.NONE else claimed)

    def attributed(self, changes: Sequence[Edit], log: tuple[int, int]) -> list[Edit]:
        """`log` is where git's log stood before and after. A change that git and a tool share becomes two."""
        edits, rest = _split_by_arrival(self._root, changes, log)
        merging, command = being_merged(self._root), self._tool.command
        may_have_filled = fills_tree(command) or bool(command and log[0] == log[1] and re.search(MOVES_HEAD, command))
        # A file keeps its times when its folder is moved.
        moved = {change.before for change in rest if change.after is None and change.time >= self._tool.began}
        for change in rest:
            edit = self._claimed(change, is_move=change.before is None and change.after in moved)
            if edit.path in merging or (may_have_filled and edit.proof != Proof.NAMED):
                edit = edit._replace(session="", may_be_gits=True)
            edits.append(edit)
        return edits


def _split_by_arrival(root: Path, changes: Sequence[Edit], log: tuple[int, int]) -> tuple[list[Edit], list[Edit]]:
    """The parts that git's log accounts for, and the rest with their times."""
    arrived = arrivals(root, *log)
    by_git, rest = [], []
    for change in changes:
        before = change.before
        if arrival := arrived.get(change.path):
            # Where git's change met an uncommitted one, the two cannot be told apart.
            before = arrival.after if arrival.before == change.before else change.after
            by_git.append(change._replace(after=before, proof=Proof.GIT))
        if before != change.after:
            rest.append(change._replace(before=before, time=changed_at(root, change.path)))
    return by_git, rest
