"""Finding the repository's root from any folder in it."""

import os
from itertools import takewhile
from pathlib import Path

from graphkeep.config import CONFIG_NAME
from graphkeep.errors import GraphkeepError

STORE_FOLDER = ".graphkeep"
ROOT_MARKS = (".git", CONFIG_NAME)
PROJECT_MARKS = ("pyproject.toml", "package.json", "go.mod")


def named_root(path: str) -> Path:
    root = Path(path).resolve()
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
    for marks in (ROOT_MARKS, (STORE_FOLDER,), PROJECT_MARKS):
        for folder in above:
            if any(os.path.lexists(folder / mark) for mark in marks):
                return folder
    return start


def is_in_project(folder: Path) -> bool:
    """Whether something marks its root, or `find_root` would only settle for the folder itself."""
    try:
        root = find_root(folder)
    except GraphkeepError:
        return False
    return any(os.path.lexists(root / mark) for mark in (*ROOT_MARKS, STORE_FOLDER, *PROJECT_MARKS))
