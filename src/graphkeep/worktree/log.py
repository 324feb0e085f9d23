"""The commits that led to HEAD: what each says, and which files it changed."""

import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import read_if_file
from graphkeep.worktree.git import common_folder, git_output, top_folder

# Neither a message nor a path can hold a NUL, and only a commit's header starts with one.
HEADER = "--format=%x00%H%n%B"
RECORD = rb"\0([0-9a-f]{40,64})\n([^\0]*)\0\n?((?:[A-Z]\0[^\0]+\0)*)"
CHANGE = rb"([A-Z])\0([^\0]+)\0"
# A replacement changes what an id means while HEAD stays where it is.
AS_COMMITTED = ("core.useReplaceRefs=false",)


class Commit(NamedTuple):
    id: str
    message: str
    files: dict[str, bool]  # those that it leaves in place, each with whether it is new


def log_basis(root: Path) -> int:
    """A checksum of what else decides the log of a commit: the root's place in the work tree, and the clone's depth."""
    place = "/".join(root.relative_to(top_folder(root)).parts)
    return zlib.crc32(os.fsencode(place) + _shallow_ends(root)) >> 1


def _shallow_ends(root: Path) -> bytes:
    common = common_folder(root)
    return read_if_file(common / "shallow") if common else b""


def latest_commits(root: Path, head: str, number: int) -> list[str]:
    """Newest first. A merge only repeats what others did, and the end of a shallow clone seems to add every file."""
    listed = git_output(root, "rev-list", "--no-merges", f"--max-count={number}", head, "--", settings=AS_COMMITTED)
    ends = set(_shallow_ends(root).split())
    return [commit.decode() for commit in listed.split() if commit not in ends]


def read_commits(root: Path, ids: list[str]) -> list[Commit]:
    """It compares trees alone, so a clone without old blobs has all that it needs."""
    options = "--stdin", "-r", "-z", "--root", "--always", "--relative", "--no-renames", "--name-status"
    lines = "\n".join([*ids, ""]).encode()
    listed = git_output(root, "diff-tree", *options, "--encoding=UTF-8", HEADER, stdin=lines, settings=AS_COMMITTED)
    return [
        Commit(
            name.decode(),
            message.decode(errors="replace"),
            {os.fsdecode(path): status == b"A" for status, path in re.findall(CHANGE, changes) if status != b"D"},
        )
        for name, message, changes in re.findall(RECORD, listed)
    ]
