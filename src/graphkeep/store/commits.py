"""`commits.db`: the words and files of the latest commits. It follows HEAD, and losing it costs only time.

Invariant: it holds only ancestors of HEAD, and of their messages only words, with no secret among them.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.store.database import connect, discard, is_damage
from graphkeep.store.schema import listed
from graphkeep.store.version import version
from graphkeep.store.words import any_of
from graphkeep.worktree.git import GitError
from graphkeep.worktree.log import log_basis
from graphkeep.worktree.moments import present_moment

NAME = "commits.db"
BUSY_MILLISECONDS = 200


class Touch(NamedTuple):
    """One commit's change to one file."""

    path: str
    commit: int
    age: int  # how many commits are newer
    size: int  # how many files the commit changed
    is_new: bool


class CommitIndex:
    """Its paths may be gone, or hidden: only `Graph` says which are files."""

    def __init__(self, connection: sqlite3.Connection, store: Path) -> None:
        self._db, self._store = connection, store
        self.count: int = connection.execute("SELECT count(*) FROM commits").fetchone()[0]

    def close(self) -> None:
        self._db.close()

    def with_word(self, word: str) -> list[int]:
        query = "SELECT json_group_array(rowid) FROM messages WHERE messages MATCH ?"
        return [key for (keys,) in self._rows(query, any_of([word])) for key in json.loads(keys)]

    def touches_by(self, commits: Iterable[int]) -> list[Touch]:
        return self._touches(f"key IN ({listed(commits)})")

    def latest_ages(self, commits: int) -> dict[str, int]:
        """Of each file that one of so many commits changed, the age of the newest."""
        query = "SELECT path, min(age) FROM commits JOIN touches ON by = key WHERE age < ? GROUP BY +path"
        return dict(self._rows(query, commits))

    def touches_of(self, paths: Iterable[str]) -> dict[str, list[Touch]]:
        """Newest first."""
        found = defaultdict(list)
        for touch in self._touches("path IN (SELECT value FROM json_each(?))", json.dumps(list(paths))):
            found[touch.path].append(touch)
        return dict(found)

    def additions_of(self, paths: Iterable[str]) -> list[Touch]:
        """Newest first. A move counts as one."""
        return self._touches("is_new AND path IN (SELECT value FROM json_each(?))", json.dumps(list(paths)))

    def _touches(self, where: str, *parameters: object) -> list[Touch]:
        query = f"SELECT path, by, age, size, is_new FROM commits JOIN touches ON by = key WHERE {where}"
        return list(map(Touch._make, self._rows(f"{query} ORDER BY age, path", *parameters)))

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        """Damage may show only when its page is read. The answer then goes on without the history."""
        try:
            return self._db.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            _give_up(self._db, self._store, error)
            return []


def open_commits(store: Path, root: Path, most: int | None) -> CommitIndex | None:
    """Brought up to HEAD by reading at most that many commits, the newest first. Later calls read the rest.

    None where there is no history, where git fails, or while another process writes it.
    """
    if not (head := present_moment(root).commit):
        return None
    # What was read by other code, or on another basis, is read again.
    db, edition = None, version(store) ^ log_basis(root)
    try:
        db = connect(store, NAME)
        db.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
        db.execute("BEGIN")
        is_ours = db.execute("PRAGMA user_version").fetchone()[0] == edition
        if not is_ours or db.execute("SELECT id FROM head").fetchone() != (head,):
            from graphkeep.store.commit_writer import follow_head

            db.execute("COMMIT")
            follow_head(db, root, head, edition, most)
            db.execute("BEGIN")
        return CommitIndex(db, store)
    except (sqlite3.Error, GitError) as error:
        _give_up(db, store, error)
        return None


def _give_up(db: sqlite3.Connection | None, store: Path, error: Exception) -> None:
    """A file that is damaged or lacks a table is made again by the next reader."""
    if db:
        db.close()
    if is_damage(error) or getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_ERROR:
        with suppress(OSError):
            discard(store, NAME)
