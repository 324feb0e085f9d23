"""Bring `commits.db` up to HEAD. Git is asked only about the commits that it lacks."""

import re
import sqlite3
from pathlib import Path

from graphkeep.core.words import searchable_prose
from graphkeep.masking import MASK, masked_text
from graphkeep.store.schema import listed
from graphkeep.worktree.log import Commit, latest_commits, read_commits

KEPT_COMMITS = 2000
# A larger commit is a move, a formatting or an import, and says nothing of any one file.
MAX_FILES = 60
MESSAGE_CHARS = 400
NOT_WORDS = re.compile(r"(?m)^[\w-]+-(?:[Bb]y|[Ii]d):.*|https?://\S+")

TABLES = {
    "head": "TABLE head (id TEXT)",
    "commits": "TABLE commits (key INTEGER PRIMARY KEY, id TEXT UNIQUE, age INT, size INT)",
    "touches": "TABLE touches (path TEXT, by INT, is_new INT, PRIMARY KEY (by, path)) WITHOUT ROWID",
    "messages": "VIRTUAL TABLE messages USING fts5(words, tokenize='porter unicode61', columnsize=0)",
}


def follow_head(db: sqlite3.Connection, root: Path, head: str, edition: int, most: int | None) -> None:
    """Where git fails, its error leaves the transaction open, and nothing is recorded."""
    db.execute("PRAGMA synchronous = OFF")
    db.execute("BEGIN IMMEDIATE")
    if db.execute("PRAGMA user_version").fetchone()[0] != edition:
        _create(db, edition)
    ages = {commit: age for age, commit in enumerate(latest_commits(root, head, KEPT_COMMITS))}
    stored: dict[str, int] = dict(db.execute("SELECT id, key FROM commits"))
    gone = listed(key for commit, key in stored.items() if commit not in ages)
    for table, column in (("commits", "key"), ("touches", "by"), ("messages", "rowid")):
        db.execute(f"DELETE FROM {table} WHERE {column} IN ({gone})")
    db.executemany("UPDATE commits SET age = ? WHERE id = ?", ((age, commit) for commit, age in ages.items()))
    lacking = [commit for commit in ages if commit not in stored]
    for commit in read_commits(root, lacking[:most]) if lacking else ():
        _add(db, commit, ages[commit.id])
    db.execute("DELETE FROM head")
    if lacking[:most] == lacking:
        db.execute("INSERT INTO head VALUES (?)", (head,))
    db.execute("COMMIT")


def _create(db: sqlite3.Connection, edition: int) -> None:
    for name, table in TABLES.items():
        db.execute(f"DROP TABLE IF EXISTS {name}")
        db.execute(f"CREATE {table}")
    db.execute("CREATE INDEX touches_by_path ON touches (path, is_new)")
    db.execute(f"PRAGMA user_version = {edition}")


def _add(db: sqlite3.Connection, commit: Commit, age: int) -> None:
    files = {path: is_new for path, is_new in commit.files.items() if path.isprintable()}
    key = db.execute("INSERT INTO commits VALUES (NULL, ?, ?, ?)", (commit.id, age, len(files))).lastrowid
    if 0 < len(files) <= MAX_FILES:
        db.executemany("INSERT INTO touches VALUES (?, ?, ?)", ((path, key, new) for path, new in files.items()))
        db.execute("INSERT INTO messages (rowid, words) VALUES (?, ?)", (key, _words(commit.message)))


def _words(message: str) -> str:
    # A secret is found whole before the text is cut.
    text = masked_text("message.txt", NOT_WORDS.sub("", message)).replace(MASK, "")
    return searchable_prose(text[:MESSAGE_CHARS])
