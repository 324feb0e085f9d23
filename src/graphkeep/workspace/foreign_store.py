"""Taking over a `.graphkeep/` that was not made here: all that graphkeep would read in it goes, and the rest stays."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from graphkeep.workspace.store_files import files_in, is_derived
from graphkeep.worktree.listing_cache import NAME, was_listed_in
from graphkeep.worktree.provenance import is_made_here, mark_made_here

WIRING_RECORD = "graphkeep-wiring.json"
# Between writing a file and giving it its name.
WRITING_NS = 100_000_000


def take_over(root: Path, store: Path) -> None:
    found = {file: os.lstat(file) for file in _believed(root, store)}
    # Another process may have taken it over meanwhile, and filled it anew.
    if is_made_here(store):
        return
    for file, before in found.items():
        with suppress(FileNotFoundError):
            if os.lstat(file).st_ctime_ns == before.st_ctime_ns:
                file.unlink()
    mark_made_here(store)


def _believed(root: Path, store: Path) -> Iterator[Path]:
    """A lock stays, since nothing is read from it and a process may hold it."""
    for name, file in files_in(store):
        is_linked_lock = name == "watch/lock" and (file.is_symlink() or not file.is_file())
        is_foreign_record = name == WIRING_RECORD and not _was_written_here(root, store)
        if is_derived(name, file) or is_linked_lock or is_foreign_record:
            yield file


def _was_written_here(root: Path, store: Path) -> bool:
    """The record of `init` cannot be derived again. Unpacking would have given it a later time of change."""
    record = os.lstat(store / WIRING_RECORD)
    return abs(record.st_ctime_ns - record.st_mtime_ns) < WRITING_NS and was_listed_in(root, store / NAME)
