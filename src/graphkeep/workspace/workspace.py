"""A repository as one command sees it: its settings, its files, and the folder for what is derived from them."""

import os
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from graphkeep.config import Config, load_config
from graphkeep.workspace.listing import Listing, list_files, select
from graphkeep.workspace.root import STORE_FOLDER


class Workspace(NamedTuple):
    root: Path
    store: Path
    config: Config
    paths: list[str]
    listing: Listing


def open_workspace(root: Path) -> Workspace:
    listing = list_files(root)
    store = _store_folder(root, listing.tracks_store)
    config = load_config(root, store)
    return Workspace(root, store, config, select(listing.paths, config), listing)


def find_store(root: Path) -> Path:
    return _store_folder(root, list_files(root).tracks_store)


def create_store(folder: Path) -> None:
    if not (folder / ".gitignore").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


def _store_folder(root: Path, is_tracked: bool) -> Path:
    """`.graphkeep/`, unless it came with the repository or cannot be written: then the user's cache."""
    folder = root / STORE_FOLDER
    if not os.path.lexists(folder):
        is_usable = os.access(root, os.W_OK)
    else:
        is_own = not is_tracked and not folder.is_symlink() and folder.is_dir()
        is_usable = (
            is_own and os.access(folder, os.W_OK) and not any(entry.is_symlink() for entry in os.scandir(folder))
        )
    if is_usable:
        return folder
    return user_cache_path("graphkeep", appauthor=False) / blake2b(os.fsencode(root), digest_size=8).hexdigest()
