"""One refresh of `graph.db`, as one transaction: a killed build leaves the old graph."""

import json
import os
import sqlite3
import time
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from pathlib import Path

from graphkeep import languages
from graphkeep.core.files import flushing, once_closed
from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import ChangeKind, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import NO_COLUMN, SERVED, Caller, Links, Places, Route
from graphkeep.store import database
from graphkeep.store.facts import FactsReader, merge_answers
from graphkeep.store.records import Entry, FileRecord, shape_of
from graphkeep.store.rows import insert_rows
from graphkeep.store.schema import CODE_WORDS, INDEXES, REQUESTS, TABLES, TEXT_WORDS, WORD_TABLES, key_range
from graphkeep.store.version import version
from graphkeep.worktree.sources import is_test

KEPT_REVISIONS = 200
# A refresh of more files is no edit, and nobody asks what they were.
MAX_FORMER_FILES = 30
CACHE_KIB = 32_000
# Larger pages make a first build quicker still, but each refresh then writes twice as much.
DRAFTED = ("page_size = 8192", "journal_mode = OFF", "synchronous = OFF")
JOURNALLED = ("journal_mode = WAL", "synchronous = NORMAL")
# sqlite3 looks for an adapter for each value of any other type than its own, be it an enum or a bool.
PLAIN = {member: member.value for member in (*SymbolKind, *EdgeKind, *Confidence)}


class _IdKeys(dict[str, int]):
    """The key of each id, which is given on first use. `save` adds the new ones to the table."""

    def __init__(self, db: sqlite3.Connection, *, is_empty: bool) -> None:
        self._db, self._was_empty = db, is_empty
        self._last_key: int = db.execute("SELECT max(key) FROM ids").fetchone()[0] or 0
        self._unsaved: list[object] = []

    def __missing__(self, symbol: str) -> int:
        row = None if self._was_empty else self._db.execute("SELECT key FROM ids WHERE id = ?", (symbol,)).fetchone()
        if row is None:
            self._last_key += 1
            self._unsaved += self._last_key, symbol
        key = self[symbol] = row[0] if row else self._last_key
        return key

    def save(self) -> None:
        insert_rows(self._db, "ids", 2, self._unsaved)
        self._unsaved.clear()


