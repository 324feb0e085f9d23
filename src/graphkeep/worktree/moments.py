"""Where a work tree stands in git, as one number. Each prompt takes one, so git is asked only after a change."""

import json
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import read_if_file, write_atomically
from graphkeep.worktree.git import GitError, common_folder, git, git_folder
from graphkeep.worktree.provenance import is_made_here
from graphkeep.worktree.root import STORE_FOLDER

# A moment in hexadecimal. The leading 1 keeps its zeros.
PACKED = re.compile(r"1(.{12})(.{10})(.{8})(.*)")
COMMIT_ID = re.compile(rb"[0-9a-f]{40,64}")
# In the store: what a reftable repository answered, with the tables that it had then.
ANSWER_NAME = "head.json"


class Moment(NamedTuple):
    logged: int = 0  # how far HEAD's log reached: in bytes, or with reftable in entries
    moved_at: int = 0  # when HEAD had last moved, in seconds
    cone: int = 0  # a checksum of what a sparse checkout holds
    commit: str | None = ""  # empty before the first, and None if it is not known

    def as_number(self) -> int:
        return int(f"1{self.logged:012x}{self.moved_at:010x}{self.cone:08x}{self.commit}", 16)


def moment_of(number: int) -> Moment:
    """A small number is the size of the log alone."""
    if packed := PACKED.fullmatch(f"{number:x}"):
        return Moment(int(packed[1], 16), int(packed[2], 16), int(packed[3], 16), packed[4])
    return Moment(max(number, 0), commit=None)


def uses_reftable(folder: Path) -> bool:
    return (folder / "reftable").is_dir()


def present_moment(root: Path) -> Moment:
    folder, common = git_folder(root), common_folder(root)
    if folder is None or common is None:
        return Moment()
    moment = _from_reftable(root, folder, common) if uses_reftable(folder) else _from_files(folder, common)
    patterns = read_if_file(folder / "info" / "sparse-checkout")
    return moment._replace(cone=zlib.crc32(patterns + read_if_file(folder / "config.worktree")) if patterns else 0)


def git_mark(root: Path) -> int:
    """A mark of this moment, which differs once HEAD or the cone of a sparse checkout has moved.

    It has more than 64 bits, and the marks have no order.
    """
    return present_moment(root).as_number()


def _last_write(*files: Path) -> int:
    return max((max(int(file.stat().st_mtime), 0) for file in files if os.path.isfile(file)), default=0)


def _from_files(folder: Path, common: Path) -> Moment:
    head, log = read_if_file(folder / "HEAD").strip(), folder / "logs" / "HEAD"
    name = head.removeprefix(b"ref:").strip()
    branch = common / os.fsdecode(name)
    commit = COMMIT_ID.fullmatch(head) or COMMIT_ID.match(read_if_file(branch))
    if commit is None:
        packed = read_if_file(common / "packed-refs")
        if (end := packed.find(b" %b\n" % name)) > 0:
            commit = COMMIT_ID.match(packed, packed.rfind(b"\n", 0, end) + 1)
    logged = log.stat().st_size if log.is_file() else 0
    return Moment(logged, _last_write(folder / "HEAD", branch), 0, commit[0].decode() if commit else "")


def _from_reftable(root: Path, folder: Path, common: Path) -> Moment:
    """Each change of a ref adds a name to a list of tables."""
    lists = folder / "reftable" / "tables.list", common / "reftable" / "tables.list"
    tables, store = os.fsdecode(b"".join(map(read_if_file, lists))), root / STORE_FOLDER
    has_store, known = not store.is_symlink() and is_made_here(store), Moment()
    with suppress(ValueError, TypeError):
        known_tables, number = json.loads(read_if_file(store / ANSWER_NAME) if has_store else "")
        known = moment_of(number)
        if known_tables == tables:
            return known
    from graphkeep.worktree.commits import commit_named

    try:
        commit = commit_named(root, "HEAD") or ""
    except GitError:
        return known
    logged = int(git(root, "rev-list", "--walk-reflogs", "--count", "HEAD", "--") or 0)
    # A fetch, or a commit in another work tree, changes the tables too.
    has_moved = (known.logged, known.commit) != (logged, commit)
    moment = Moment(logged, _last_write(*lists), 0, commit) if has_moved else known
    if has_store:
        with suppress(OSError):
            write_atomically(store / ANSWER_NAME, json.dumps([tables, moment.as_number()]).encode())
    return moment
