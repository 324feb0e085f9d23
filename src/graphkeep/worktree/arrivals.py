"""What git itself has put into the work tree: by a pull, merge, rebase, checkout or the like."""

import os
from pathlib import Path
from typing import NamedTuple

from graphkeep.worktree.commits import RAW_DIFF, merge_heads
from graphkeep.worktree.contents import committed_tree
from graphkeep.worktree.filters import conversions
from graphkeep.worktree.git import git, git_folder
from graphkeep.worktree.git_index import index_entries
from graphkeep.worktree.moments import moment_of
from graphkeep.worktree.moves import HeadMove, moves_between

# A content that equals none in the work tree.
UNKNOWN = "?"


class Arrival(NamedTuple):
    """A file's committed content before and after. None is no file."""

    before: str | None
    after: str | None


def commits_made(root: Path, start: int, end: int) -> list[set[str]]:
    """The files of each commit that was made in this work tree between two such moments."""
    moves = moves_between(root, moment_of(start), moment_of(end))
    return [set(_changes(root, move.old, move.new)) for move in moves if move.makes_commit]


def arrivals(root: Path, start: int, end: int) -> dict[str, Arrival]:
    """Between two such moments. What was committed here and then only merged or checked out has not arrived."""
    first, last = moment_of(start), moment_of(end)
    found = _by_moves(root, moves_between(root, first, last))
    if first.cone != last.cone and first.commit is not None:
        found = _by_cone(root) | found
    # Git's name for a converted file is not that of the text which arrived.
    return found | {path: Arrival(UNKNOWN, found[path].after) for path in conversions(root, list(found))}


def _by_moves(root: Path, moves: list[HeadMove]) -> dict[str, Arrival]:
    if all(move.commits_own_work for move in moves):
        return {}
    committed: set[str] = set()
    found: dict[str, Arrival] = {}
    for move in moves:
        changes = _changes(root, move.old, move.new)
        if move.commits_own_work:
            committed.update(changes)
            continue
        for path, change in changes.items():
            if path not in committed or move.message.startswith(("pull", "rebase")):
                found[path] = Arrival(found.get(path, change).before, change.after)
    return {path: arrival for path, arrival in found.items() if arrival.before != arrival.after}


def _by_cone(root: Path) -> dict[str, Arrival]:
    """Any file that is left out may have gone, and any that is as git wrote it may have come."""
    committed, found = committed_tree(root, "HEAD"), {}
    for path, entry in index_entries(root).items() if committed else ():
        if entry.is_skipped and not os.path.lexists(root / path):
            found[path] = Arrival(entry.content, None)
        elif entry.shows_unchanged(root, path, committed.get(path)):
            found[path] = Arrival(None, entry.content)
    return found


def being_merged(root: Path) -> set[str]:
    """The files that the other side changed, while a merge, rebase or cherry-pick waits to be finished."""
    folder = git_folder(root)
    if folder is None:
        return set()
    if heads := merge_heads(root):
        bases = ((git(root, "merge-base", "HEAD", head) or b"").decode().strip() for head in heads)
        return {path for base, head in zip(bases, heads, strict=True) for path in _changes(root, base, head)}
    # With reftable these heads are no files, but the message that waits for the commit is one.
    names = ["CHERRY_PICK_HEAD", "REVERT_HEAD"] if (folder / "MERGE_MSG").exists() else []
    if (folder / "rebase-merge").exists() or (folder / "rebase-apply").exists():
        names.append("REBASE_HEAD")
    lines = (git(root, "rev-list", "--parents", "--max-count=1", name, "--") for name in names)
    picked = [[*line.decode().split(), ""] for line in lines if line]
    return {path for commit, parent, *_ in picked for path in _changes(root, parent, commit)}


def _changes(root: Path, old: str, new: str) -> dict[str, Arrival]:
    if old == new:
        return {}
    listed = git(root, "diff-tree", "-r", "-z", "--no-renames", "--relative", old, new) if old else None
    if listed is None:
        # With no commit before, as in a first pull, or one that is pruned, anything in the new one may have arrived.
        return {path: Arrival(UNKNOWN if old else None, name) for path, name in committed_tree(root, new).items()}
    return {
        os.fsdecode(path): Arrival(*(name.decode() if name.strip(b"0") else None for name in (before, after)))
        for before, after, path in RAW_DIFF.findall(listed)
    }
