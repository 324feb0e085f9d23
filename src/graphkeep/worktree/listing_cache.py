"""The last listing, which holds for as long as no folder and no ignore rule has changed.

Looking at the folders' stamps takes a fifth of the time in which git reads them all.
"""

import json
import os
import posixpath
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.files import path_from, write_atomically
from graphkeep.worktree import git
from graphkeep.worktree.listing import INSTALLED, Lister, Listing
from graphkeep.worktree.root import STORE_FOLDER
from graphkeep.worktree.stamps import current_stamps, settled_stamps

NAME = "listing.json"
IGNORE_FILE = ".gitignore"
LISTING_CODE = ("listing.py", "listing_cache.py", "git.py", "sources.py")


class _Kept(NamedTuple):
    origin: str
    paths: list[str]
    joined: str
    joined_absent: str
    absent_sources: int
    documents: Sequence[str]
    dotted: list[str]
    folders: list[str]  # each in which a new file would be listed
    rules: list[str]  # the files that say what is ignored
    indexes: list[str]  # the files that say what is tracked
    stamps: list[int]

    @property
    def watched(self) -> list[str]:
        return self.folders + self.rules + self.indexes


def kept_listing(root: Path, store: Path | None) -> Listing:
    """`store` is the folder to keep it in, if there is one."""
    kept = _load(root, store / NAME) if store else None
    stamps = current_stamps(root, kept.watched, os.stat) if kept else []
    if kept and stamps == kept.stamps:
        listed = kept.joined, kept.joined_absent, kept.absent_sources, kept.documents, kept.dotted
        return Listing(kept.paths, False, *listed)
    started = time.time_ns()
    lister = Lister(root)
    listing = lister.listing()
    if store and not listing.tracks_store and not listing.git_failure:
        same = (
            {path for path, old, new in zip(kept.watched, kept.stamps, stamps, strict=True) if old == new}
            if kept
            else set()
        )
        fresh = _watching(lister, listing, kept if kept and same.issuperset(kept.rules) else None, same)
        _save(store, fresh._replace(stamps=settled_stamps(root, fresh.watched, os.stat, started)))
    return listing


def listed_folders(root: Path) -> list[str]:
    """Each folder in which a new file would be listed. The root is the empty string."""
    lister = Lister(root)
    return _watching(lister, lister.listing(), None, set()).folders


def was_listed_in(root: Path, file: Path) -> bool:
    """Whether any install of graphkeep kept this listing in this very folder."""
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        return str(json.loads(file.read_bytes())[0]).startswith(_place(root))
    return False


def _place(root: Path) -> str:
    return f"{root.stat().st_ino} {root} "


def _load(root: Path, file: Path) -> _Kept | None:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        kept = _Kept(*json.loads(file.read_bytes())) if file.is_file() else None
        if kept and kept.origin == _origin(root) and len(kept.stamps) == len(kept.watched):
            return kept
    return None


def _origin(root: Path) -> str:
    """What was looked for, where, and by which install."""
    code = current_stamps(Path(__file__).parent, LISTING_CODE)
    return f"{_place(root)}{code} {languages.patterns()}"


def _save(store: Path, kept: _Kept) -> None:
    with suppress(OSError):
        before = current_stamps(store, [""])
        write_atomically(store / NAME, json.dumps(kept).encode())
        if current_stamps(store, [""]) == before:
            # On this file system a new file does not show in its folder's stamp.
            (store / NAME).unlink()


def _watching(lister: Lister, listing: Listing, kept: _Kept | None, unchanged: set[str]) -> _Kept:
    """With the same ignore rules as `kept` had, only the folders that have changed since need reading."""
    root = lister.root
    folders = _with_folders_of(lister.found, {"", *lister.walked, *(kept.folders if kept else ())})
    rules = set(kept.rules if kept else ())
    dotted = unchanged.intersection(kept.dotted if kept else ())
    _explore(lister, folders - unchanged if kept else set(folders), folders, rules, dotted)
    if kept and len(rules) > len(kept.rules):
        return _watching(lister, listing, None, set())
    indexes = []
    for repository in lister.repositories:
        index, *others = git.listing_inputs(root / repository)
        indexes.append(path_from(root, index))
        rules.update(path_from(root, path) for path in others)
    listed = listing.paths, listing.joined, listing.joined_absent, listing.absent_sources, listing.documents
    return _Kept(_origin(root), *listed, sorted(dotted), sorted(folders), sorted(rules), indexes, [])


def _with_folders_of(paths: list[str], folders: set[str]) -> set[str]:
    for folder in {posixpath.dirname(path) for path in paths}:
        while folder not in folders and not INSTALLED.search(folder + "/"):
            folders.add(folder)
            folder = posixpath.dirname(folder)
    return folders


def _explore(lister: Lister, waiting: set[str], folders: set[str], rules: set[str], dotted: set[str]) -> None:
    """Adds the ignore files in the waiting folders to `rules`, and the folders below them to `folders`.

    Those that may hold a name with a leading dot go to `dotted`.
    """
    while waiting:
        below = []
        for folder in waiting:
            try:
                entries = _entries(lister.root, folder)
            except OSError:
                folders.discard(folder)
                dotted.add(folder)
                continue
            if any(entry.name.startswith(".") for entry in entries):
                dotted.add(folder)
            for entry in entries:
                if entry.name == IGNORE_FILE:
                    rules.add(posixpath.join(folder, entry.name))
                elif entry.is_dir(follow_symlinks=False) and entry.name not in (".git", STORE_FOLDER):
                    below.append(posixpath.join(folder, entry.name))
        waiting = _not_ignored(lister, [f for f in below if f not in folders and not INSTALLED.search(f + "/")])
        folders |= waiting


def _entries(root: Path, folder: str) -> list[os.DirEntry[str]]:
    """None of another work tree's."""
    entries = list(os.scandir(root / folder))
    is_worktree = folder and any(entry.name == ".git" for entry in entries) and git.is_linked_worktree(root / folder)
    return [] if is_worktree else entries


def _not_ignored(lister: Lister, folders: list[str]) -> set[str]:
    """Of folders that hold no listed file, those in which git would list a new one."""
    found: set[str] = set()
    for repository in sorted(lister.repositories, key=len, reverse=True):
        inside = [folder.removeprefix(repository) for folder in folders if folder.startswith(repository)]
        folders = [folder for folder in folders if not folder.startswith(repository)]
        found.update(repository + folder for folder in set(inside) - git.ignored(lister.root / repository, inside))
    return found
