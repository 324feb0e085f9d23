"""The part of `state.db` that holds one work tree's flow: its runs, their logs, and the files in the present diff."""

import os
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from graphkeep.store.journal import Journal
from graphkeep.store.texts import IsDenied


class Difference(NamedTuple):
    """A file's content when the run came to it, and at the flow's last look. None is no file."""

    before: str | None
    after: str | None


class Move(NamedTuple):
    time: float
    who: str
    source: str
    outcome: str
    target: str
    note: str


def last_run_in(db: sqlite3.Connection, root: Path) -> str:
    """Its JSON, if there is one. For a reader that must not wait for a writer."""
    query = "SELECT flow_runs.record FROM flow_runs JOIN trees ON key = tree WHERE root = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, (os.fsencode(root),)).fetchone()
    return str(row[0]) if row else ""


class FlowStore:
    """The flow's own records are JSON here."""

    def __init__(self, db: sqlite3.Connection, root: Path, is_denied: IsDenied) -> None:
        """Call it in a transaction."""
        self._db, self.journal = db, Journal(db, root, is_denied)

    def _run(self, statement: str, *parameters: object) -> sqlite3.Cursor:
        return self._db.execute(statement, (self.journal.key, *parameters))

    def memory(self) -> str:
        return str(self._run("SELECT flow FROM trees WHERE key = ?").fetchone()[0])

    def save_memory(self, record: str) -> None:
        self._run("UPDATE trees SET flow = ?2 WHERE key = ?1", record)

    def last_run(self) -> tuple[int, str] | None:
        row = self._run("SELECT id, record FROM flow_runs WHERE tree = ? ORDER BY id DESC LIMIT 1").fetchone()
        return (row[0], row[1]) if row else None

    def add_run(self) -> int:
        return self._run("INSERT INTO flow_runs (tree, record) VALUES (?, '{}')").lastrowid or 0

    def save_run(self, run: int, record: str, log: Iterable[Move]) -> None:
        self._db.execute("UPDATE flow_runs SET record = ? WHERE id = ?", (record, run))
        self._db.executemany("INSERT INTO flow_log VALUES (?,?,?,?,?,?,?)", [(run, *move) for move in log])

    def log(self, run: int) -> list[Move]:
        query = "SELECT time, who, source, outcome, target, note FROM flow_log WHERE run = ? ORDER BY rowid"
        return [Move(*row) for row in self._db.execute(query, (run,))]

    def differences(self) -> dict[str, Difference]:
        rows = self._run("SELECT path, before, after FROM flow_diffs WHERE tree = ?")
        return {path: Difference(before, after) for path, before, after in sorted(rows)}

    def save_differences(self, differences: Mapping[str, Difference]) -> None:
        self._run("DELETE FROM flow_diffs WHERE tree = ?")
        rows = [(self.journal.key, path, *difference) for path, difference in differences.items()]
        self._db.executemany("INSERT INTO flow_diffs VALUES (?,?,?,?)", rows)
