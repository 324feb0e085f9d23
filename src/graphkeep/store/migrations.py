"""The steps that make `state.db`. Its version is the number of steps that it has had.

Invariant: a released step is never changed. Add another.
"""

import json
import sqlite3
from collections.abc import Callable

from graphkeep.store.one_history import ONE_HISTORY
from graphkeep.store.texts import BYTES_AT_ONCE, line_digests, packed, storable, unpacked, without_secrets
from graphkeep.worktree.stamps import UNSETTLED


def _purge_journal(db: sqlite3.Connection) -> None:
    query = """
        SELECT content, path FROM tree_files UNION SELECT before, path FROM edits UNION SELECT after, path FROM edits"""
    paths = _paths_by_content(db, query)
    edited = {name for (name,) in db.execute("SELECT before FROM edits UNION SELECT after FROM edits")}
    masked_bytes = 0
    for (name,) in db.execute("SELECT id FROM contents").fetchall():
        text = None
        if name in edited or masked_bytes <= BYTES_AT_ONCE:
            [(stored,)] = db.execute("SELECT compressed FROM contents WHERE id = ?", (name,))
            path, text = _what_stays(paths.get(name, []), unpacked(stored) or b"")
        if text is None:
            db.execute("DELETE FROM contents WHERE id = ?", (name,))
        else:
            masked_bytes += len(text)
            db.execute("UPDATE contents SET path = ?, compressed = ? WHERE id = ?", (path, packed(text), name))
    if masked_bytes > BYTES_AT_ONCE:
        # The next hooks read these from the disk again.
        db.execute("UPDATE tree_files SET stamp = ? WHERE content NOT IN (SELECT id FROM contents)", (UNSETTLED,))


def _purge_flows(db: sqlite3.Connection) -> None:
    paths = _paths_by_content(db, "SELECT content, path FROM flow_files UNION SELECT base, path FROM flow_files")
    for key, name in db.execute("SELECT rowid, id FROM flow_contents").fetchall():
        [(stored,)] = db.execute("SELECT compressed FROM flow_contents WHERE rowid = ?", (key,))
        content = unpacked(stored) or b""
        path, text = _what_stays(paths.get(name, []), content)
        row = (path, packed(text), b"".join(line_digests(content)), key)
        db.execute("UPDATE flow_contents SET path = ?, compressed = ?, lines = ? WHERE rowid = ?", row)


def _paths_by_content(db: sqlite3.Connection, query: str) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for name, path in db.execute(query):
        paths.setdefault(name, []).append(path)
    return paths


def _what_stays(paths: list[str], content: bytes) -> tuple[str, bytes | None]:
    return next(((path, text) for path in paths if (text := storable(path, content)) is not None), ("", None))


def _mask_quotes(db: sqlite3.Connection) -> None:
    """A summary quotes lines of its file, and those of a shell script were not masked."""
    from graphkeep.masking import masked

    for key, stored in db.execute("SELECT key, record FROM summary_texts").fetchall():
        subject, digest, language, text, quotes, *rest = json.loads(stored)
        safe = [quote for quote in quotes if masked(quote[0], [quote[2]]) == [quote[2]]]
        if safe != quotes:
            record = json.dumps([subject, digest, language, text, safe, *rest])
            db.execute("UPDATE summary_texts SET record = ? WHERE key = ?", (record, key))


def _mask_runs(db: sqlite3.Connection) -> None:
    """An open run keeps its plan as it is, since an approval rests on its digest."""
    for key, stored in db.execute("SELECT id, record FROM flow_runs").fetchall():
        run = json.loads(stored)
        names = ("task", "detail") if run.get("status") == "open" else ("task", "detail", "plan")
        run |= {name: without_secrets(run[name]) for name in names if name in run}
        db.execute("UPDATE flow_runs SET record = ? WHERE id = ?", (json.dumps(run), key))
    db.execute("UPDATE flow_trees SET record = json_remove(record, '$.prompt')")


MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        "CREATE TABLE trees (key INTEGER PRIMARY KEY, root BLOB NOT NULL UNIQUE, git_mark TEXT NOT NULL)",
        """CREATE TABLE tree_files (
            tree INT NOT NULL, path TEXT NOT NULL, stamp INT NOT NULL, content TEXT NOT NULL,
            PRIMARY KEY (tree, path)) WITHOUT ROWID""",
        """CREATE TABLE edits (
            step INTEGER PRIMARY KEY AUTOINCREMENT, tree INT NOT NULL, path TEXT NOT NULL, before TEXT, after TEXT,
            session TEXT NOT NULL, proof TEXT NOT NULL)""",
        "CREATE TABLE contents (id TEXT PRIMARY KEY, compressed BLOB NOT NULL)",
        """CREATE TABLE agent_sessions (
            tree INT NOT NULL, id TEXT NOT NULL, started REAL NOT NULL, active REAL NOT NULL, in_turn INT NOT NULL,
            baseline INT, record TEXT NOT NULL, PRIMARY KEY (tree, id))""",
    ),
    (
        "CREATE TABLE flow_trees (key INTEGER PRIMARY KEY, root BLOB NOT NULL UNIQUE, record TEXT NOT NULL)",
        "CREATE TABLE flow_runs (id INTEGER PRIMARY KEY, tree INT NOT NULL, record TEXT NOT NULL)",
        "CREATE INDEX flow_runs_by_tree ON flow_runs (tree)",
        """CREATE TABLE flow_log (
            run INT NOT NULL, time REAL NOT NULL, who TEXT NOT NULL, source TEXT NOT NULL, outcome TEXT NOT NULL,
            target TEXT NOT NULL, note TEXT NOT NULL)""",
        """CREATE TABLE flow_files (
            tree INT NOT NULL, path TEXT NOT NULL, stamp INT NOT NULL, content TEXT, base TEXT,
            PRIMARY KEY (tree, path)) WITHOUT ROWID""",
        """CREATE TABLE flow_contents (
            tree INT NOT NULL, id TEXT NOT NULL, compressed BLOB NOT NULL, PRIMARY KEY (tree, id))""",
    ),
    (
        """CREATE TABLE summaries (
            key INTEGER PRIMARY KEY, project TEXT NOT NULL, subject TEXT NOT NULL, digest TEXT NOT NULL,
            language TEXT NOT NULL, chosen REAL NOT NULL)""",
        "CREATE TABLE summary_texts (key INTEGER PRIMARY KEY, record TEXT NOT NULL)",
        """CREATE TABLE subsystems (
            project TEXT NOT NULL, id TEXT NOT NULL, files TEXT NOT NULL, written REAL NOT NULL,
            PRIMARY KEY (project, id))""",
        """CREATE TABLE notes (
            key INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, text TEXT NOT NULL, written REAL NOT NULL)""",
        """CREATE TABLE anchors (
            note INT NOT NULL, subject TEXT NOT NULL, seen REAL NOT NULL, record TEXT NOT NULL,
            PRIMARY KEY (note, subject))""",
        "CREATE VIRTUAL TABLE meaning_words USING fts5(words, tokenize='porter unicode61')",
    ),
    (
        "ALTER TABLE contents ADD COLUMN path TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE flow_contents ADD COLUMN path TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE flow_contents ADD COLUMN lines BLOB NOT NULL DEFAULT x''",
        "CREATE TABLE roots (root BLOB PRIMARY KEY, token TEXT NOT NULL, project TEXT NOT NULL)",
        _purge_journal,
        _purge_flows,
        _mask_quotes,
        _mask_runs,
    ),
    ONE_HISTORY,
)
