"""Opening, locking and discarding `graph.db`."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import once_closed
from graphkeep.store.version import version

GRAPH_NAME = "graph.db"
# A first build is written here, without a journal, and takes the name above when it is whole.
DRAFT_NAME = "draft.db"
BUSY_SECONDS = 10
# `store.rows` has one for each count of rows.
CACHED_STATEMENTS = 256
# A search touches pages all over the file, and would otherwise copy each.
MAPPED_BYTES = 2_000_000_000
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

StoreError = sqlite3.Error
# What a front end expects, and tells in the words of `explained`.
FAILURES = (GraphkeepError, OSError, StoreError, MemoryError)


def connect(folder: Path, name: str = GRAPH_NAME) -> sqlite3.Connection:
    connection = sqlite3.connect(
        folder / name, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=CACHED_STATEMENTS
    )
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def open_built(folder: Path) -> sqlite3.Connection | None:
    """A steady view of the last finished build, if this version made one."""
    if not (folder / GRAPH_NAME).exists():
        return None
    connection = connect(folder)
    try:
        connection.execute(f"PRAGMA mmap_size = {MAPPED_BYTES}")
        connection.execute("BEGIN")
        if connection.execute("PRAGMA user_version").fetchone()[0] == version(folder):
            return connection
    except sqlite3.Error as error:
        if not is_damage(error):
            connection.close()
            raise
    connection.close()
    return None


def open_draft(folder: Path) -> sqlite3.Connection:
    """A steady view of what a first build has written so far."""
    connection = connect(folder, DRAFT_NAME)
    connection.execute("BEGIN")
    return connection


def is_damage(error: BaseException) -> bool:
    return isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE_CODES


def discard(folder: Path, name: str = GRAPH_NAME) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        once_closed(partial((folder / (name + suffix)).unlink, missing_ok=True))


@contextmanager
def writer_lock(folder: Path, seconds: float, name: str = "lock") -> Iterator[bool]:
    """Yields whether the lock was had in time. It is the operating system's, so a killed holder leaves none."""
    with closing(sqlite3.connect(folder / name, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
            is_held = True
        except sqlite3.Error as error:
            if is_damage(error):
                os.truncate(folder / name, 0)
            elif error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            is_held = False
        yield is_held
