"""The one table of what each file holds. The graph, debt, the gate and a flow all learn of changes from it.

Invariant: a row says what its file held while it had that stamp, so an old row misleads nobody. A lost one costs one
read, which is why the table needs no lock, and does without the disk where that cannot be written.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Final, Literal

from graphkeep import languages
from graphkeep.core.files import write_atomically
from graphkeep.worktree import contents, sources
from graphkeep.worktree.contents import FEW_FILES, FileState, Tree, content_named, identify
from graphkeep.worktree.listing import SEPARATOR, Listing
from graphkeep.worktree.sources import UNREADABLE
from graphkeep.worktree.stamps import UNSETTLED, current_stamps

NAME = "files.json"
# A `FileState` as a plain tuple, which takes a tenth of the time to make.
Row = tuple[int, str, str]
STAMP: Final = 0
CONTENT: Final = 1
DIGEST: Final = 2
NO_ROW: Row = (UNSETTLED, "", "")


class FileTable:
    """An instance compares each file with the disk once, and so shows one moment. Its paths must be printable."""

    def __init__(self, root: Path, store: Path, listing: Listing) -> None:
        self.root, self.store, self.listing = root, store, listing
        self._compared: set[str] = set()
        self._texts: dict[str, bytes] = {}

    def contents(self, paths: Collection[str]) -> Tree:
        """Git's id for each file that is there."""
        return self._look(paths, CONTENT)

    def digests(self, paths: Collection[str]) -> dict[str, str]:
        """As `read_source` gives them. Unlike git's id, one tells line endings apart."""
        return self._look(paths, DIGEST)

    def _look(self, paths: Collection[str], column: Literal[1, 2]) -> dict[str, str]:
        rows, compared = self._rows, self._compared
        due = [path for path in paths if path not in compared] if compared else paths
        stamps = current_stamps(self.root, due)
        for path in [path for path, now in zip(due, stamps, strict=True) if rows.get(path, NO_ROW)[STAMP] != now]:
            rows.pop(path, None)
        compared.update(due)
        values = {path: rows.get(path, NO_ROW)[column] for path in paths}
        if unknown := [path for path, value in values.items() if not value]:
            on_read = self._texts.__setitem__ if len(unknown) <= FEW_FILES else None
            found = identify(self.root, unknown, on_read, reads_all=column == DIGEST)
            self._put(found)
            for path in unknown:
                if path in found:
                    values[path] = found[path][column]
                else:
                    del values[path]
        return values

    def stamp(self, path: str) -> int:
        """Of a file that has been looked at."""
        return self._rows.get(path, NO_ROW)[STAMP]

    def text(self, path: str, name: str) -> bytes | None:
        """The content that a look has given this id, unless the file has changed since."""
        return self._texts.get(path) or content_named(self.root, path, name)

    def take_digests(self, digests: Iterable[tuple[str, int, str]]) -> None:
        """Of files that a parser has read, each with the stamp that it had before that."""
        found = {}
        for path, stamp, digest in digests:
            known, content, known_digest = self._rows.get(path, NO_ROW)
            if known != stamp:
                found[path] = FileState(stamp, "", digest)
            elif not known_digest:
                found[path] = FileState(stamp, content, digest)
            elif known_digest != digest:
                # Two readers disagree, so the next look reads it again.
                found[path] = FileState(*NO_ROW)
        self._put(found)

    def _put(self, found: Mapping[str, FileState]) -> None:
        is_lasting = False
        for path, (stamp, content, digest) in found.items():
            known, _, known_digest = self._rows.get(path, NO_ROW)
            # A file that was away with its folder for a moment comes back with the stamp that it had.
            stamp = UNSETTLED if digest.startswith(UNREADABLE) else stamp
            self._rows[path] = (stamp, content, digest or (known_digest if known == stamp else ""))
            is_lasting = is_lasting or stamp != UNSETTLED or known != UNSETTLED
        if is_lasting:
            self._save()

    @cached_property
    def _origin(self) -> str:
        """The code that decides what a row holds, and the grammars that it lacks."""
        code = current_stamps(self.root, [__file__, contents.__file__, sources.__file__])
        return f"{code} {list(map(str, languages.missing_grammars()))}"

    @cached_property
    def _rows(self) -> dict[str, Row]:
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            origin, paths, stamps, ids, digests = json.loads((self.store / NAME).read_bytes())
            if origin == self._origin:
                columns = zip(stamps, ids.split(SEPARATOR), digests.split(SEPARATOR), strict=True)
                return dict(zip(paths.split(SEPARATOR), columns, strict=True))
        return {}

    def _save(self) -> None:
        listed = set(self.listing.everything)
        rows = {path: row for path, row in self._rows.items() if path in listed}
        stamps, ids, digests = zip(*rows.values(), strict=True) if rows else ((), (), ())
        table = [self._origin, SEPARATOR.join(rows), stamps, SEPARATOR.join(ids), SEPARATOR.join(digests)]
        with suppress(OSError):
            write_atomically(self.store / NAME, json.dumps(table).encode())
