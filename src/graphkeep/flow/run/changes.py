"""What a run has changed in the tree. It is learnt from the journal, since shell commands edit files too."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from graphkeep.history.activity import Activity
from graphkeep.history.recording import is_litter, record_all_files
from graphkeep.store.flows import Difference, FlowStore
from graphkeep.store.journal import Edit, Proof
from graphkeep.store.texts import line_digests, lines_of
from graphkeep.workspace.workspace import store_and_listing
from graphkeep.worktree.contents import is_unread, read_content, stored_by_git
from graphkeep.worktree.file_table import FileTable

NOT_KEPT = "[an earlier line, which was never committed]"


def _blocks(before: Sequence[Hashable], after: Sequence[Hashable]) -> Iterator[tuple[range, range]]:
    for how, old, old_end, new, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if how != "equal":
            yield range(old, old_end), range(new, new_end)


def lines_changed(before: list[str], after: list[str]) -> int:
    """A line that is replaced counts once."""
    return sum(max(len(old), len(new)) for old, new in _blocks(before, after))


class Change(NamedTuple):
    """What the edits of one file since the flow's last look add up to."""

    path: str
    before: str | None
    after: str | None
    edits: list[Edit]  # those after the last that git's log accounts for

    @property
    def by_tool(self) -> list[Edit]:
        """Where the gate lets a doubt speak for the agent, a flow must not let its work pass unchecked."""
        return [edit for edit in self.edits if edit.session or edit.proof != Proof.NONE]

    @property
    def is_named(self) -> bool:
        return any(edit.proof == Proof.NAMED for edit in self.edits)

    @property
    def start(self) -> str | None:
        """The content that a tool found, or else the one that git left."""
        return next((edit.before for edit in self.by_tool or self.edits), self.before)


def _summed(edits: Sequence[Edit]) -> Iterator[Change]:
    by_path = defaultdict(list)
    for edit in edits:
        by_path[edit.path].append(edit)
    for path, own in sorted(by_path.items()):
        if own[0].before != own[-1].after:
            after_git = list(takewhile(lambda edit: edit.proof != Proof.GIT, reversed(own)))
            yield Change(path, own[0].before, own[-1].after, after_git[::-1])


class Base(NamedTuple):
    """A file as the run found it."""

    text: bytes | None
    lines: list[bytes]  # the digest of each


class Changes:
    def __init__(self, root: Path, store: FlowStore, reports: set[str]) -> None:
        self._root, self._store, self._reports = root, store, reports

    @cached_property
    def differences(self) -> dict[str, Difference]:
        return self._store.differences()

    @property
    def paths(self) -> list[str]:
        return list(self.differences)

    @property
    def has_baseline(self) -> bool:
        return self._store.journal.flow_step is not None

    def look(self, activity: Activity, is_the_runs: Callable[[Change], bool]) -> list[Change]:
        """The files that changed since the last look. Others' changes do not bring a file into the run's diff."""
        journal = self._store.journal
        record_all_files(journal, FileTable(self._root, *store_and_listing(self._root)), activity)
        step = journal.flow_step
        edits = journal.all_since(journal.last_step() if step is None else step)
        journal.flow_step = edits[-1].step if edits else step or journal.last_step()
        if step is None:
            self.begin_anew()
            return []
        changes, differences = [], dict(self.differences)
        for change in _summed([e for e in edits if e.path not in self._reports and not is_litter(e.path)]):
            known = differences.pop(change.path, None)
            # A file that git has begun to ignore is still there.
            if change.after is None and (self._root / change.path).exists():
                continue
            changes.append(change)
            if known or is_the_runs(change):
                differences[change.path] = Difference(known.before if known else change.start, change.after)
        self._save({path: found for path, found in sorted(differences.items()) if found.before != found.after})
        return changes

    def _save(self, differences: dict[str, Difference]) -> None:
        if differences != self.differences:
            self._store.save_differences(differences)
            self.differences = differences

    def begin_anew(self) -> None:
        had_differences = bool(self.differences)
        self._save({})
        self._store.journal.forget_unused(has_dropped_versions=had_differences)

    def _base(self, path: str) -> Base:
        name = self.differences[path].before
        if name is None or is_unread(name):
            return Base(None, [])
        text, lines = self._store.journal.contents.version(name)
        if text is not None and lines is not None:
            return Base(text, lines)
        content = stored_by_git(self._root, [name]).get(name)
        return Base(None, lines) if content is None and lines else Base(content or text, line_digests(content or text))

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
