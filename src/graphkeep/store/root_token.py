"""The token by which a root is known again after its folder has moved, since `state.db` keeps it under its path."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import write_atomically
from graphkeep.worktree.contents import read_content
from graphkeep.worktree.root import STORE_FOLDER

TOKEN_NAME = "root"
MAX_BYTES = 10_000


class RootToken(NamedTuple):
    token: str
    root: Path  # where it was written


def read_token(root: Path) -> RootToken | None:
    """An archive can bring one, so it counts only where `state.db` has it too."""
    token, _, written_at = (read_content(root, f"{STORE_FOLDER}/{TOKEN_NAME}", MAX_BYTES) or b"").partition(b"\n")
    is_sound = token.isalnum() and written_at and b"\0" not in written_at
    return RootToken(token.decode(), Path(os.fsdecode(written_at))) if is_sound else None


def leave_token(db: sqlite3.Connection, root: Path, project: str) -> None:
    """Where that cannot be done now, it is done another time."""
    folder, found, name = root / STORE_FOLDER, read_token(root), os.fsencode(root)
    row = db.execute("SELECT token FROM roots WHERE root = ?", (name,)).fetchone()
    if (row and found == (row[0], root)) or folder.is_symlink() or not folder.is_dir():
        return
    token = row[0] if row else os.urandom(16).hex()
    with suppress(OSError, sqlite3.OperationalError):
        write_atomically(folder / TOKEN_NAME, token.encode() + b"\n" + name)
        db.execute("REPLACE INTO roots VALUES (?, ?, ?)", (name, token, project))
