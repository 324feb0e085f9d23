"""Where `state.db` is, and how it keeps up with a folder that is moved or put under git."""

import os
import sqlite3
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path

from graphkeep.core.config import user_folders
from graphkeep.store.root_token import RootToken, leave_token, read_token
from graphkeep.worktree.git import common_folder, starts_work_tree, top_folder

STATE_NAME = "state.db"
BUSY_SECONDS = 10
TOP_PROJECT = ascii(".")
PROJECT_TABLES = ("notes", "summaries", "subsystems")


def state_path(root: Path) -> Path:
    """Where the file is or would be: in a folder of graphkeep's own, which all worktrees of a repository share.

    One from before `git init` counts until it has moved there. That of a root below git's stays where it is.
    """
    found = read_token(root)
    # While the former folder has the token too, this one is a copy.
    if found and found.root != root and read_token(found.root) != found:
        with suppress(OSError, sqlite3.Error):
            _follow(found, root)
    return _path_for(root)


def _path_for(root: Path) -> Path:
    common = common_folder(root)
    if common is None or (not starts_work_tree(root) and os.path.exists(_outside_git(root))):
        return _outside_git(root)
    shared = common / "graphkeep" / STATE_NAME
    if not shared.exists() and common.name == ".git" and os.path.exists(_outside_git(common.parent)):
        return _outside_git(common.parent)
    return shared


def project_of(root: Path) -> str:
    """What tells apart the roots that share the file."""
    top = top_folder(root)
    return ascii("." if top == root or os.path.exists(_outside_git(root)) else root.relative_to(top).as_posix())


def folder_of_project(root: Path, project: str) -> Path:
    """Where another root that shares the file would be in this work tree."""
    from ast import literal_eval

    return top_folder(root) / str(literal_eval(project))


def _outside_git(root: Path) -> Path:
    name = blake2b(os.fsencode(root), digest_size=8).hexdigest()
    return user_folders.data_folder() / name / STATE_NAME


def settled_path(root: Path) -> Path:
    """A file that is in use, or that git's folder cannot take, is moved another time."""
    path, common = state_path(root), common_folder(root)
    if common is not None and not path.is_relative_to(common) and path == _outside_git(common.parent):
        with suppress(OSError, sqlite3.Error):
            _move(path, common / "graphkeep")
        return state_path(root)
    return path


def _move(path: Path, folder: Path) -> None:
    """With what lies beside it. Wherever this is cut short, `state_path` finds a whole file."""
    import shutil

    with closing(_connect(path, 0)) as db:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        shutil.copytree(path.parent, folder, ignore=shutil.ignore_patterns(f"{STATE_NAME}*"), dirs_exist_ok=True)
        _copy(db, folder)
        # In this mode, a writer that was waiting for the old file fails rather than write to it.
        db.execute("PRAGMA journal_mode = DELETE")
    shutil.rmtree(path.parent)


def _follow(found: RootToken, root: Path) -> None:
    """Take along what was stored for the folder where it was. Each step can be made again if the next is cut short."""
    former, apart = _path_for(found.root), _outside_git(root)
    if former != _path_for(root) and not apart.exists() and _project_under(former, found) is not None:
        apart.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if former == _outside_git(found.root) and not found.root.exists():
            former.parent.rename(apart.parent)
        else:
            # The repository that the folder has left, or a folder in its place, may still need the file.
            apart.parent.mkdir(mode=0o700, exist_ok=True)
            with closing(_connect(former)) as db:
                _copy(db, apart.parent)
    project = _project_under(_path_for(root), found)
    if project is None or (former == _path_for(root) and found.root.exists()):
        return
    names = (os.fsencode(root), os.fsencode(found.root))
    with closing(_connect(_path_for(root))) as db, db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("UPDATE OR IGNORE trees SET root = ? WHERE root = ?", names)
        db.execute("UPDATE OR REPLACE roots SET project = ?, root = ? WHERE root = ?", (project_of(root), *names))
        rename_project(db, project, project_of(root))
        leave_token(db, root, project_of(root))


def _project_under(path: Path, found: RootToken) -> str | None:
    if not path.is_file() or path.is_symlink():
        return None
    with closing(_connect(path)) as db:
        query = "SELECT project FROM roots WHERE root = ? AND token = ?"
        row = db.execute(query, (os.fsencode(found.root), found.token)).fetchone()
    return str(row[0]) if row else None


def rename_project(db: sqlite3.Connection, former: str, project: str) -> None:
    for table in PROJECT_TABLES:
        db.execute(f"UPDATE OR IGNORE {table} SET project = ? WHERE project = ?", (project, former))


def _connect(path: Path, seconds: float = BUSY_SECONDS) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=seconds, isolation_level=None)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _copy(db: sqlite3.Connection, folder: Path) -> None:
    draft = folder / f"{STATE_NAME}-draft"
    with closing(sqlite3.connect(draft)) as copy:
        db.backup(copy)
    draft.replace(folder / STATE_NAME)
