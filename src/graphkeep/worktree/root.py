"""Finding the repository's root from any folder in it."""

import os
import re
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from graphkeep import languages
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.worktree.git import starts_work_tree

STORE_FOLDER = ".graphkeep"
# It is there from the first write of a turn under a flow to the end of that turn.
FLOW_TURN_MARK = f"{STORE_FOLDER}/flow-turn"


def named_root(path: str) -> Path:
    root = real_path(path)
    if not root.is_dir():
        raise GraphkeepError(f"--root {path} is not a folder.")
    return root


def find_root(start: Path) -> Path:
    """The nearest work tree or configured folder, else one with a graph, else a project, else the folder itself."""
    start, home = start.resolve(), Path(os.path.expanduser("~")).resolve()
    if start in (home, start.parent):
        where = "your home folder" if start == home else "the filesystem root"
        raise GraphkeepError(
            f"{start} is {where}, not a project. Run graphkeep in a repository, or pass --root {start}."
        )
    # Dotfiles kept in git do not make everything under the home folder one repository.
    above = list(takewhile(lambda folder: folder not in (home, folder.parent), (start, *start.parents)))
    for is_root in (_is_declared_root, _has_store):
        for folder in above:
            if is_root(folder):
                return folder
    for depth, folder in enumerate(above):
        if workspaces := _workspace_marks(folder):
            return next((outer for outer in reversed(above[depth:]) if _holds(outer, "|".join(workspaces))), folder)
    return start


def _is_declared_root(folder: Path) -> bool:
    return starts_work_tree(folder) or os.path.lexists(folder / CONFIG_NAME)


def _has_store(folder: Path) -> bool:
    return os.path.lexists(folder / STORE_FOLDER)


def has_root_mark(folder: Path) -> bool:
    """Whether it starts a work tree, is configured, or has a graph."""
    return _is_declared_root(folder) or _has_store(folder)


def _workspace_marks(folder: Path) -> list[str]:
    """One for each kind of project that starts in the folder."""
    marks = (pair for entry in languages.TABLE for pair in entry.projects)
    return [workspace for project, workspace in marks if _holds(folder, f"{project}|{workspace}")]


def _holds(folder: Path, pattern: str) -> bool:
    with suppress(OSError):
        return any(map(re.compile(pattern).fullmatch, os.listdir(folder)))
    return False


def is_in_project(folder: Path) -> bool:
    """Whether something marks its root, or `find_root` would only settle for the folder itself."""
    try:
        root = find_root(folder)
    except GraphkeepError:
        return False
    return has_root_mark(root) or bool(_workspace_marks(root))
