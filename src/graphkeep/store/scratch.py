"""Private folders for work in progress. Each has a lock beside it, which tells whether its process still lives."""

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import is_own, wipe
from graphkeep.store.database import BUSY_SECONDS, StoreError, writer_lock

PREFIX = "graphkeep"
LOCK_NAME = re.compile(r"[a-z]+-[0-9a-f]{16}\.graphkeep-lock")
LOCK_SUFFIX = ".graphkeep-lock"
# A lock is made, then taken, and only then gets its folder.
STARTING_SECONDS = 60


@contextmanager
def scratch_folder(prefix: str = PREFIX) -> Iterator[Path]:
    """An empty folder among the temporary files. If this process is killed, a later one deletes it."""
    sweep()
    with held_folder(_temporary_folder(), prefix) as folder:
        try:
            yield folder
        finally:
            wipe(folder)


def sweep() -> None:
    """Delete the scratch folders of processes that are gone."""
    with suppress(OSError, StoreError):
        for folder in folders_in(_temporary_folder()):
            with taken_over(folder, 0) as is_abandoned:
                if is_abandoned:
                    wipe(folder)


def _temporary_folder() -> Path:
    return Path(gettempdir()).resolve()


@contextmanager
def held_folder(base: Path, prefix: str) -> Iterator[Path]:
    """A new one in `base`. If the caller does not delete it, it is abandoned."""
    folder = base / f"{prefix}-{os.urandom(8).hex()}"
    lock = lock_of(folder)
    try:
        lock.touch(0o600, exist_ok=False)
        with writer_lock(base, BUSY_SECONDS, lock.name) as is_held:
            if not is_held:
                raise GraphkeepError(f"Another program has locked {lock}. Try again.")
            folder.mkdir(0o700)
            yield folder
    finally:
        _drop_unused_lock(folder)


def folders_in(base: Path) -> list[Path]:
    """This user's, whether they are held or abandoned."""
    found = []
    for name in filter(LOCK_NAME.fullmatch, os.listdir(base)):
        folder = base / name.removesuffix(LOCK_SUFFIX)
        with suppress(OSError):
            lock = lock_of(folder).lstat()
            if not is_own(lock) or not stat.S_ISREG(lock.st_mode):
                continue
            if not os.path.lexists(folder):
                if time.time() - lock.st_mtime > STARTING_SECONDS:
                    _drop_unused_lock(folder)
            elif is_own(entry := folder.lstat()) and stat.S_ISDIR(entry.st_mode):
                found.append(folder)
    return found


@contextmanager
def taken_over(folder: Path, seconds: float) -> Iterator[bool]:
    """Yields whether the folder is abandoned, and then holds it."""
    try:
        with writer_lock(folder.parent, seconds, lock_of(folder).name) as is_held:
            yield is_held and folder.is_dir()
    finally:
        _drop_unused_lock(folder)


def lock_of(folder: Path) -> Path:
    return folder.with_name(folder.name + LOCK_SUFFIX)


def _drop_unused_lock(folder: Path) -> None:
    if not os.path.lexists(folder):
        with suppress(OSError):
            lock_of(folder).unlink()
