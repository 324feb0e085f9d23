"""What the store last saw of each file. Every query reads this, so it loads nothing heavy."""

import sqlite3
from contextlib import closing
from pathlib import Path

from graphkeep.store import database


def stored_stamps(connection: sqlite3.Connection) -> dict[str, int]:
    return dict(connection.execute("SELECT path, stamp FROM files"))


def stored_digest(connection: sqlite3.Connection, path: str) -> str | None:
    row = connection.execute("SELECT digest FROM files WHERE path = ?", (path,)).fetchone()
    return str(row[0]) if row else None


def restamp(folder: Path, confirmed: list[tuple[int, str, str]]) -> None:
    """Take new stamps for files whose content is as it was: each a stamp, a path and a digest."""
    with closing(database.connect(folder)) as connection:
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("BEGIN IMMEDIATE")
        connection.executemany("UPDATE files SET stamp = ? WHERE path = ? AND digest = ?", confirmed)
        connection.execute("COMMIT")
