"""Telling a folder that graphkeep made here from one that came in an archive or a copy.

The folder holds an empty file, and a record of that file's inode and change time. The system sets both when a file is
made, so no archive can bring or foresee them. Nothing is needed outside the folder, where a sandbox may not write.
"""

import os
from pathlib import Path

from graphkeep.core.files import write_atomically

ANCHOR, RECORD = ".anchor", ".made-here"
MAX_RECORD_BYTES = 200


def present_user() -> str:
    return str(os.geteuid()) if hasattr(os, "geteuid") else "-"


def maker_of(folder: Path) -> str | None:
    """The user whose graphkeep made the folder here, if any did."""
    try:
        # An archive may have put a FIFO there.
        file = os.open(folder / RECORD, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
        try:
            user, _, stamp = os.read(file, MAX_RECORD_BYTES).decode(errors="replace").partition(" ")
        finally:
            os.close(file)
        return user if stamp == _stamp(folder) else None
    except OSError:
        return None


def is_made_here(folder: Path) -> bool:
    return maker_of(folder) == present_user()


def is_mark(name: str) -> bool:
    """The record may be in the middle of being written."""
    return name in (ANCHOR, RECORD) or name.startswith(f".{RECORD}.")


def mark_made_here(folder: Path) -> None:
    """For a folder that holds nothing foreign. Processes that do this at once write the same record."""
    if not os.path.lexists(folder / ANCHOR):
        os.close(os.open(folder / ANCHOR, os.O_WRONLY | os.O_CREAT, 0o666))
    write_atomically(folder / RECORD, f"{present_user()} {_stamp(folder)}".encode())


def _stamp(folder: Path) -> str:
    """A time of birth, where the system has one, outlasts `chmod` and a backup program's attributes."""
    found = os.lstat(folder / ANCHOR)
    return f"{found.st_ino} {getattr(found, 'st_birthtime', found.st_ctime_ns)}"
