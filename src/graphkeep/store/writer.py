"""One refresh of `graph.db`, as one transaction: a killed build leaves the old graph."""

import json
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

import msgspec

from graphkeep import languages
from graphkeep.model import Edge, Unresolved, symbol_id
from graphkeep.store import database
from graphkeep.store.records import FileRecord
from graphkeep.store.schema import INDEXES, TABLES, key_range
from graphkeep.workspace.sources import is_test

Answers = dict[tuple[str, str, str], int]

KEPT_REVISIONS = 200
CACHE_KIB = 32_000

_encode_answers = msgspec.msgpack.Encoder().encode
_decode_answers = msgspec.msgpack.Decoder(Answers).decode


class Writer:
    """The caller holds the writer lock."""

    def __init__(self, folder: Path, *, from_nothing: bool) -> None:
        if from_nothing:
            database.discard(folder)
        self._is_first = from_nothing
        self._db = database.connect(folder)
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", f"cache_size = -{CACHE_KIB}"):
            self._db.execute(f"PRAGMA {setting}")
        self._db.execute("BEGIN IMMEDIATE")
        for statement in TABLES if from_nothing else ():
            self._db.execute(statement)
        # Counting from the clock keeps revisions rising when the graph is built anew.
        self._revision = 1 + (self._one("SELECT value FROM meta WHERE key = 'revision'") or int(time.time() * 1000))
        self._files: dict[str, int] = dict(self._db.execute("SELECT path, key FROM files"))
        self._ids: dict[str, int] = {}

    def close(self) -> None:
        self._db.close()

    def commit(self) -> None:
        for statement in INDEXES if self._is_first else ():
            self._db.execute(statement)
        self._db.execute("REPLACE INTO meta VALUES ('revision', ?)", (self._revision,))
        self._db.execute("DELETE FROM changes WHERE revision < ?", (self._revision - KEPT_REVISIONS,))
        self._db.execute(f"PRAGMA user_version = {database.version()}")
        self._db.execute("COMMIT")

    def has_file(self, path: str) -> bool:
        return path in self._files

    def groups_of(self, path: str) -> list[str]:
        if self._is_first or path not in self._files:
            return []
        return [name for (name,) in self._db.execute("SELECT name FROM groups WHERE file = ?", (self._files[path],))]

    def remove_file(self, path: str) -> None:
        self._clear(FileRecord(path, ""))
        self.replace_links(path, [], [])
        self._db.execute("DELETE FROM files WHERE key = ?", (self._files.pop(path),))

    def put_file(self, record: FileRecord, stamp: str) -> None:
        db, path, entry = self._db, record.path, languages.entry_for(record.path)
        if path in self._files:
            self._clear(record)
        row = (stamp, record.digest, entry.name if entry else "", record.skipped, record.error_line, is_test(path))
        cursor = db.execute(
            "REPLACE INTO files VALUES (?,?,?,?,?,?,?,?,?)", (self._files.get(path), path, *row, len(record.entries))
        )
        file = self._files[path] = cursor.lastrowid or 0
        if record.manifest is not None:
            db.execute("INSERT INTO manifests VALUES (?, ?)", (file, record.manifest))
        if record.facts:
            db.execute("INSERT INTO facts VALUES (?, ?)", (file, record.facts))
        db.executemany("INSERT OR IGNORE INTO groups VALUES (?, ?)", [(name, file) for name in record.groups])
        keyed = list(enumerate(record.entries, key_range(file)[0]))
        db.executemany(
            "INSERT INTO symbols VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
            [(key, file, *e.symbol[1:], e.digest) for key, e in keyed],
        )
        db.executemany(
            "INSERT INTO search (rowid, name, owner, doc, body) VALUES (?,?,?,?,?)",
            [(key, e.name_words, e.owner_words, e.doc_words, e.body_words) for key, e in keyed],
        )

    def _clear(self, replacement: FileRecord) -> None:
        file = self._files[replacement.path]
        self._log_changes(file, replacement)
        self._db.execute("DELETE FROM symbols WHERE key BETWEEN ? AND ?", key_range(file))
        self._db.execute("DELETE FROM search WHERE rowid BETWEEN ? AND ?", key_range(file))
        for table in ("facts", "manifests", "groups"):
            self._db.execute(f"DELETE FROM {table} WHERE file = ?", (file,))

    def _log_changes(self, file: int, record: FileRecord) -> None:
        def by_name(rows: Iterable[tuple[str, str, int]]) -> dict[str, list[tuple[str, int]]]:
            found: dict[str, list[tuple[str, int]]] = {}
            for name, signature, digest in rows:
                found.setdefault(name, []).append((signature, digest))
            return found

        query = "SELECT qualified_name, signature, digest FROM symbols WHERE key BETWEEN ? AND ? AND NOT local"
        before = by_name(self._db.execute(query, key_range(file)))
        after = by_name(
            (e.symbol.qualified_name, e.symbol.signature, e.digest) for e in record.entries if not e.symbol.local
        )
        for name, old in before.items():
            new = after.get(name)
            if name and new != old:
                symbol = symbol_id(record.path, name)
                how = (
                    "removed" if new is None else "body" if [s for s, _ in old] == [s for s, _ in new] else "signature"
                )
                users = json.dumps(self._users_of(symbol))
                self._db.execute(
                    "INSERT INTO changes VALUES (?,?,?,?,?)", (self._revision, symbol, record.path, how, users)
                )

    def _users_of(self, symbol: str) -> list[str]:
        query = """
            SELECT DISTINCT source.id FROM edges JOIN ids source ON source.key = edges.source
            WHERE edges.target = (SELECT key FROM ids WHERE id = ?) AND edges.kind != 'overrides'"""
        return [user for (user,) in self._db.execute(query, (symbol,))]

    def replace_links(self, path: str, edges: list[Edge], unresolved: list[Unresolved]) -> None:
        file, key = self._files.get(path), self._id_key
        if file is None:
            return
        for table in () if self._is_first else ("edges", "unresolved"):
            self._db.execute(f"DELETE FROM {table} WHERE file = ?", (file,))
        self._db.executemany(
            "INSERT INTO edges VALUES (?,?,?,?,?,?,?,?)",
            [
                (file, e.kind, key(e.source), key(e.target), e.line, e.column, e.confidence, key(e.receiver))
                for e in edges
            ],
        )
        self._db.executemany(
            "INSERT INTO unresolved VALUES (?,?,?,?,?,?,?)",
            [(file, key(c.source), c.name, c.on_receiver, c.line, c.column, key(c.receiver)) for c in unresolved],
        )

    def _id_key(self, symbol: str) -> int:
        key = self._ids.get(symbol)
        if key is None:
            key = None if self._is_first else self._one("SELECT key FROM ids WHERE id = ?", symbol)
            key = self._ids[symbol] = (
                key or self._db.execute("INSERT INTO ids (id) VALUES (?)", (symbol,)).lastrowid or 0
            )
        return key

    def save_answers(self, redone: set[str], received: Iterable[tuple[str, str, Answers]]) -> None:
        if not self._is_first:
            self._db.executemany("DELETE FROM answers WHERE asker = ?", [(asker,) for asker in redone])
        for asker, owner, answers in received:
            query = "SELECT digests FROM answers WHERE owner = ? AND asker = ?"
            if (
                not self._is_first
                and asker not in redone
                and (row := self._db.execute(query, (owner, asker)).fetchone())
            ):
                answers = _decode_answers(row[0]) | answers
            self._db.execute("REPLACE INTO answers VALUES (?,?,?)", (owner, asker, _encode_answers(answers)))

    def answers_given_by(self, owner: str) -> Iterable[tuple[str, Answers]]:
        rows = self._db.execute(
            "SELECT asker, digests FROM answers WHERE owner = ? ORDER BY asker", (owner,)
        ).fetchall()
        return ((asker, _decode_answers(digests)) for asker, digests in rows)

    def encoded_facts(self, path: str) -> bytes | None:
        row = self._db.execute("SELECT content FROM facts WHERE file = ?", (self._files.get(path),)).fetchone()
        return bytes(row[0]) if row else None

    def files_in(self, group: str) -> list[str]:
        query = "SELECT path FROM groups JOIN files ON files.key = groups.file WHERE name = ? ORDER BY path"
        return [path for (path,) in self._db.execute(query, (group,))]

    def source_paths(self) -> list[str]:
        return [path for path in self._files if languages.entry_for(path)]

    def manifests(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT path, text FROM manifests JOIN files ON files.key = file ORDER BY path"))

    def _one(self, query: str, *parameters: object) -> int | None:
        row: sqlite3.Row | None = self._db.execute(query, parameters).fetchone()
        return int(row[0]) if row else None
