"""A file's size, mtime, ctime and inode as one number, which changes with every write."""

import os
import time
from collections.abc import Callable, Iterable
from operator import attrgetter
from pathlib import Path

# A second write within one tick of the clock can leave a stamp as it was, so a younger one proves nothing.
FINE_TICK_NS = 50_000_000
COARSE_TICK_NS = 2_000_000_000

UNSETTLED, MISSING, NO_ACCESS, UNPRINTABLE = range(4)

Stat = Callable[..., os.stat_result]

_fields = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns", "st_ino")


def current_stamps(root: Path, paths: Iterable[str], stat: Stat = os.lstat) -> list[int]:
    """For comparing with stored stamps. Every query runs this loop over the whole repository."""
    # From an open folder, the system need not walk down to the root for each file.
    folder = os.open(root, os.O_RDONLY) if os.stat in os.supports_dir_fd else None
    stamps = []
    try:
        for path in paths if folder is not None else (os.path.join(root, path) for path in paths):
            try:
                stamps.append(hash(_fields(stat(path or ".", dir_fd=folder))))
            except OSError as error:
                stamps.append(_failure(error))
    finally:
        if folder is not None:
            os.close(folder)
    return stamps


def settled_stamps(root: Path, paths: Iterable[str], stat: Stat = os.lstat, since_ns: int = 0) -> list[int]:
    """For storing. Whatever was written around `since_ns` or later gets a stamp that equals no current one."""
    base, stamps, now = str(root), [], time.time_ns()
    for path in paths:
        try:
            found = stat(os.path.join(base, path))
        except OSError as error:
            stamps.append(_failure(error))
            continue
        tick = FINE_TICK_NS if found.st_ctime_ns % 1_000_000_000 else COARSE_TICK_NS
        first, last = (since_ns or now) - tick, time.time_ns() + tick
        is_young = first < found.st_ctime_ns < last or first < found.st_mtime_ns < last
        stamps.append(UNSETTLED if is_young else hash(_fields(found)))
    return stamps


def _failure(error: OSError) -> int:
    return MISSING if isinstance(error, FileNotFoundError | NotADirectoryError) else NO_ACCESS
