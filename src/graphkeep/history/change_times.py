"""When a file last changed, to compare with when an agent's tool ran."""

import os
from contextlib import suppress
from pathlib import Path

# A hook starts a moment after its tool has ended.
HOOK_START_SECONDS = 3
# Files get their times from a clock that ticks. Some file systems round them down by up to two seconds.
TICK_SECONDS, ROUNDING_SECONDS = (0.02, 2)


def changed_at(root: Path, path: str) -> float:
    """At the latest. A file that is gone has left its time on a folder."""
    places = []
    for place in (Path(path), *Path(path).parents):
        with suppress(OSError):
            places.append(os.lstat(root / place))
    found, *folders = places
    # A file keeps its times when its folder is moved, which changes only one of that folder's.
    moves = [folder.st_ctime for folder in folders if folder.st_ctime > folder.st_mtime]
    moment = max(found.st_mtime, found.st_ctime, *moves)
    return moment + (ROUNDING_SECONDS if moment.is_integer() else TICK_SECONDS)
