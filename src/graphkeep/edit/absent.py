"""The repository's files that are not on the disk: outside a sparse checkout, or in a submodule that is not set up."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.model import folders_of
from graphkeep.edit.risks import INERT_FILE
from graphkeep.edit.search import is_binary, searched
from graphkeep.edit.texts import Saved
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import stored_by_git
from graphkeep.worktree.git import starts_work_tree, top_folder
from graphkeep.worktree.git_index import SUBMODULE_MODE, index_entries
from graphkeep.worktree.listing import INSTALLED

# A sparse checkout may leave out more than memory holds.
FILES_AT_ONCE = 1000


class Absent(NamedTuple):
    files: list[Saved]  # those that have one of the words
    unreadable: set[str]  # those that git cannot give without fetching
    submodules: list[str]


def absent_with(workspace: Workspace, words: Collection[str]) -> Absent:
    paths = [path for path in workspace.listing.absent if not INSTALLED.search(path) and not INERT_FILE.search(path)]
    absent = Absent([], set(paths), [])
    if paths or (top_folder(workspace.root) / ".gitmodules").exists():
        _look_in(workspace.root, "", words, absent)
    return absent


def _look_in(root: Path, prefix: str, words: Collection[str], absent: Absent) -> None:
    entries = {prefix + path: entry for path, entry in index_entries(root / prefix).items()}
    wanted = sorted(absent.unreadable.intersection(entries))
    for start in range(0, len(wanted), FILES_AT_ONCE):
        ids = {path: entries[path].content for path in wanted[start : start + FILES_AT_ONCE]}
        stored = stored_by_git(root / prefix, set(ids.values()))
        for path, content in ((path, stored[name]) for path, name in ids.items() if name in stored):
            # Binary source is what a filter such as git-crypt stores.
            if not (is_binary(content) and languages.entry_for(path)):
                absent.unreadable.remove(path)
                absent.files.extend(searched(path, content, words))
    for path, entry in entries.items():
        if entry.mode != SUBMODULE_MODE or INSTALLED.search(f"{path}/"):
            continue
        if not starts_work_tree(root / path):
            absent.submodules.append(path)
        elif (root / path).resolve() == root / path:
            _look_in(root, f"{path}/", words, absent)


def outermost_missing(root: Path, path: str) -> str:
    """The largest folder around the file that is not on the disk, or else the file."""
    folders = (folder.removesuffix("/") for folder in folders_of(path)[1:])
    return next((folder for folder in folders if not os.path.lexists(root / folder)), path)
