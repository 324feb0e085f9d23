"""What git itself has put into the work tree: by a pull, merge, rebase, checkout or the like."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from graphkeep.workspace.git import git, git_folder

LOG_ENTRY = re.compile(rb"^(\w+) (\w+) [^\t\n]*\t?(.*)$", re.MULTILINE)
OWN_COMMIT = re.compile(rb"commit(?: \((?:amend|initial)\))?:")
RAW_DIFF = re.compile(rb":\d+ \d+ (\w+) (\w+) \w+\0([^\0]*)\0")


class Arrival(NamedTuple):
    """A file's committed content before and after. None is no file."""

    before: str | None
    after: str | None


def log_size(root: Path) -> int:
    """Git appends to HEAD's log whenever HEAD moves, so its size marks a moment."""
    folder = git_folder(root)
    try:
        return os.path.getsize(folder / "logs" / "HEAD") if folder else 0
    except OSError:
        return 0


def _log_entries(root: Path, start: int, end: int) -> list[tuple[bytes, bytes, bytes]]:
    folder = git_folder(root)
    if folder is None or end <= start:
        return []
    with (folder / "logs" / "HEAD").open("rb") as log:
        log.seek(start)
        return LOG_ENTRY.findall(log.read(end - start))


def commits_made(root: Path, start: int, end: int) -> list[set[str]]:
    """The files of each commit that was made in this work tree between two such moments."""
    entries = _log_entries(root, start, end)
    return [set(_changes(root, old.decode(), new.decode())) for old, new, said in entries if OWN_COMMIT.match(said)]


def arrivals(root: Path, start: int, end: int) -> dict[str, Arrival]:
    """Between two such moments. What was committed here and then only merged or checked out has not arrived."""
    entries = _log_entries(root, start, end)
    committed: set[str] = set()
    found: dict[str, Arrival] = {}
    for old, new, message in entries if not all(OWN_COMMIT.match(entry[2]) for entry in entries) else ():
        changes = _changes(root, old.decode(), new.decode())
        if OWN_COMMIT.match(message):
            committed.update(changes)
            continue
        for path, change in changes.items():
            if path not in committed or message.startswith((b"pull", b"rebase")):
                found[path] = Arrival(found.get(path, change).before, change.after)
    return {path: arrival for path, arrival in found.items() if arrival.before != arrival.after}


def being_merged(root: Path) -> set[str]:
    """The files that the other side changed, while a merge, rebase or cherry-pick waits to be finished."""
    folder = git_folder(root)
    if folder is None:
        return set()
    if (folder / "MERGE_HEAD").exists() and (base := git(root, "merge-base", "HEAD", "MERGE_HEAD")):
        return set(_changes(root, base.decode().strip(), "MERGE_HEAD"))
    is_rebasing = (folder / "rebase-merge").exists() or (folder / "rebase-apply").exists()
    heads = [
        head for head in ("CHERRY_PICK_HEAD", "REVERT_HEAD", *["REBASE_HEAD"] * is_rebasing) if (folder / head).exists()
    ]
    return {path for head in heads for path in _changes(root, head + "^", head)}


def _changes(root: Path, old: str, new: str) -> dict[str, Arrival]:
    # With no commit before, as in a first pull, everything in the new one arrives.
    commits = [old, new] if old.strip("0") else ["--root", new]
    listed = git(root, "diff-tree", "-r", "-z", "--no-renames", "--relative", *commits) if old != new else None
    return {
        os.fsdecode(path): Arrival(*(name.decode() if name.strip(b"0") else None for name in (before, after)))
        for before, after, path in RAW_DIFF.findall(listed or b"")
    }
