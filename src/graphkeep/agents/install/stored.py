"""Deleting what graphkeep stores for a project."""

import os
from contextlib import suppress
from pathlib import Path

from graphkeep.core.text import some_of
from graphkeep.index.watch_lock import watcher_of
from graphkeep.store.database import discard, writer_lock
from graphkeep.store.scratch import sweep
from graphkeep.store.state import DEEP_LOCK
from graphkeep.workspace.store_files import BOOKKEEPING, files_in, is_derived
from graphkeep.workspace.workspace import find_store

# A build or a judgement that a hook started may be about to finish.
BUILD_SECONDS = 10


def comes_to_rest(store: Path, seconds: float) -> bool:
    """Waits for what hooks have left running."""
    for lock in ("judge-lock", "lock"):
        with writer_lock(store, seconds, lock) as is_free:
            if not is_free:
                return False
    return True


def delete_graph(root: Path, *, dry_run: bool) -> list[str]:
    """What to tell the user."""
    store = find_store(root)
    if not dry_run:
        sweep()
    if not store.is_dir():
        return []
    theirs = sorted(file.relative_to(store).as_posix() for file in _sorted_out(store)[1])
    but = f", but for what is not graphkeep's to delete: {some_of(theirs)}" if theirs else ""
    if dry_run:
        return [f"Would delete {store} (the graph){but}"]
    if watcher := watcher_of(store):
        return [f"Kept {store}, since `graphkeep watch` is running as {watcher}. End it, and uninstall again."]
    if not comes_to_rest(store, BUILD_SECONDS):
        return [f"Kept {store}, since a hook's work is still running. Uninstall again when it has ended."]
    for file in _sorted_out(store)[0]:
        file.unlink(missing_ok=True)
    for folder, _, _ in os.walk(store, topdown=False):
        with suppress(OSError):
            os.rmdir(folder)
    return [f"Deleted {store} (the graph){but}"]


def _sorted_out(store: Path) -> tuple[list[Path], list[Path]]:
    """graphkeep's files and the user's. While any of theirs stays, git must go on ignoring the folder."""
    ours, theirs, ignore_file = [], [], store / ".gitignore"
    for name, file in files_in(store):
        if is_derived(name, file) or BOOKKEEPING.fullmatch(name):
            ours.append(file)
        elif file != ignore_file:
            theirs.append(file)
    return ours if theirs else [*ours, ignore_file], theirs


def delete_state(state: Path) -> None:
    discard(state.parent, state.name)
    discard(state.parent, DEEP_LOCK)
    with suppress(OSError):
        state.parent.rmdir()
