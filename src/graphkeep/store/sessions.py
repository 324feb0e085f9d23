"""What the hooks remember about each agent session, and how each hook last fared. Losing it only repeats context."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from graphkeep.store.database import discard, is_damage

NAME = "sessions.db"
KEPT_SECONDS = 30 * 24 * 3600
BUSY_SECONDS = 3


@contextmanager
def remembered(folder: Path, key: str) -> Iterator[dict[str, Any]]:
    """A record to read and change. Hooks that fire at once take turns, so the second sees what the first sent."""
    try:
        with closing(sqlite3.connect(folder / NAME, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, saved REAL, content TEXT)")
            row = db.execute("SELECT content FROM records WHERE key = ?", (key,)).fetchone()
            record: dict[str, Any] = json.loads(row[0]) if row else {}
            yield record
            db.execute("REPLACE INTO records VALUES (?, ?, ?)", (key, time.time(), json.dumps(record)))
            db.execute("DELETE FROM records WHERE saved < ?", (time.time() - KEPT_SECONDS,))
            db.execute("COMMIT")
    except sqlite3.Error as error:
        if is_damage(error):
            discard(folder, NAME)
        raise
