"""Git's index: what is staged, and the size and times that each file had then. Reading it runs no filter."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from graphkeep.worktree.git import git, git_folder, git_output

ENTRY = r"(\d{6}) (\w+) (\d)\t([^\0]*)\0 +ctime: (\d+):(\d+)\s+mtime: (\d+):(\d+)\s[^\0]*?size: (\d+)\tflags: (\w+)\n"
SUBMODULE_MODE = "160000"
# Windows limits the length of a command.
MAX_NAMED = 40
INTENT_TO_ADD, SKIP_WORKTREE = 1 << 29, 1 << 30


class Entry(NamedTuple):
    mode: str
    content: str
    is_conflicted: bool
    times: tuple[int, int, int]
    flags: int

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("10")

    @property
    def is_skipped(self) -> bool:
        return bool(self.flags & SKIP_WORKTREE)

    @property
    def is_staged(self) -> bool:
        """`git add -N` makes an entry that no commit takes."""
        return not self.flags & INTENT_TO_ADD

    def fits(self, root: Path, path: str) -> bool:
        """Whether the file is untouched since git last read or wrote it."""
        try:
            found = os.lstat(os.path.join(root, path))
        except OSError:
            return False
        return self.is_file and self.times == (found.st_size, found.st_mtime_ns, found.st_ctime_ns)

    def shows_unchanged(self, root: Path, path: str, content: str | None) -> bool:
        """Whether the file is still as git would write that content, which tells without running a filter."""
        return self.content == content and self.fits(root, path)


def index_entries(root: Path, paths: Sequence[str] = (), index: Path | None = None) -> dict[str, Entry]:
    """Of these files at least, or of all."""
    named = [f":(literal){path}" for path in paths] if len(paths) <= MAX_NAMED else []
    listed = os.fsdecode(git_output(root, "ls-files", "-z", "--stage", "--debug", "--", *named, index=index))
    return {
        path: Entry(mode, content, stage != "0", (int(size), _ns(ms, mn), _ns(cs, cn)), int(flags, 16))
        for mode, content, stage, path, cs, cn, ms, mn, size, flags in re.findall(ENTRY, listed)
    }


def staged_ids(root: Path) -> set[str]:
    """The contents that the index names, which git therefore has. Empty without its help."""
    listed = git(root, "ls-files", "-z", "--stage") if git_folder(root) else None
    return {entry.split(" ", 2)[1] for entry in os.fsdecode(listed or b"").split("\0")[:-1]}


def _ns(seconds: str, nanoseconds: str) -> int:
    return int(seconds) * 1_000_000_000 + int(nanoseconds)


def index_being_committed(root: Path) -> Path | None:
    """`git commit -a` and `git commit PATH` give their hooks an index of their own."""
    name = os.environ.get("GIT_INDEX_FILE")
    return Path(name).absolute() if name and git_folder(Path.cwd()) == git_folder(root) else None
