"""`debt.db`: the scans of unparsed text, rule results and findings, each under a digest of what it was made from.

Losing it costs only time.
"""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from graphkeep.store.database import discard, is_damage

NAME = "debt.db"
BUSY_SECONDS = 30
KEPT_RESULTS = 400
# Scans of other versions of the files, for the next checkout or baseline.
SPARE_SCANS = 3000

TABLES = (
    "CREATE TABLE scans (key TEXT PRIMARY KEY, scan BLOB)",
    "CREATE TABLE results (key TEXT PRIMARY KEY, saved REAL, compressed BLOB)",
)


class DebtCache:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def scans(self, keys: set[str]) -> dict[str, bytes]:
        stored = dict(self._db.execute("SELECT key, scan FROM scans ORDER BY rowid"))
        if spare := [(key,) for key in stored if key not in keys][:-SPARE_SCANS]:
            with self._db:
                self._db.executemany("DELETE FROM scans WHERE key = ?", spare)
        return {key: stored[key] for key in keys & stored.keys()}

    def has_scan(self, key: str) -> bool:
        return self._db.execute("SELECT 1 FROM scans WHERE key = ?", (key,)).fetchone() is not None

    def put_scans(self, scans: Mapping[str, bytes]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO scans VALUES (?, ?)", scans.items())

    def result(self, key: str) -> bytes | None:
        row = self._db.execute("SELECT compressed FROM results WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        with self._db:
            self._db.execute("UPDATE results SET saved = ? WHERE key = ?", (time.time(), key))
        return zlib.decompress(row[0])

    def put_result(self, key: str, content: bytes) -> None:
        with self._db:
            self._db.execute("REPLACE INTO results VALUES (?,?,?)", (key, time.time(), zlib.compress(content, 1)))
            kept = "SELECT key FROM results ORDER BY saved DESC LIMIT ?"
            self._db.execute(f"DELETE FROM results WHERE key NOT IN ({kept})", (KEPT_RESULTS,))


@contextmanager
def open_cache(folder: Path, version: int) -> Iterator[DebtCache]:
    """It starts empty if another version filled it, or if it is damaged."""
    try:
        db = _connect(folder, version)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        discard(folder, NAME)
        db = _connect(folder, version)
    try:
        with closing(db):
            yield DebtCache(db)
    except sqlite3.Error as error:
        if is_damage(error):
            discard(folder, NAME)
        raise


def _connect(folder: Path, version: int) -> sqlite3.Connection:
    db = sqlite3.connect(folder / NAME, timeout=BUSY_SECONDS)
    try:
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("PRAGMA synchronous = OFF")
        with db:
            db.execute("BEGIN IMMEDIATE")
            if db.execute("PRAGMA user_version").fetchone()[0] != version:
                for statement in TABLES:
                    db.execute(f"DROP TABLE IF EXISTS {statement.split()[2]}")
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {version}")
    except sqlite3.Error:
        db.close()
        raise
    return db
