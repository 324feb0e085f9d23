"""The part of `state.db` that follows one work tree: its files, each edit with who made it, and the sessions.

Any earlier state of the tree is the present one with the later edits undone, so a baseline is one number.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.core.structs import Struct, empty, from_json, from_plain, to_json, to_plain
from graphkeep.store.session_records import Session
from graphkeep.store.state import open_state, transaction
from graphkeep.store.texts import ContentStore, IsDenied

# A session that rests for longer keeps its history, and starts from a new baseline.
KEPT_SECONDS = 30 * 24 * 3600
# The fields of a session that have columns of their own.
SESSION_COLUMNS = ("name", "started", "active", "in_turn", "baseline")
SESSIONS = "SELECT tree, id, started, active, in_turn, baseline, record FROM agent_sessions"
EDIT_COLUMNS = "path, before, after, session, proof, may_be_gits, time, affects_debt"


class Proof(StrEnum):
    """What is known of how a change came about."""

    GIT = "git"  # its log shows that git brought it
    NAMED = "named"  # a tool named the file
    COMMAND = "command"  # it came while a tool ran that can write any file
    PENDING = "pending"  # it came after such a tool began, and that has not reported back
    NONE = "guess"


class Edit(NamedTuple):
    """One change to one file. A content is named by its git id; None is no file."""

    path: str
    before: str | None
    after: str | None
    session: str = ""  # the one that answers for it, if any
    proof: Proof = Proof.NONE
    may_be_gits: bool = False  # wholly or in part, as after a stash or during a merge
    time: float = 0  # at the latest
    affects_debt: bool = True
    step: int = 0

    @property
    def is_gits(self) -> bool:
        """For all that can be told."""
        return self.proof == Proof.GIT or self.may_be_gits


class RunningTool(NamedTuple):
    began: float
    files: list[str]  # those that it names
    is_open_ended: bool  # it may edit others too


class TreeRecord(Struct):
    log: int | None = None  # where git's log stood at the last look; None before the first
    listing: str = ""  # a checksum of what decided which files were looked at
    has_all_files: bool = False  # as a flow needs, and not only those that affect debt
    has_unkept: bool = False  # some versions are yet to be stored
    tools: dict[str, RunningTool] = empty(dict)  # those that can write, and that no hook has seen end


def _session(*row: Any) -> Session:
    *columns, record = row
    session = from_plain(Session, json.loads(record) | dict(zip(SESSION_COLUMNS, columns, strict=True)))
    session.in_turn = bool(session.in_turn)
    return session


class Journal:
    def __init__(self, db: sqlite3.Connection, root: Path, is_denied: IsDenied) -> None:
        self._db, self.root = db, root
        self.contents = ContentStore(db, is_denied)
        query, name = "SELECT key FROM trees WHERE root = ?", (os.fsencode(root),)
        if db.execute(query, name).fetchone() is None:
            db.execute("INSERT OR IGNORE INTO trees (root, record) VALUES (?, '{}')", name)
        self.key: int = db.execute(query, name).fetchone()[0]

    def _run(self, statement: str, *parameters: object) -> sqlite3.Cursor:
        return self._db.execute(statement, (self.key, *parameters))

    def writing(self) -> AbstractContextManager[None]:
        return transaction(self._db)

    @contextmanager
    def changing_tree(self) -> Iterator[TreeRecord]:
        """Call it while writing."""
        [(stored,)] = self._run("SELECT record FROM trees WHERE key = ?")
        record = from_json(TreeRecord, stored)
        yield record
        self._run("UPDATE trees SET record = ?2 WHERE key = ?1 AND record != ?2", to_json(record))

    def files(self) -> dict[str, str | None]:
        """As at the last look. None is a file that git lists, and that is not there."""
        return dict(self._run("SELECT path, content FROM tree_files WHERE tree = ?"))

    def put_files(self, files: Mapping[str, str | None], unlisted: Iterable[str]) -> None:
        self._db.executemany("REPLACE INTO tree_files VALUES (?,?,?)", [(self.key, *row) for row in files.items()])
        self._db.executemany("DELETE FROM tree_files WHERE tree = ? AND path = ?", [(self.key, p) for p in unlisted])

    def append(self, edits: Iterable[Edit]) -> None:
        statement = f"INSERT INTO edits (tree, {EDIT_COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?)"
        self._db.executemany(statement, [(self.key, *edit[:-1]) for edit in edits])

    def reassign(self, edit: Edit) -> None:
        statement = "UPDATE edits SET session = ?, proof = ?, may_be_gits = ? WHERE step = ?"
        self._db.execute(statement, (edit.session, edit.proof, edit.may_be_gits, edit.step))

    def all_since(self, step: int) -> list[Edit]:
        return self._edits("step > ?", step)

    def since(self, step: int) -> list[Edit]:
        """Those that affect debt."""
        return self._edits("step > ? AND affects_debt", step)

    def _edits(self, condition: str, step: int) -> list[Edit]:
        rows = self._run(f"SELECT {EDIT_COLUMNS}, step FROM edits WHERE tree = ? AND {condition} ORDER BY step", step)
        return [Edit(*row)._replace(proof=Proof(row[4])) for row in rows]

    def last_step(self) -> int:
        """Of the edits that affect debt."""
        row = self._run("SELECT step FROM edits WHERE tree = ? AND affects_debt ORDER BY step DESC LIMIT 1").fetchone()
        return int(row[0]) if row else 0

    def first_step_of(self, session: str, after: float) -> int | None:
        query = "SELECT min(step) FROM edits WHERE tree = ? AND affects_debt AND session = ? AND time > ?"
        step: int | None = self._run(query, session, after).fetchone()[0]
        return step

    def session(self, name: str) -> Session | None:
        row = self._run(f"{SESSIONS} WHERE tree = ? AND id = ?", name).fetchone()
        return _session(*row[1:]) if row else None

    def live_sessions(self) -> list[Session]:
        """The most recently active comes first."""
        rows = self._run(f"{SESSIONS} WHERE tree = ? AND baseline IS NOT NULL ORDER BY active DESC")
        return [_session(*row[1:]) for row in rows]

    def sessions_of_all_trees(self) -> Iterator[tuple[str, Session]]:
        """With the root of each. The newest comes first."""
        roots = dict(self._db.execute("SELECT key, root FROM trees"))
        for tree, *row in self._db.execute(f"{SESSIONS} ORDER BY started DESC"):
            yield os.fsdecode(roots[tree]), _session(*row)

    def save(self, session: Session) -> None:
        record = to_plain(session)
        columns = [record.pop(name) for name in SESSION_COLUMNS]
        self._run("REPLACE INTO agent_sessions VALUES (?,?,?,?,?,?,?)", *columns, json.dumps(record))

    @contextmanager
    def changing(self, name: str) -> Iterator[Session]:
        """Hooks and the judge both write a session, so each reads it anew under the lock."""
        with self.writing():
            session = self.session(name)
            assert session is not None
            yield session
            self.save(session)

    @property
    def flow_step(self) -> int | None:
        """The last edit that the flow has taken in. None while no flow follows the tree."""
        step: int | None = self._run("SELECT flow_step FROM trees WHERE key = ?").fetchone()[0]
        return step

    @flow_step.setter
    def flow_step(self, step: int | None) -> None:
        self._run("UPDATE trees SET flow_step = ?2 WHERE key = ?1 AND flow_step IS NOT ?2", step)

    def has_open_run(self) -> bool:
        query = "SELECT json_extract(record, '$.status') FROM flow_runs WHERE tree = ? ORDER BY id DESC LIMIT 1"
        return bool(self._run(query).fetchone() == ("open",))

    def forget_old(self) -> None:
        """Let go of all that only resting sessions could need."""
        with self.writing():
            rested = self._db.execute(
                """UPDATE agent_sessions SET baseline = NULL, in_turn = 0, record = json_object(
                    'agent', json_extract(record, '$.agent'), 'history', json_extract(record, '$.history'))
                WHERE baseline IS NOT NULL AND active < ?""",
                (time.time() - KEPT_SECONDS,),
            )
            if rested.rowcount:
                in_use = """SELECT tree FROM agent_sessions WHERE baseline IS NOT NULL
                    UNION SELECT key FROM trees WHERE flow_step IS NOT NULL"""
                self._db.execute(f"DELETE FROM tree_files WHERE tree NOT IN ({in_use})")
                self._db.execute(f"UPDATE trees SET record = '{{}}' WHERE key NOT IN ({in_use})")
                self.forget_unused(has_dropped_versions=True)

    def forget_unused(self, *, has_dropped_versions: bool) -> None:
        """The edits that no session and no flow will read again, and the contents that nothing names."""
        # The edit at a baseline stays, since its step is the tree's last one until there is another.
        unread = self._db.execute(
            """DELETE FROM edits WHERE NOT EXISTS (SELECT 1 FROM trees WHERE key = edits.tree AND flow_step < step)
            AND NOT (affects_debt AND EXISTS (
                SELECT 1 FROM agent_sessions WHERE tree = edits.tree AND baseline <= step))"""
        )
        if unread.rowcount or has_dropped_versions:
            self.contents.forget_unnamed()


@contextmanager
def open_journal(root: Path, is_denied: IsDenied = lambda path: True) -> Iterator[Journal]:
    """A caller that does not know the agents' rules keeps no text."""
    with open_state(root) as db:
        yield Journal(db, root, is_denied)
