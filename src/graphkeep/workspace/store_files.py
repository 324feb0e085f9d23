"""Which files in `.graphkeep/` are graphkeep's own. The others, such as a flow's plan, are the user's."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

DERIVED = re.compile(
    r"(?:graph|draft|debt|sessions|commits)\.db(?:-wal|-shm|-journal)?|(?:config|listing|files|fresh|head|version)\.json"
    r"|(?:background|judge)\.log|cards/\.cards\.json"
)
# Locks, marks, and what a write that was cut short has left. No answer is read from these.
BOOKKEEPING = re.compile(
    r"lock|(?:judge|flow|review|stop)-lock|judge-queue|flow-turn|watch/(?:lock|\d+\.pid)|\.anchor|\.made-here|root"
    r"|(?:.*/)?\..+\.[0-9a-f]{8}\.tmp"
)
CARD_MARK = b"<!-- Written by graphkeep."


def files_in(store: Path) -> Iterator[tuple[str, Path]]:
    """Each with its name from the store, in lower case. No link is followed."""
    for folder, subfolders, names in os.walk(store):
        links = [name for name in subfolders if os.path.islink(os.path.join(folder, name))]
        for file in (Path(folder, name) for name in (*names, *links)):
            yield file.relative_to(store).as_posix().lower(), file


def is_derived(name: str, file: Path) -> bool:
    if DERIVED.fullmatch(name):
        return True
    if not name.startswith("cards/") or file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as card:
        return card.read(len(CARD_MARK)) == CARD_MARK
