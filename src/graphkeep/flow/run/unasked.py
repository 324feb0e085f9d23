"""Commits and pushes that got past the guard, as by a script. Git's logs show them, and the user is told."""

import time
import zlib

from graphkeep.flow.run.transaction import Transaction
from graphkeep.shell.model import GIT_COMMIT, GIT_PUSH
from graphkeep.worktree.git import git
from graphkeep.worktree.moments import moment_of
from graphkeep.worktree.moves import moves_between

# Moves of HEAD that bring only commits from elsewhere, where they make none.
BRINGING = ("checkout:", "merge ", "pull", "rebase")


def tell_unasked(transaction: Transaction, log: tuple[int, int], when: str) -> None:
    """`log` is where git's log stood at the last look and now. With no `when`, the agent was not at work."""
    memory = transaction.memory
    since, memory.looked_at = int(memory.looked_at), time.time()
    has_pushed = _have_remotes_moved(transaction) and bool(when) and _pushed(transaction, since)
    if when and (reason := _reason(transaction, GIT_COMMIT)) and _committed(transaction, log, since):
        _tell(transaction, f"A commit was made {when}, although committing {reason}. See `git log`.")
    if has_pushed and (reason := _reason(transaction, GIT_PUSH)):
        _tell(
            transaction, f"A push was made {when}, although pushing {reason}. See `git log --walk-reflogs --remotes`."
        )


def _tell(transaction: Transaction, notice: str) -> None:
    if notice not in transaction.memory.notices:
        transaction.memory.notices.append(notice)


def _reason(transaction: Transaction, action: str) -> str:
    if action in transaction.flow.human_only:
        return "is yours"
    is_held = transaction.engine is not None and not transaction.engine.is_open(action)
    return f"is held until {' or '.join(transaction.flow.openers(action))} has passed" if is_held else ""


def _committed(transaction: Transaction, log: tuple[int, int], since: int) -> bool:
    moves = moves_between(transaction.root, *map(moment_of, log))
    if any(move.makes_commit for move in moves):
        return True
    # Plumbing, and tools such as jj, make the commit first and then move the branch to it.
    return bool(since) and any(
        git(transaction.root, "rev-list", "-1", f"--since=@{since}", move.new, "--not", move.old, "--remotes")
        for move in moves
        if move.old and not move.message.startswith(BRINGING)
    )


def _have_remotes_moved(transaction: Transaction) -> bool:
    """Since the last look. This is far quicker than reading the log of each remote branch."""
    if GIT_PUSH not in transaction.flow.human_only and not transaction.flow.openers(GIT_PUSH):
        return False
    before = transaction.memory.remotes_mark
    transaction.memory.remotes_mark = zlib.crc32(git(transaction.root, "rev-parse", "--remotes") or b"")
    return before not in (-1, transaction.memory.remotes_mark)


def _pushed(transaction: Transaction, since: int) -> bool:
    options = ("--walk-reflogs", "--no-show-signature", "--format=%gs", f"--since=@{since}")
    return b"update by push" in (git(transaction.root, "log", *options, "--remotes", "--") or b"").splitlines()
