"""Opening, locking and discarding `graph.db`."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from operator import attrgetter
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import once_closed
from graphkeep.languages import missing_grammars

GRAPH_NAME = "graph.db"
# A first build is written here, without a journal, and takes the name above when it is whole.
DRAFT_NAME = "draft.db"
# The code that decides what a graph holds.
MAKERS = (
    "languages",
    "documents",
    "frameworks",
    "link",
    "store",
    "index",
    "workspace",
    "worktree",
    "masking",
    "core/jsonc.py",
    "core/words.py",
    "core/urls.py",
    "core/model.py",
    "core/kinds.py",
    "core/ids.py",
    "core/text.py",
    "core/processes/bulk.py",
)
BLOCK_BYTES = 32_768
BUSY_SECONDS = 10
# `store.rows` has one for each count of rows.
CACHED_STATEMENTS = 256
# A search touches pages all over the file, and would otherwise copy each.
MAPPED_BYTES = 2_000_000_000
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

StoreError = sqlite3.Error
# What a front end expects, and tells in the words of `explained`.
FAILURES = (GraphkeepError, OSError, StoreError, MemoryError)


@cache
def version() -> int:
    """A checksum of that code and of the grammars it lacks, so that no install leaves a graph it would not build."""
    package = os.path.dirname(os.path.dirname(__file__))
    checksum = zlib.crc32(" ".join(missing_grammars()).encode())
    for maker in MAKERS:
        path = os.path.join(package, maker)
        checksum = _with_folder(checksum, path) if os.path.isdir(path) else _with_file(checksum, path)
    return checksum >> 1 or 1


def _with_folder(checksum: int, folder: str) -> int:
    for entry in sorted(os.scandir(folder), key=attrgetter("name")):
        if not entry.is_dir():
            checksum = _with_file(checksum, entry.path)
        elif entry.name != "__pycache__":
            checksum = _with_folder(checksum, entry.path)
    return checksum


def _with_file(checksum: int, path: str) -> int:
    """Every query reads these hundreds of files, and a file object would double the time."""
    file = os.open(path, os.O_RDONLY)
    try:
        while block := os.read(file, BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    finally:
        os.close(file)
    return checksum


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
        if connection.execute("PRAGMA user_version").fetchone()[0] == version():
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
