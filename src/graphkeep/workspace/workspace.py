"""Opening a repository: its settings, its files, and the folder for what is derived from them."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.config import user_folders
from graphkeep.core.config.loading import load_config
from graphkeep.core.config.model import Config
from graphkeep.workspace.scope import select
from graphkeep.worktree.file_table import FileTable
from graphkeep.worktree.listing import Listing
from graphkeep.worktree.listing_cache import kept_listing
from graphkeep.worktree.provenance import is_made_here, is_mark, maker_of, mark_made_here, present_user
from graphkeep.worktree.root import STORE_FOLDER


class Workspace(NamedTuple):
    root: Path
    store: Path
    config: Config
    paths: list[str]  # source and manifests
    listing: Listing
    seen: FileTable | None = None  # a look that this command has just taken, and need not repeat

    def graph_paths(self) -> list[str]:
        """With the documents."""
        return self.paths + select(self.listing.documents, self.config)

    def left_out(self) -> list[str]:
        """The source and documents that `scope` and `exclude` keep out of the graph."""
        kept = set(self.graph_paths())
        return [path for path in (*self.listing.paths, *self.listing.documents) if path not in kept]


def open_workspace(root: Path) -> Workspace:
    store, listing = store_and_listing(root)
    config = load_config(root, store)
    return Workspace(root, store, config, select(listing.paths, config), listing)


def file_table(workspace: Workspace) -> FileTable:
    """The look that has just been taken, or else a new one."""
    return workspace.seen or FileTable(workspace.root, workspace.store, workspace.listing)


def find_store(root: Path) -> Path:
    return store_and_listing(root)[0]


def store_and_listing(root: Path) -> tuple[Path, Listing]:
    """`.graphkeep/`, unless git tracks it, it is another user's or it cannot be written: then the user's cache."""
    store = root / STORE_FOLDER
    is_there = os.path.lexists(store)
    is_usable = _is_usable(store) if is_there else os.access(root, os.W_OK)
    maker = maker_of(store) if is_there and is_usable else present_user()
    if not is_usable or maker not in (None, present_user()):
        cache = _cache_folder(root)
        return cache, kept_listing(root, cache if cache.is_dir() else None)
    listing = kept_listing(root, store if is_there and maker else None)
    if listing.tracks_store:
        return _cache_folder(root), listing
    if maker is None and not _try_taking_over(root, store):
        return _cache_folder(root), listing
    return store, listing


def _try_taking_over(root: Path, store: Path) -> bool:
    from graphkeep.workspace.foreign_store import take_over

    with suppress(OSError):
        # Git would list the marks of a folder that does not ignore itself.
        create_store(store)
        take_over(root, store)
    return is_made_here(store)


def create_store(folder: Path) -> None:
    """Whoever meets a new one before its mark marks it too, or another could take it over while it is in use."""
    is_ignored = (folder / ".gitignore").exists()
    if is_ignored and is_made_here(folder):
        return
    folder.mkdir(parents=True, exist_ok=True)
    is_new = all(name == ".gitignore" or is_mark(name) for name in os.listdir(folder))
    if not is_ignored:
        _ignore(folder)
    if is_new:
        mark_made_here(folder)


def _ignore(folder: Path) -> None:
    try:
        (folder / ".gitignore").write_text("*\n")
    except BaseException:
        # With that file left empty, as by a full disk, git would offer to commit the folder.
        with suppress(OSError):
            (folder / ".gitignore").unlink(missing_ok=True)
            folder.rmdir()
        raise


def _cache_folder(root: Path) -> Path:
    folder = user_folders.cache_folder() / blake2b(os.fsencode(root), digest_size=8).hexdigest()
    # A graphkeep that marked no folder did not mask what it stored either.
    if folder.is_dir() and maker_of(folder) is None:
        _try_taking_over(root, folder)
    return folder


def _is_usable(store: Path) -> bool:
    return (
        not store.is_symlink()
        and store.is_dir()
        and os.access(store, os.W_OK)
        and all(map(_is_plain, os.scandir(store)))
    )


def _is_plain(entry: os.DirEntry[str]) -> bool:
    """A link may lead anywhere, and opening a FIFO waits for ever."""
    return entry.is_file(follow_symlinks=False) or entry.is_dir(follow_symlinks=False)
