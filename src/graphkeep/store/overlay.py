"""The answers of language servers, laid over the graph.

An answer moves its site from `unresolved` to `settled`, and may add an edge, so readers need no code for it. When it
lapses both are undone, which leaves what a build from nothing gives.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.kinds import Confidence, EdgeKind
from graphkeep.core.model import PASSED, SERVED, Settled, Unresolved
from graphkeep.store import database
from graphkeep.store.graph import ID_KEY, UNRESOLVED, Graph
from graphkeep.store.schema import HIERARCHY, OLD_ANSWER
from graphkeep.store.structure import ID_PATH

SITE = "file, source, name, on_receiver, line, column, receiver"
AT_SITE = f"({SITE}) = (?,?,?,?,?,?,?)"
NAMESAKES = "SELECT count(*) FROM symbols WHERE symbols.name = {} COLLATE NOCASE"
LOCK_SECONDS = 0.2


class SiteGraph(Graph):
    """What there is to ask."""

    def open_sites(self) -> list[Unresolved]:
        """Where the linker knows some of the targets, one answer would hide that there are more."""
        return self._unresolved(
            """WHERE NOT EXISTS (SELECT 1 FROM edges
            WHERE (edges.file, edges.line, edges.column) = (unresolved.file, unresolved.line, unresolved.column))"""
        )

    def settled_sites(self) -> list[Unresolved]:
        query = UNRESOLVED.replace("FROM unresolved", "FROM settled AS unresolved")
        return [Unresolved(*row) for row in self._db.execute(query)]

    def with_ancestors(self, types: list[SymbolId]) -> list[SymbolId]:
        query = f"""
            WITH RECURSIVE found(key) AS (
                SELECT key FROM ids WHERE id IN (SELECT value FROM json_each(?))
                UNION SELECT target FROM found JOIN edges ON source = found.key WHERE {HIERARCHY})
            SELECT id FROM found JOIN ids USING (key)"""
        return sorted({*types, *(key for (key,) in self._db.execute(query, (json.dumps(types),)))})

    def files_using(self, paths: set[str]) -> set[str]:
        query = (
            f"SELECT DISTINCT path, {ID_PATH} FROM edges JOIN files ON files.key = file JOIN ids ON ids.key = target"
        )
        return {user for user, used in self._db.execute(query) if used in paths} if paths else set()


class Overlay:
    """The caller holds the writer lock, and has begun a transaction that makes this revision."""

    def __init__(self, connection: sqlite3.Connection, revision: int) -> None:
        self._db, self._revision = connection, revision

    def lapse(self) -> None:
        """After a refresh: end each answer that it may have made wrong."""
        db, now = self._db, {"now": self._revision}
        # Linking a file again has already replaced its edges and its unresolved sites.
        db.execute("DELETE FROM settled WHERE file NOT IN (SELECT key FROM files WHERE linked != :now)", now)
        outdated = f"""
            SELECT {SITE} FROM settled WHERE
            (target != '' AND target_digest IS NOT
                (SELECT digest FROM files WHERE path = substr(target, 1, instr(target, '::') - 1)))
            -- The type of a receiver comes from what the file uses.
            OR file IN (SELECT key FROM files WHERE path IN (SELECT {ID_PATH} FROM (
                SELECT value AS id FROM changes, json_each(former_users) WHERE revision = :now
                UNION SELECT value FROM changes, json_each(served_users) WHERE revision = :now)))
            -- A new namesake may be an override that the call now reaches.
            OR (name IN (SELECT name FROM symbols WHERE file IN (SELECT key FROM files WHERE linked = :now))
                AND namesakes < ({NAMESAKES.format("settled.name")}))"""
        for site in db.execute(outdated, now).fetchall():
            self._withdraw(site)

    def replace(self, asked: Iterable[Unresolved], answers: Iterable[Settled], digests: Mapping[str, str]) -> None:
        """`digests` tells which state of each file the answers are about. An asked site without one is open again."""
        stored = dict(self._db.execute("SELECT path, digest FROM files"))
        targets = dict(answers)
        for site in asked:
            if stored.get(site.path) != digests[site.path]:
                continue
            target, row = targets.get(site), self._row(site)
            target_path = target and path_of(target)
            if target_path and stored.get(target_path) != digests[target_path]:
                continue
            before = self._db.execute(f"SELECT target FROM settled WHERE {AT_SITE}", row).fetchone()
            if before and before[0] != target:
                self._withdraw(row)
            elif before:
                self._db.execute(
                    f"UPDATE settled SET revision = ? WHERE {AT_SITE} AND {OLD_ANSWER}", (self._revision, *row)
                )
            if target is not None:
                self._settle(row, Settled(site, target), stored.get(target_path or "", ""))

    def _row(self, site: Unresolved) -> tuple[Any, ...]:
        query = f"SELECT (SELECT key FROM files WHERE path = ?), {ID_KEY}, {ID_KEY}"
        file, source, receiver = self._db.execute(query, (site.path, site.source, site.receiver)).fetchone()
        return file, source, site.name, site.on_receiver, site.line, site.column, receiver

    def _settle(self, row: tuple[Any, ...], answer: Settled, target_digest: str) -> None:
        db, (site, target) = self._db, answer
        if not db.execute(f"DELETE FROM unresolved WHERE {AT_SITE}", row).rowcount:
            return
        db.execute(
            f"INSERT INTO settled VALUES (?,?,?,?,?,?,?,?,?,({NAMESAKES.format('?3')}),?)",
            (*row, target, target_digest, self._revision),
        )
        if target:
            kind = EdgeKind.REFERENCES if site.receiver == PASSED else EdgeKind.CALLS
            db.executemany("INSERT OR IGNORE INTO ids (id) VALUES (?)", [(target,), (SERVED,)])
            db.execute(
                f"INSERT INTO edges VALUES (?,?,?,{ID_KEY},?,?,?,{ID_KEY},'')",
                (row[0], kind, row[1], target, site.line, site.column, Confidence.EXACT, SERVED),
            )
        self._mark_linked(row[0])

    def _withdraw(self, row: tuple[Any, ...]) -> None:
        file, source, _, _, line, column, _ = row
        self._db.execute(f"DELETE FROM settled WHERE {AT_SITE}", row)
        self._db.execute("INSERT INTO unresolved VALUES (?,?,?,?,?,?,?)", row)
        self._db.execute(
            f"DELETE FROM edges WHERE (file, source, line, column, receiver) = (?,?,?,?,{ID_KEY})",
            (file, source, line, column, SERVED),
        )
        self._mark_linked(file)

    def _mark_linked(self, file: int) -> None:
        self._db.execute("UPDATE files SET linked = ? WHERE key = ?", (self._revision, file))


def store_answers(folder: Path, asked: list[Unresolved], answers: list[Settled], digests: Mapping[str, str]) -> bool:
    """False if another writer has the lock."""
    with database.writer_lock(folder, LOCK_SECONDS) as is_held:
        if is_held and (db := database.open_built(folder)):
            with closing(db):
                db.execute("COMMIT")
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("BEGIN IMMEDIATE")
                revision = 1 + db.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()[0]
                Overlay(db, revision).replace(asked, answers, digests)
                if db.total_changes:
                    db.execute("REPLACE INTO meta VALUES ('revision', ?)", (revision,))
                db.execute("COMMIT")
        return is_held