class Writer:
    """The caller holds the writer lock."""

    def __init__(self, folder: Path, *, from_nothing: bool) -> None:
        self._folder, self._is_first = folder, from_nothing
        if from_nothing:
            database.discard(folder)
            database.discard(folder, database.DRAFT_NAME)
        self._db = database.connect(folder, database.DRAFT_NAME if from_nothing else database.GRAPH_NAME)
        settings = DRAFTED if from_nothing else JOURNALLED
        for setting in (*settings, f"cache_size = -{CACHE_KIB}"):
            self._db.execute(f"PRAGMA {setting}")
        self._db.execute("BEGIN IMMEDIATE")
        for statement in TABLES if from_nothing else ():
            self._db.execute(statement)
        # Counting from the clock keeps revisions rising when the graph is built anew.
        self._revision = 1 + (self._one("SELECT value FROM meta WHERE key = 'revision'") or int(time.time() * 1000))
        self._files: dict[str, int] = dict(self._db.execute("SELECT path, key FROM files"))
        self._former_paths = {file: path for path, file in self._files.items()}
        self._ids = _IdKeys(self._db, is_empty=from_nothing)
        self._missing_indexes = list(reversed(INDEXES)) if from_nothing else []
        self._flushing = ExitStack()
        self._former_files = 0
        self.former_route_parts: dict[str, bytes] = {}  # of the files whose part in the routes has changed

    def close(self) -> None:
        self._close_connection()
        # A draft that is still there has failed, perhaps for want of the space that it takes.
        if self._is_first:
            database.discard(self._folder, database.DRAFT_NAME)

    def _close_connection(self) -> None:
        # In this order, since closing any handle on the file drops SQLite's locks on it.
        self._db.close()
        self._flushing.close()

    def share_facts(self) -> None:
        """Let other processes read the draft's facts while its edges are written."""
        self._db.execute("COMMIT")
        for setting in JOURNALLED:
            self._db.execute(f"PRAGMA {setting}")
        self._db.execute("BEGIN IMMEDIATE")
        # The commit would else wait for the disk to take all of it, with nothing left to do meanwhile.
        self._flushing.enter_context(flushing(self._folder / database.DRAFT_NAME))

    def make_indexes(self) -> None:
        """Those that a first build has put off. Each row costs more from here on."""
        while self._missing_indexes:
            self._db.execute(self._missing_indexes.pop())

    def commit(self) -> None:
        self.make_indexes()
        if self._one("SELECT 1 FROM settled"):
            from graphkeep.store.overlay import Overlay

            Overlay(self._db, self._revision).lapse()
        self._db.execute("REPLACE INTO meta VALUES ('revision', ?1), ('refreshed', ?1)", (self._revision,))
        for log in ("changes", "former_files", "former_routes"):
            self._db.execute(f"DELETE FROM {log} WHERE revision < ?", (self._revision - KEPT_REVISIONS,))
        self._db.execute(f"PRAGMA user_version = {version()}")
        self._db.execute("COMMIT")
        if self._is_first:
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._close_connection()
            once_closed(lambda: os.replace(self._folder / database.DRAFT_NAME, self._folder / database.GRAPH_NAME))

    def has_file(self, path: str) -> bool:
        return path in self._files

    def has_facts(self, path: str) -> bool:
        return path in self._files and bool(self._one("SELECT 1 FROM facts WHERE file = ?", self._files[path]))

    def groups_of(self, path: str) -> list[str]:
        if self._is_first or path not in self._files:
            return []
        return [name for (name,) in self._db.execute("SELECT name FROM groups WHERE file = ?", (self._files[path],))]

    def remove_file(self, path: str) -> None:
        self._clear(FileRecord(path, ""))
        self.replace_links(Links(path, {}, {}, {}))
        self._db.execute("DELETE FROM files WHERE key = ?", (self._files.pop(path),))

    def put_file(self, record: FileRecord) -> None:
        db, path, entry = self._db, record.path, languages.entry_for(record.path)
        is_new = path not in self._files
        if not is_new:
            self._clear(record)
        row = (
            record.digest,
            entry.name if entry else record.language,
            record.skipped,
            record.error_line,
            is_test(path),
        )
        searched = sum(1 for e in record.entries if e.owner_words)
        is_code = bool(record.facts) and not record.role
        traits = (record.format, record.role, record.family, record.has_long_lines, is_code)
        cursor = db.execute(
            "REPLACE INTO files VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
            (self._files.get(path), path, *row, searched, self._revision, *traits),
        )
        file = self._files[path] = cursor.lastrowid or 0
        if record.manifest is not None:
            db.execute("INSERT INTO manifests VALUES (?, ?)", (file, record.manifest))
        if record.text is not None:
            db.execute("INSERT INTO texts VALUES (?, ?)", (file, record.text))
        if record.facts:
            db.execute("INSERT INTO facts VALUES (?, ?)", (file, record.facts))
        if record.scan:
            db.execute("INSERT INTO scans VALUES (?, ?)", (file, record.scan))
        if record.masked_lines:
            db.executemany("INSERT INTO masked_lines VALUES (?,?,?)", [(file, *m) for m in record.masked_lines.items()])
        if record.groups:
            db.executemany("INSERT OR IGNORE INTO groups VALUES (?, ?)", [(name, file) for name in record.groups])
        self._put_entries(file, record.entries, CODE_WORDS if is_code else TEXT_WORDS)
        if is_new and not self._is_first:
            self._log_former(file, is_new=True)

    def _put_entries(self, file: int, entries: list[Entry], word_table: str) -> None:
        symbols: list[object] = []
        words = []
        for key, e in enumerate(entries, key_range(file)[0]):
            _, qualified_name, name, kind, line, end_line, first_line, signature, doc, local, in_test = e.symbol
            symbols += key, file, qualified_name, name, PLAIN[kind], line, end_line, first_line, signature, doc
            symbols += int(local), int(in_test), e.digest
            if e.owner_words:
                words.append((key, e.name_words, e.owner_words, e.doc_words, e.body_words))
        insert_rows(self._db, "symbols", 13, symbols)
        self._db.executemany(f"INSERT INTO {word_table} (rowid, name, owner, doc, body) VALUES (?,?,?,?,?)", words)

    def _clear(self, replacement: FileRecord) -> None:
        file = self._files[replacement.path]
        self._log_changes(file, replacement)
        self._log_former(file, is_new=False)
        self._db.execute("DELETE FROM symbols WHERE key BETWEEN ? AND ?", key_range(file))
        for table in WORD_TABLES:
            self._db.execute(f"DELETE FROM {table} WHERE rowid BETWEEN ? AND ?", key_range(file))
        for table in ("facts", "scans", "usage", "manifests", "masked_lines", "groups", "texts"):
            self._db.execute(f"DELETE FROM {table} WHERE file = ?", (file,))

    def _log_former(self, file: int, *, is_new: bool) -> None:
        """A new file was empty."""
        if self._former_files >= MAX_FORMER_FILES:
            return
        statement = """
            INSERT INTO former_files SELECT ?1, path, language, format, role, iif(?2, '', text), (
                SELECT json_group_array(json_array(qualified_name, name, kind, line, end_line, local))
                FROM (SELECT * FROM symbols WHERE key BETWEEN ?3 AND iif(?2, ?3, ?4) ORDER BY key))
            FROM files JOIN texts ON texts.file = files.key WHERE files.key = ?5"""
        self._former_files += self._db.execute(statement, (self._revision, is_new, *key_range(file), file)).rowcount

    def _log_changes(self, file: int, record: FileRecord) -> None:
        def by_name(rows: Iterable[tuple[str, str, str, int]]) -> dict[str, list[tuple[str, int]]]:
            found: dict[str, list[tuple[str, int]]] = {}
            for name, kind, signature, digest in rows:
                found.setdefault(name, []).append((shape_of(SymbolKind(kind), signature), digest))
            return found

        query = "SELECT qualified_name, kind, signature, digest FROM symbols WHERE key BETWEEN ? AND ? AND NOT local"
        before = by_name(self._db.execute(query, key_range(file)))
        after = by_name(
            (e.symbol.qualified_name, e.symbol.kind, e.symbol.signature, e.digest)
            for e in record.entries
            if not e.symbol.local
        )
        for name, old in before.items():
            new = after.get(name)
            if name and new != old:
                symbol = symbol_id(record.path, name)
                how = (
                    ChangeKind.REMOVED
                    if new is None
                    else ChangeKind.BODY
                    if [s for s, _ in old] == [s for s, _ in new]
                    else ChangeKind.SIGNATURE
                )
                users = map(json.dumps, self._users_of(symbol))
                self._db.execute(
                    "INSERT INTO changes VALUES (?,?,?,?,?,?)", (self._revision, symbol, record.path, how, *users)
                )

    def _users_of(self, symbol: SymbolId) -> tuple[list[SymbolId], list[SymbolId]]:
        """Those that the linker found, and those that a language server did."""
        query = """
            SELECT DISTINCT source.id, receiver IS (SELECT key FROM ids WHERE id = ?2)
            FROM edges JOIN ids source ON source.key = edges.source
            WHERE edges.target = (SELECT key FROM ids WHERE id = ?1) AND edges.kind != 'overrides'"""
        users: tuple[list[SymbolId], list[SymbolId]] = ([], [])
        for user, is_served in self._db.execute(query, (symbol, SERVED)):
            users[is_served].append(user)
        return users

    def replace_links(self, links: Links) -> None:
        file, key = self._files.get(links.path), self._ids
        if file is None:
            return
        if not self._is_first:
            self._db.execute("UPDATE files SET linked = ? WHERE key = ?", (self._revision, file))
            self._db.execute(f"DELETE FROM edges WHERE file = ? AND NOT {REQUESTS}", (file,))
            self._db.execute("DELETE FROM unresolved WHERE file = ?", (file,))
        self._keep_route_part(links.path, links.routes)
        if links.usage:
            self._db.execute("REPLACE INTO usage VALUES (?, ?)", (file, links.usage))
        edges = [
            ((file, PLAIN[kind], key[target], PLAIN[confidence], key[receiver]), places)
            for (kind, target, confidence, receiver), places in links.edges.items()
        ]
        self._put_sites("edges", ("file", "kind", "target", "confidence", "receiver"), edges)
        carried = [
            ((file, PLAIN[kind], key[target], PLAIN[confidence], key[receiver], carrier), places)
            for ((kind, target, confidence, receiver), carrier), places in links.carried.items()
        ]
        self._put_sites("edges", ("file", "kind", "target", "confidence", "receiver", "carrier"), carried)
        unresolved = [
            ((file, name, int(on_receiver), key[receiver]), places)
            for (name, on_receiver, receiver), places in links.unresolved.items()
        ]
        self._put_sites("unresolved", ("file", "name", "on_receiver", "receiver"), unresolved)
        key.save()

    def _put_sites(self, table: str, columns: tuple[str, ...], ends: Iterable[tuple[Iterable[object], Places]]) -> None:
        """A row for each place of each end. `columns` names what the places of one end have in common."""
        key = self._ids
        values: list[object] = []
        for end, places in ends:
            for source, line, column in places:
                values += key[source], line, column
                values += end
        insert_rows(self._db, f"{table} (source, line, column, {', '.join(columns)})", 3 + len(columns), values)

    def _keep_route_part(self, path: str, content: bytes) -> None:
        file, query = self._files[path], "SELECT content FROM route_parts WHERE file = ?"
        (stored,) = (None if self._is_first else self._db.execute(query, (file,)).fetchone()) or (b"",)
        if stored != content:
            self.former_route_parts.setdefault(path, stored)
            self._db.execute("REPLACE INTO route_parts VALUES (?, ?)", (file, content))
            self._db.execute("DELETE FROM route_parts WHERE file = ? AND NOT length(content)", (file,))

    def route_parts(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT path, content FROM route_parts JOIN files ON key = file ORDER BY path"))

    def route_callers(self) -> list[list[list[Caller]]]:
        """The sure and the possible ones of each stored route, in their order."""
        rows = self._db.execute("SELECT callers, possible_callers FROM routes ORDER BY rowid")
        return [[[Caller(*caller) for caller in json.loads(callers)] for callers in row] for row in rows]

    def replace_routes(self, routes: list[Route]) -> None:
        """Each of their callers also gets an edge to the handler."""
        files, key = self._files, self._ids
        served = {route.pattern for route in routes}
        query = "SELECT pattern, method, file FROM routes"
        self._db.executemany(
            f"INSERT INTO former_routes VALUES ({self._revision},?,?,?)",
            [(*row[:2], self._former_paths[row[2]]) for row in self._db.execute(query) if row[0] not in served],
        )
        for rows in () if self._is_first else ("routes", f"edges WHERE {REQUESTS}"):
            self._db.execute(f"DELETE FROM {rows}")
        self._db.executemany(
            "INSERT INTO routes VALUES (?,?,?,?,?,?,?,?,?,?,?)",
            [(*route[:4], files[route.file], *route[5:8], *map(json.dumps, route[8:])) for route in routes],
        )
        requests = {(by, route.handler): Confidence.GUESS for route in routes for by in route.possible_callers}
        requests |= {(by, route.handler): Confidence.INFERRED for route in routes for by in route.callers}
        self._db.executemany(
            f"INSERT INTO edges VALUES (?,?,?,?,?,{NO_COLUMN},?,{key['']},?)",
            [
                (files[by.path], by.kind, key[by.id], key[handler], by.line, confidence, by.carrier)
                for (by, handler), confidence in sorted(requests.items())
            ],
        )
        key.save()

    def save_answers(self, received: Iterable[tuple[str, str, bytes]], redone: Collection[str] = ()) -> None:
        """Each row has an asker, an owner and answers. Those of a unit that was not redone add to its old ones."""
        key = self._ids
        self._db.executemany(
            "DELETE FROM answers WHERE asker = (SELECT key FROM ids WHERE id = ?)", [(asker,) for asker in redone]
        )
        values: list[object] = []
        for asker, owner, digests in received:
            pair, is_whole = (key[owner], key[asker]), self._is_first or asker in redone
            values += *pair, digests if is_whole else self._with_old_answers(*pair, digests)
        insert_rows(self._db, "answers", 3, values)
        key.save()

    def _with_old_answers(self, owner: int, asker: int, digests: bytes) -> bytes:
        rows = self._db.execute("SELECT digests FROM answers WHERE owner = ? AND asker = ?", (owner, asker)).fetchall()
        self._db.execute("DELETE FROM answers WHERE owner = ? AND asker = ?", (owner, asker))
        return merge_answers([*(old for (old,) in rows), digests])

    def facts_reader(self) -> FactsReader:
        """It sees what this transaction has written so far."""
        return FactsReader(self._db)

    def _one(self, query: str, *parameters: object) -> int | None:
        row: sqlite3.Row | None = self._db.execute(query, parameters).fetchone()
        return int(row[0]) if row else None
