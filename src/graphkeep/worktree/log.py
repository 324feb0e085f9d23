"""The commits that led to HEAD: what each says, and which files it changed."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from graphkeep.worktree.git import git

# Neither a message nor a path can hold a NUL, and only a commit's header starts with one.
HEADER = "--format=%x00%H%n%B"
RECORD = re.compile(rb"\0([0-9a-f]{40,64})\n([^\0]*)\0\n?((?:[A-Z]\0[^\0]+\0)*)")
CHANGE = re.compile(rb"([A-Z])\0([^\0]+)\0")


class Commit(NamedTuple):
    id: str
    message: str
    files: dict[str, bool]  # those that it leaves in place, each with whether it is new


def latest_commits(root: Path, head: str, number: int) -> list[str]:
    """Newest first. A merge only repeats what others did."""
    listed = git(root, "rev-list", "--no-merges", f"--max-count={number}", head, "--")
    return (listed or b"").decode().split()


def read_commits(root: Path, ids: list[str]) -> list[Commit]:
    """It compares trees alone, so a clone without old blobs has all that it needs."""
    options = "--stdin", "-r", "-z", "--root", "--always", "--relative", "--no-renames", "--name-status"
    listed = git(root, "diff-tree", *options, "--encoding=UTF-8", HEADER, stdin="\n".join([*ids, ""]).encode())
    return [
        Commit(
            name.decode(),
            message.decode(errors="replace"),
            {os.fsdecode(path): status == b"A" for status, path in CHANGE.findall(changes) if status != b"D"},
        )
        for name, message, changes in RECORD.findall(listed or b"")
    ]
