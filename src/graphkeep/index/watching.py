"""When `watch` should catch up: once file events have died down, or at intervals where there are none."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from graphkeep import languages
from graphkeep.core.config.model import matcher
from graphkeep.core.errors import ConfigError
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.workspace.workspace import open_workspace
from graphkeep.worktree.listing_cache import IGNORE_FILE, listed_folders
from graphkeep.worktree.root import STORE_FOLDER
from graphkeep.worktree.sources import is_document

TICK_MS = 50
# Files that never stop changing delay a refresh by this many debounces at most.
LONGEST_WAIT = 5
# Some file systems accept a watch and then send nothing, and git's own ignore rules lie outside the tree.
SAFETY_SECONDS = 30
SHORTEST_POLL_SECONDS = 0.5
# Elsewhere one watch covers a whole tree at no cost for its size, and many watches are slow to set up.
WATCHES_EACH_FOLDER = sys.platform == "linux"


def moments(root: Path, debounce: float, tell: Callable[[str], None], *, poll: bool) -> Generator[None, None, None]:
    """Yields whenever the graph may be behind, and first as soon as no change can be missed. Ends if the root goes."""
    while not poll and root.is_dir():
        try:
            yield from _until_folders_change(root, debounce)
        except FileNotFoundError:
            # A folder went between the listing and the watch.
            time.sleep(TICK_MS / 1000)
        except (OSError, RuntimeError, UnicodeError) as error:
            tell(f"File events cannot be had ({error}), so it polls.")
            poll = True
    while root.is_dir():
        yield
        time.sleep(max(debounce, SHORTEST_POLL_SECONDS))


def _watched_folders(root: Path) -> set[str]:
    folders = listed_folders(root)
    with suppress(ConfigError):
        exclude = open_workspace(root).config.exclude
        # A pattern that takes files back may reach into any folder.
        if all(selects for _, selects in exclude):
            is_excluded = matcher(exclude)
            folders = [folder for folder in folders if not folder or not is_excluded(f"{folder}/")]
    paths = (root / folder for folder in folders)
    return {str(path) for path in paths if os.access(path, os.R_OK) and path.is_dir() and not path.is_symlink()}


def _until_folders_change(root: Path, debounce: float) -> Iterator[None]:
    """A watch does not outlive its folder, even if another takes the name, so any such change starts anew."""
    folders = _watched_folders(root)
    batches = watchfiles.watch(
        *(folders if WATCHES_EACH_FOLDER else [root]),
        watch_filter=None,
        debounce=TICK_MS,
        step=TICK_MS,
        rust_timeout=TICK_MS,
        yield_on_timeout=True,
        recursive=not WATCHES_EACH_FOLDER,
    )
    first = last = 0.0  # the times of the events that are not answered yet
    answered, is_reshaped = None, False
    for batch in batches:
        now = time.monotonic()
        for _, path in batch:
            reshapes = _reshapes(path, folders)
            folder, name = os.path.split(path)
            if reshapes or (folder in folders and name != STORE_FOLDER and _is_in_graph(name)):
                first, last, is_reshaped = first or now, now, is_reshaped or reshapes
        is_due = first and (now - last >= debounce or now - first >= debounce * LONGEST_WAIT)
        # The first look also finds a folder that was made while the watches were being set.
        is_routine = answered is None or (not first and now - answered >= SAFETY_SECONDS)
        if (is_due and is_reshaped) or (is_routine and _watched_folders(root) != folders):
            return
        if is_due or is_routine:
            yield
            answered, first = time.monotonic(), first if is_reshaped else 0.0


def _is_in_graph(name: str) -> bool:
    return languages.is_indexed(name) or (is_document(name) and name != ".git")


def _reshapes(path: str, folders: set[str]) -> bool:
    folder, name = os.path.split(path)
    if path in folders:
        return True
    is_new_folder = name not in (STORE_FOLDER, ".git") and os.path.isdir(path)
    return folder in folders and (name in (IGNORE_FILE, CONFIG_NAME) or is_new_folder)
