"""`state.db`: what cannot be derived from the code. It is migrated, and never dropped."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.store.database import is_damage
from graphkeep.store.read_only import copy_in_memory, open_for_reading
from graphkeep.store.root_token import leave_token, read_token
from graphkeep.store.state_location import BUSY_SECONDS, project_of, settled_path, state_path

DEEP_LOCK = "deep-lock"
# The number of steps in `migrations`, which only an older file needs to have loaded.
VERSION = 5


@contextmanager
def open_state(root: Path, seconds: float = BUSY_SECONDS) -> Iterator[sqlite3.Connection]:
    """A connection outside any transaction. The file is made or migrated as needed. A writer gets `seconds`."""
    path = settled_path(root)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.parent.is_symlink() or path.is_symlink():
        raise GraphkeepError(f"{path} is behind a link. Remove the link.")
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as db:
        try:
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA secure_delete = ON")
            if _version(db, path) < VERSION:
                _migrate(db, path)
            db.execute("PRAGMA synchronous = NORMAL")
            leave_token(db, root, project_of(root))
            yield db
        except sqlite3.DatabaseError as error:
            # The error may be the graph's, and the user must not be told to give up a sound history.
            if not is_damage(error) or _is_sound(db):
                raise
            raise GraphkeepError(f"{path} is damaged. Move it away to start without its history and notes.") from None


def adopt_state(root: Path) -> None:
    """For a new `.graphkeep/`, or one of an earlier version: opening the file migrates it, and leaves the token."""
    if read_token(root) is None and state_path(root).exists():
        with open_state(root):
            pass


@contextmanager
def open_state_copy(root: Path) -> Iterator[sqlite3.Connection]:
    """In memory, for where the file cannot be written. That of a newer version is taken as it is."""
    path = state_path(root)
    with closing(copy_in_memory(path)) as db:
        if db.execute("PRAGMA user_version").fetchone()[0] < VERSION:
            _migrate(db, path)
        yield db


def open_if_annotated(root: Path) -> sqlite3.Connection | None:
    """For reading summaries and notes, if there are any. Every answer asks, so it neither makes nor migrates."""
    path = state_path(root)
    if not path.is_file() or path.is_symlink():
        return None
    with suppress(sqlite3.Error), ExitStack() as unless_kept:
        db = unless_kept.enter_context(closing(open_for_reading(path, BUSY_SECONDS, may_lag=True)))
        if db.execute("SELECT 1 FROM notes UNION ALL SELECT 1 FROM summaries LIMIT 1").fetchall():
            unless_kept.pop_all()
            return db
    return None


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Writers take turns from the first read on."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _is_sound(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        return not is_damage(error)


def _version(db: sqlite3.Connection, path: Path) -> int:
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    if version > VERSION:
        raise GraphkeepError(f"{path} was written by a newer graphkeep, and is left as it is. Upgrade graphkeep.")
    return version


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    from graphkeep.store.migrations import MIGRATIONS

    if _version(db, path):
        # Free pages hold what an earlier version deleted. A hook may be ended at any time, so this comes first.
        db.execute("VACUUM")
    with transaction(db):
        for step in MIGRATIONS[_version(db, path) :]:
            for statement in step:
                db.execute(statement) if isinstance(statement, str) else statement(db)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    db.execute("PRAGMA journal_mode = WAL")
