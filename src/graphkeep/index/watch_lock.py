"""One watcher a work tree. The lock is the operating system's, so a killed watcher leaves none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.store.database import writer_lock
from graphkeep.workspace.workspace import create_store

FOLDER = "watch"
# `status` holds the lock for a moment to see whether it is free.
PATIENCE_SECONDS = 0.5


@contextmanager
def watch_lock(store: Path) -> Iterator[Path]:
    """Yields a file that is there for as long as the lock holds: `git clean` may take both away."""
    create_store(store)
    (store / FOLDER).mkdir(exist_ok=True)
    with writer_lock(store / FOLDER, PATIENCE_SECONDS) as is_held:
        if not is_held:
            raise GraphkeepError(f"`graphkeep watch` is already running here, as {_holder(store)}.")
        mark = store / FOLDER / f"{os.getpid()}.pid"
        for stale in mark.parent.glob("*.pid"):
            stale.unlink()
        mark.touch()
        try:
            yield mark
        finally:
            with suppress(OSError):
                mark.unlink()


def watcher_of(store: Path) -> str:
    """The running watcher's process, or an empty string."""
    if not any((store / FOLDER).glob("*.pid")):
        return ""
    with writer_lock(store / FOLDER, 0) as is_free:
        return "" if is_free else _holder(store)


def _holder(store: Path) -> str:
    return next((f"process {mark.stem}" for mark in (store / FOLDER).glob("*.pid")), "another process")
