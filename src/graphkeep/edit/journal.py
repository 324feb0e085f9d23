"""The record of an edit that is being written: each file's content before and after.

Invariant: it is whole and on the disk before the first file changes, and goes only when the last change is there too.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.files import flush_file, flush_folder, once_closed, real_path, wipe
from graphkeep.edit.journal_homes import is_safe_home, journal_homes, temporary_home
from graphkeep.edit.texts import FileEdit
from graphkeep.store.database import StoreError
from graphkeep.store.scratch import folders_in, held_folder, lock_of, taken_over

FILE, DRAFT = "journal", "draft"
# A live writer is about to finish, and its tree is better read whole.
WRITER_SECONDS = 1
# A root that is gone may be on a drive that comes back.
ORPHAN_SECONDS = 30 * 24 * 3600


class _Head(NamedTuple):
    """A journal's first line, and when it was written."""

    root: str
    inode: int
    title: str
    seal: list[int]
    time: float


class EditJournal(NamedTuple):
    folder: Path
    root: Path
    title: str  # such as "The rename of `total` to `gross`"
    edits: list[FileEdit]

    @property
    def spare_name(self) -> str:
        """Of the one file that stands beside another, for as long as it takes to replace that."""
        return f".{self.folder.name}.tmp"

    def close(self) -> None:
        for folder in sorted({(self.root / edit.path).parent for edit in self.edits}):
            flush_folder(folder)
        once_closed((self.folder / FILE).unlink)
        flush_folder(self.folder)


@contextmanager
def journalled(root: Path, title: str, edits: list[FileEdit]) -> Iterator[EditJournal]:
    """A journal that the caller does not close is left for the next command."""
    causes = []
    # Another command may remove an empty home just as this one makes it.
    for home in (home for home in journal_homes() for _ in range(2)):
        with ExitStack() as holding:
            try:
                journal = EditJournal(holding.enter_context(_new_folder(home, root)), root, title, edits)
                _write(journal)
            except (OSError, StoreError, GraphkeepError) as error:
                causes.append(explained(error))
                continue
            yield journal
            return
    raise GraphkeepError(f"No file was changed, since the edit's journal cannot be written. {causes[0]}")


@contextmanager
def _new_folder(home: Path, root: Path) -> Iterator[Path]:
    if real_path(home).is_relative_to(root):
        raise GraphkeepError(f"{home} is inside the repository. Set XDG_DATA_HOME or TMPDIR to a folder outside it.")
    home.mkdir(0o700, parents=True, exist_ok=True)
    if not is_safe_home(home, root):
        raise GraphkeepError(f"{home} is not yours alone. Delete it.")
    try:
        with held_folder(home, "graphkeep") as folder:
            try:
                yield folder
            finally:
                _wipe_if_closed(folder)
    finally:
        with suppress(OSError):
            home.rmdir()


def _wipe_if_closed(folder: Path) -> None:
    if not (folder / FILE).exists():
        wipe(folder)


def _seal(folder: Path) -> list[int]:
    """What no archive can choose."""
    lock = lock_of(folder).stat()
    return [lock.st_ino, lock.st_ctime_ns]


def _write(journal: EditJournal) -> None:
    folder, root = journal.folder, journal.root
    head = {"root": str(root), "inode": root.stat().st_ino, "title": journal.title, "seal": _seal(folder)}
    rows = [[e.path, e.before.decode("latin-1"), e.after.decode("latin-1"), e.new_path] for e in journal.edits]
    (folder / DRAFT).touch(0o600)
    with (folder / DRAFT).open("wb") as stream:
        stream.write(f"{json.dumps(head)}\n{json.dumps(rows)}".encode())
        flush_file(stream)
    once_closed(lambda: os.replace(folder / DRAFT, folder / FILE))
    for parent in (folder, *folder.parents[:2]):
        flush_folder(parent)


def abandoned(home: Path, root: Path) -> Iterator[EditJournal]:
    """The journals of dead writers in or around this root, the latest first. Each is held until the next is given."""
    heads = {folder: _head(folder) for folder in folders_in(home)}
    for folder, head in sorted(heads.items(), key=lambda pair: -pair[1].time if pair[1] else 0):
        written_in = _written_in(head, root) if head else None
        if head and written_in is None and not _is_orphan(head):
            continue
        with taken_over(folder, WRITER_SECONDS if written_in else 0) as is_abandoned:
            if not is_abandoned:
                continue
            if head and (written_in is None or _is_foreign(folder, head)):
                wipe(folder)
            elif head and written_in and (folder / FILE).exists():
                yield EditJournal(folder, written_in, head.title, _edits(folder))
            _wipe_if_closed(folder)
    with suppress(OSError):
        home.rmdir()


def _is_foreign(folder: Path, head: _Head) -> bool:
    """An archive that is unpacked among the temporary files can bring any folder there."""
    return folder.parent == temporary_home() and head.seal != _seal(folder)


def _head(folder: Path) -> _Head | None:
    """None where no journal was finished, or it is closed."""
    with suppress(FileNotFoundError), (folder / FILE).open("rb") as stream:
        return _Head(**json.loads(stream.readline()), time=(folder / FILE).stat().st_mtime)
    return None


def _edits(folder: Path) -> list[FileEdit]:
    rows = json.loads((folder / FILE).read_bytes().partition(b"\n")[2])
    return [FileEdit(path, old.encode("latin-1"), new.encode("latin-1"), moved) for path, old, new, moved in rows]


def _written_in(head: _Head, root: Path) -> Path | None:
    """The journal's root, if it shares files with this one. It may have been moved since."""
    then = Path(head.root)
    if not then.is_dir():
        return root if root.stat().st_ino == head.inode else None
    return then if then.is_relative_to(root) or root.is_relative_to(then) else None


def _is_orphan(head: _Head) -> bool:
    return not Path(head.root).is_dir() and time.time() - head.time > ORPHAN_SECONDS
