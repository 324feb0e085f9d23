"""The one table of what each file holds. The graph, debt, the gate and a flow all learn of changes from it.

Invariant: a row says what its file held while it had that stamp, so an old row misleads nobody. A lost one costs one
read, which is why the table needs no lock, and does without the disk where that cannot be written.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import compress, filterfalse, repeat
from operator import ne
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.files import write_atomically
from graphkeep.worktree import contents, sources
from graphkeep.worktree.contents import FEW_FILES, FileState, Tree, content_named, identify
from graphkeep.worktree.listing import SEPARATOR, Listing
from graphkeep.worktree.sources import UNREADABLE
from graphkeep.worktree.stamps import UNSETTLED, current_stamps

NAME = "files.json"
NO_ROW = FileState(UNSETTLED, "", "")


class _Stored(NamedTuple):
    paths: list[str]
    stamps: list[int]
    contents: list[str]
    digests: list[str]


class FileTable:
    """An instance compares each file with the disk once, and so shows one moment. A row's path must be printable."""

    def __init__(self, root: Path, store: Path, listing: Listing) -> None:
        self.root, self.store, self.listing = root, store, listing
        self._present: dict[str, int] = {}
        self._compared: set[str] = set()
        self._texts: dict[str, bytes] = {}

    def contents(self, paths: Collection[str]) -> Tree:
        """Git's id for each file that is there."""
        return self._look(paths, self._contents)

    def digests(self, paths: Collection[str]) -> dict[str, str]:
        """As `read_source` gives them. Unlike git's id, one tells line endings apart."""
        return self._look(paths, self._digests)

    def present_stamps(self, paths: Collection[str]) -> list[int]:
        """They are taken once, and need no row."""
        due = list(filterfalse(self._present.__contains__, paths))
        self._present.update(zip(due, current_stamps(self.root, due), strict=True))
        return list(map(self._present.__getitem__, paths))

    def take_stamps(self, paths: Iterable[str], stamps: Iterable[int]) -> None:
        """Those that another process has just taken."""
        self._present.update(zip(paths, stamps, strict=True))

    def _look(self, paths: Collection[str], column: dict[str, str]) -> dict[str, str]:
        self._drop_changed(paths)
        values = dict(zip(paths, map(column.get, paths, repeat("")), strict=True))
        if all(values.values()):
            return values
        unknown = [path for path, value in values.items() if not value]
        on_read = self._texts.__setitem__ if len(unknown) <= FEW_FILES else None
        self._put(identify(self.root, unknown, on_read, reads_all=column is self._digests))
        return {path: value for path in paths if (value := column.get(path))}

    def _drop_changed(self, paths: Collection[str]) -> None:
        due = list(filterfalse(self._compared.__contains__, paths))
        self._compared.update(due)
        known, present = list(map(self._stamps.get, due)), self.present_stamps(due)
        if known != present:
            for path in compress(due, map(ne, known, present)):
                self._set(path, NO_ROW)

    def stamp(self, path: str) -> int:
        """Of a file that has been looked at."""
        return self._stamps.get(path, UNSETTLED)

    def text(self, path: str, name: str) -> bytes | None:
        """The content that a look has given this id, unless the file has changed since."""
        return self._texts.get(path) or content_named(self.root, path, name)

    def take_digests(self, digests: Iterable[tuple[str, int, str]]) -> None:
        """Of files that a parser has read, each with the stamp that it had before that."""
        found = {}
        for path, stamp, digest in digests:
            if self.stamp(path) != stamp:
                found[path] = FileState(stamp, "", digest)
            elif not self._digests.get(path):
                found[path] = FileState(stamp, self._contents.get(path, ""), digest)
            elif self._digests[path] != digest:
                # Two readers disagree, so the next look reads it again.
                found[path] = NO_ROW
        self._put(found)

    def _put(self, found: Mapping[str, FileState]) -> None:
        is_lasting = False
        for path, (stamp, content, digest) in found.items():
            known = self.stamp(path)
            # A file that was away with its folder for a moment comes back with the stamp that it had.
            stamp = UNSETTLED if digest.startswith(UNREADABLE) else stamp
            if known == stamp != UNSETTLED:
                # Git's index may name a file otherwise than a reading does, and a new id would count as an edit.
                content, digest = self._contents[path] or content, digest or self._digests[path]
            self._set(path, FileState(stamp, content, digest))
            is_lasting = is_lasting or (stamp, known) != (UNSETTLED, UNSETTLED)
        if is_lasting:
            self._save()

    def _set(self, path: str, row: FileState) -> None:
        self._stamps[path], self._contents[path], self._digests[path] = row

    @cached_property
    def _origin(self) -> str:
        """The code that decides what a row holds, and the grammars that it lacks."""
        code = current_stamps(self.root, [__file__, contents.__file__, sources.__file__])
        return f"{code} {list(map(str, languages.missing_grammars()))}"

    @cached_property
    def _stored(self) -> _Stored:
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            origin, paths, stamps, ids, digests = json.loads((self.store / NAME).read_bytes())
            stored = _Stored(paths.split(SEPARATOR), stamps, ids.split(SEPARATOR), digests.split(SEPARATOR))
            is_whole = len(stored.paths) == len(stamps) == len(stored.contents) == len(stored.digests)
            if is_whole and origin == self._origin:
                return stored
        return _Stored([], [], [], [])

    # Most commands need only two of the three columns.
    @cached_property
    def _stamps(self) -> dict[str, int]:
        return dict(zip(self._stored.paths, self._stored.stamps, strict=True))

    @cached_property
    def _contents(self) -> dict[str, str]:
        return dict(zip(self._stored.paths, self._stored.contents, strict=True))

    @cached_property
    def _digests(self) -> dict[str, str]:
        return dict(zip(self._stored.paths, self._stored.digests, strict=True))

    def _save(self) -> None:
        paths = [path for path in dict.fromkeys(self.listing.everything) if self.stamp(path) != UNSETTLED]
        ids, digests = (SEPARATOR.join(map(column.__getitem__, paths)) for column in (self._contents, self._digests))
        table = [self._origin, SEPARATOR.join(paths), list(map(self._stamps.get, paths)), ids, digests]
        with suppress(OSError):
            write_atomically(self.store / NAME, json.dumps(table).encode())
