"""Write several files, all or none."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.files import once_closed
from graphkeep.core.processes.signals import signals_held
from graphkeep.edit.journal import EditJournal, journalled
from graphkeep.edit.recovery import undo
from graphkeep.edit.swapping import put
from graphkeep.edit.texts import FileEdit
from graphkeep.worktree.contents import read_content

UNTOUCHED = "No file was changed."


def write_all(root: Path, edits: list[FileEdit], title: str) -> None:
    """If this process is killed, the journal lets the next command undo what it has written."""
    if not edits:
        return
    for edit in edits:
        with _writing(edit):
            _require_as_planned(root, edit)
    with signals_held(), journalled(root, title, edits) as journal:
        begun: list[FileEdit] = []
        try:
            _write(journal, begun)
        except BaseException:
            _take_back(journal._replace(edits=begun))
            raise
        journal.close()


def _write(journal: EditJournal, begun: list[FileEdit]) -> None:
    root, written = journal.root, set()
    for edit in journal.edits:
        file = root / edit.path
        with _writing(edit):
            # Hard links to one file are written at once.
            if (_identity(file), edit.after) in written:
                begun.append(edit)
            else:
                _require_as_planned(root, edit)
                begun.append(edit)
                put(file, edit.after, journal.spare_name)
                written.add((_identity(file), edit.after))
            if edit.new_path != edit.path:
                once_closed(partial(os.rename, file, root / edit.new_path))


def _identity(file: Path) -> tuple[int, int] | Path:
    entry = file.stat()
    return (entry.st_dev, entry.st_ino) if entry.st_nlink > 1 else file


def _take_back(journal: EditJournal) -> None:
    try:
        undo(journal)
        journal.close()
    except OSError as error:
        raise GraphkeepError(
            f"The edit failed half-way, and cannot be undone yet. {explained(error)} The next command tries again."
        ) from None


@contextmanager
def _writing(edit: FileEdit) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraphkeepError(f"{edit.path} cannot be written: {error.strerror}. {UNTOUCHED}") from None


def _require_as_planned(root: Path, edit: FileEdit) -> None:
    file = root / edit.path
    if read_content(root, edit.path, len(edit.before)) != edit.before:
        raise GraphkeepError(f"{edit.path} changed meanwhile. {UNTOUCHED} Run the command again.")
    if not file.stat().st_mode & stat.S_IWUSR or not os.access(file, os.W_OK):
        raise GraphkeepError(f"{edit.path} is read-only. {UNTOUCHED}")
    if is_taken(root, edit):
        raise GraphkeepError(f"{edit.new_path} exists. {UNTOUCHED}")


def is_taken(root: Path, edit: FileEdit) -> bool:
    """Where case does not count, a new name may be the file's own."""
    new = root / edit.new_path
    return os.path.lexists(new) and not os.path.samestat(new.lstat(), (root / edit.path).lstat())
