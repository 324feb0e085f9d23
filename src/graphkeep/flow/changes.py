"""What a run has changed in the tree. It is learnt from the files, since shell commands edit them too."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from pathlib import Path

from graphkeep.store.flows import Difference, FlowStore
from graphkeep.workspace.contents import UNREAD, look_again, read_content, stored_by_git
from graphkeep.workspace.listing import INSTALLED
from graphkeep.workspace.workspace import store_and_listing

# What running a program leaves behind, also where git is not told to ignore it.
LITTER = re.compile(
    r"(?:^|/)(?:__pycache__|\.graphkeep|\.venv|\.\w+_cache|\.hypothesis|\.tox|htmlcov|[^/]+\.egg-info)/"
    r"|(?:^|/)(?:\.coverage(?:\.[^/]*)?|\.DS_Store|\.claude/settings\.local\.json)$|\.(?:pyc|swp)$"
)


def lines_of(content: bytes | None) -> list[str]:
    text = (content or b"").decode("utf-8", "replace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def _blocks(before: list[str], after: list[str]) -> Iterator[tuple[range, range]]:
    for how, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if how != "equal":
            yield range(old, old_end), range(new, new_end)


def lines_changed(before: list[str], after: list[str]) -> int:
    """A line that is replaced counts once."""
    return sum(max(len(old), len(new)) for old, new in _blocks(before, after))


class Changes:
    def __init__(self, root: Path, store: FlowStore, reports: set[str]) -> None:
        self._root, self._store, self._reports = root, store, reports

    @cached_property
    def differences(self) -> dict[str, Difference]:
        return self._store.differences()

    @property
    def paths(self) -> list[str]:
        return list(self.differences)

    def look(self, is_the_runs: Callable[[str], bool]) -> dict[str, Difference]:
        """The files that changed since the last look. Others' changes do not bring a file into the run's diff."""
        store, known = self._store, self.differences
        listed = [
            path
            for path in store_and_listing(self._root)[1].everything
            if path.isprintable() and path not in self._reports and not LITTER.search(path)
            if not INSTALLED.search(path)
        ]
        seen, removed = look_again(self._root, listed, store.stamps(), store.keep)
        now: dict[str, tuple[int, str | None]] = {
            path: (stamp, self._unread(path) if content == UNREAD else content)
            for path, (stamp, content) in seen.items()
        }
        now |= dict.fromkeys(removed, (0, None))
        moved = {path: (old, new) for path, (_, new) in now.items() if (old := store.content_of(path)) != new}
        store.see(now)
        # A file that git has begun to ignore is still there.
        hidden = {path for path in removed if (self._root / path).exists()}
        store.rebase(path for path in moved if path in hidden or (path not in known and not is_the_runs(path)))
        if moved:
            del self.differences
        return {path: difference for path, difference in moved.items() if path not in hidden}

    def _unread(self, path: str) -> str:
        file = self._root / path
        return f"{UNREAD}{file.readlink() if file.is_symlink() else file.is_file() and file.stat().st_size}"

    def begin_anew(self) -> None:
        if self.differences:
            self._store.rebase(self.differences)
            self._store.forget_unused()
            del self.differences

    def content(self, name: str | None) -> bytes | None:
        if name is None or name.startswith(UNREAD):
            return None
        kept = self._store.kept(name)
        return stored_by_git(self._root, [name]).get(name) if kept is None else kept

    def _sides(self, path: str) -> tuple[list[str], list[str]]:
        return lines_of(self.content(self.differences[path][0])), lines_of(read_content(self._root, path))

    def line_count(self) -> int:
        return sum(lines_changed(*self._sides(path)) for path in self.differences)

    def new_lines(self, path: str) -> set[int]:
        """The numbers of those that the run wrote, but for blank ones."""
        before, after = self._sides(path)
        return {index + 1 for _, new in _blocks(before, after) for index in new if after[index].strip()}

    def patch(self, path: str) -> str:
        before, after = self._sides(path)
        if before == after or any("\0" in line for line in (*before, *after)):
            return f"{path} changed, and has no text to compare."
        return "\n".join(unified_diff(before, after, f"a/{path}", f"b/{path}", lineterm=""))
