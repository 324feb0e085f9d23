"""What a run has changed in the tree. It is learnt from the files, since shell commands edit them too."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from pathlib import Path

from graphkeep.languages import is_indexed
from graphkeep.store.flows import Difference, FlowStore, Version
from graphkeep.store.texts import IsDenied, line_digests, lines_of
from graphkeep.workspace.contents import UNREAD, look_again, read_content, stored_by_git
from graphkeep.workspace.listing import INSTALLED
from graphkeep.workspace.workspace import store_and_listing

# What running a program leaves behind, also where git is not told to ignore it.
LITTER = re.compile(
    r"(?:^|/)(?:__pycache__|\.graphkeep|\.venv|\.\w+_cache|\.hypothesis|\.tox|htmlcov|[^/]+\.egg-info)/"
    r"|(?:^|/)(?:\.coverage(?:\.[^/]*)?|\.DS_Store|\.claude/settings\.local\.json)$|\.(?:pyc|swp)$"
)
NOT_KEPT = "[an earlier line, which was never committed]"


def _blocks(before: Sequence[Hashable], after: Sequence[Hashable]) -> Iterator[tuple[range, range]]:
    for how, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if how != "equal":
            yield range(old, old_end), range(new, new_end)


def lines_changed(before: list[str], after: list[str]) -> int:
    """A line that is replaced counts once."""
    return sum(max(len(old), len(new)) for old, new in _blocks(before, after))


class Changes:
    def __init__(self, root: Path, store: FlowStore, reports: set[str], is_denied: IsDenied) -> None:
        self._root, self._store, self._reports, self._is_denied = root, store, reports, is_denied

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
        seen, removed = look_again(self._root, listed, store.stamps(), self._keep)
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

    def _keep(self, path: str, name: str, content: bytes) -> None:
        self._store.keep(path, name, content, with_text=is_indexed(path) and not self._is_denied(path))

    def _base(self, path: str) -> Version:
        name = self.differences[path][0]
        if name is None or name.startswith(UNREAD):
            return Version(None, [])
        kept = self._store.kept(name)
        if kept and kept.text is not None:
            return kept
        content = stored_by_git(self._root, [name]).get(name)
        return kept if kept and content is None else Version(content, line_digests(content))

    def _changed_blocks(self, path: str, content: bytes | None) -> Iterator[tuple[range, range]]:
        return _blocks(self._base(path).lines, line_digests(content))

    def line_count(self) -> int:
        blocks = (block for path in self.differences for block in self._changed_blocks(path, self._now(path)))
        return sum(max(len(old), len(new)) for old, new in blocks)

    def new_lines(self, path: str) -> set[int]:
        """The numbers of those that the run wrote, but for blank ones."""
        lines = lines_of(content := self._now(path))
        return {index + 1 for _, new in self._changed_blocks(path, content) for index in new if lines[index].strip()}

    def patch(self, path: str) -> str:
        """With secrets masked."""
        from graphkeep.masking import is_secret_file, masked

        base, content = self._base(path), self._now(path)
        if is_secret_file(path) or b"\0" in (base.text or b"") + (content or b""):
            return f"{path} changed, and its text is not shown."
        after = masked(path, lines_of(content))
        kept = masked(path, lines_of(base.text))
        earlier = kept if len(kept) == len(base.lines) else [NOT_KEPT] * len(base.lines)
        before = list(after)
        for old, new in reversed(list(self._changed_blocks(path, content))):
            before[new.start : new.stop] = earlier[old.start : old.stop]
        diff = "\n".join(unified_diff(before, after, f"a/{path}", f"b/{path}", lineterm=""))
        return diff or f"{path} changed, and has no text to compare."

    def _now(self, path: str) -> bytes | None:
        return read_content(self._root, path)
