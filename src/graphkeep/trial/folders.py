"""A trial's temporary folders: making them, and putting them back as they were."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import wipe
from graphkeep.store.scratch import scratch_folder

# A cold run's path must not name graphkeep.
SCRATCH_PREFIX = "trial"


def restore(original: Path, copy: Path, untouched_before: int) -> None:
    """Copies only what differs, or has a later ctime: a whole `node_modules` for each run would take hours."""
    missing = {entry.name: entry.stat(follow_symlinks=False) for entry in os.scandir(original)}
    for entry in list(os.scandir(copy)):
        now, then = entry.stat(follow_symlinks=False), missing.get(entry.name)
        if then is None or now.st_mode != then.st_mode:
            wipe(copy / entry.name)
        elif stat.S_ISDIR(now.st_mode):
            restore(original / entry.name, copy / entry.name, untouched_before)
            del missing[entry.name]
        elif now.st_ctime_ns < untouched_before and (now.st_size, now.st_mtime_ns) == (then.st_size, then.st_mtime_ns):
            del missing[entry.name]
        else:
            wipe(copy / entry.name)
    for name, then in missing.items():
        if stat.S_ISDIR(then.st_mode):
            shutil.copytree(original / name, copy / name, symlinks=True)
        else:
            shutil.copy2(original / name, copy / name, follow_symlinks=False)


@contextmanager
def scratch_folders(root: Path) -> Iterator[tuple[Path, Path]]:
    """One for the agent, and one apart from it."""
    with scratch_folder(SCRATCH_PREFIX) as near, scratch_folder(SCRATCH_PREFIX) as apart:
        if near.is_relative_to(root):
            raise GraphkeepError(f"The temporary folder {near.parent} is inside the repository. Set TMPDIR to another.")
        yield near, apart
