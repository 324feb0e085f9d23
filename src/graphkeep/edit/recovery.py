"""Clear up after an edit whose process died: keep it if it is all written, and otherwise undo it.

Invariant: a file is written only while it holds exactly what the edit put there.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path

from graphkeep.core.errors import explained
from graphkeep.core.files import once_closed
from graphkeep.core.text import count, some_of
from graphkeep.edit.journal import EditJournal, abandoned
from graphkeep.edit.swapping import has_other_names, is_torn, put
from graphkeep.edit.texts import FileEdit
from graphkeep.store.database import StoreError
from graphkeep.worktree.contents import read_content


class _State(Enum):
    BEFORE = auto()
    HALF = auto()  # written but not moved, or torn
    AFTER = auto()
    CHANGED = auto()  # by someone else


def recover(home: Path, root: Path, is_hidden: Callable[[Path], bool]) -> Iterator[str]:
    """What to tell of each edit."""
    try:
        for journal in abandoned(home, root):
            try:
                outcome = _settle(journal, is_hidden)
                journal.close()
            except OSError as error:
                outcome = f"It cannot be undone yet ({error.strerror}), so some files may have it and others not."
            yield f"{journal.title} was interrupted. {outcome}"
    except (OSError, StoreError, ValueError) as error:
        yield f"An interrupted edit may be half written, and its journal in {home} cannot be used. {explained(error)}"


def _settle(journal: EditJournal, is_hidden: Callable[[Path], bool]) -> str:
    root = journal.root
    for folder in {(root / edit.path).parent for edit in journal.edits}:
        with suppress(FileNotFoundError, NotADirectoryError):
            (folder / journal.spare_name).unlink()
    states = [_state(root, edit) for edit in journal.edits]
    if _State.AFTER in states and set(states) <= {_State.AFTER, _State.CHANGED}:
        outcome = f"It stands in {count(states.count(_State.AFTER), 'file')}."
    elif undone := undo(journal):
        outcome = f"It is now undone in {count(undone, 'file')}, and can be run again."
    else:
        outcome = "There was nothing to undo."
    changed = [_place(root, edit) for edit, state in zip(journal.edits, states, strict=True) if state == _State.CHANGED]
    if not changed:
        return outcome
    names = some_of(["a denied file" if is_hidden(root / path) else path for path in changed])
    return f"{outcome} What was changed since is left as it is, and may have the edit or not: {names}."


def undo(journal: EditJournal) -> int:
    """Returns in how many files. It can be interrupted and begun again."""
    root, undone = journal.root, 0
    for edit in reversed(journal.edits):
        if _state(root, edit) in (_State.BEFORE, _State.CHANGED):
            continue
        file, moved = root / edit.path, root / edit.new_path
        if _is_moved(root, edit):
            # As after `git restore`, which brings the old file back and leaves the new one.
            once_closed(moved.unlink if _is_listed(file) else partial(os.rename, moved, file))
        if _holds_the_edit(root, edit.path, edit):
            put(file, edit.before, journal.spare_name)
        undone += 1
    return undone


def _state(root: Path, edit: FileEdit) -> _State:
    path = _place(root, edit)
    content = _content(root, path, edit)
    if content == edit.before and path == edit.path:
        return _State.BEFORE
    if content == edit.after and path == edit.new_path:
        return _State.HALF if path != edit.path and _is_listed(root / edit.path) else _State.AFTER
    return _State.HALF if _holds_the_edit(root, path, edit) else _State.CHANGED


def _holds_the_edit(root: Path, path: str, edit: FileEdit) -> bool:
    content = _content(root, path, edit)
    if content is None or content == edit.before:
        return False
    return content == edit.after or (has_other_names(root / path) and is_torn(content, edit.before, edit.after))


def _content(root: Path, path: str, edit: FileEdit) -> bytes | None:
    return read_content(root, path, max(len(edit.before), len(edit.after)))


def _place(root: Path, edit: FileEdit) -> str:
    return edit.new_path if _is_moved(root, edit) else edit.path


def _is_moved(root: Path, edit: FileEdit) -> bool:
    return edit.new_path != edit.path and _is_listed(root / edit.new_path)


def _is_listed(file: Path) -> bool:
    """Under exactly this name, also where case does not count."""
    return file.parent.is_dir() and file.name in os.listdir(file.parent)
