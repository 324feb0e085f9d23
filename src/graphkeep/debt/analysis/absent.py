"""The files that a sparse checkout leaves out. They still use the code that is here, so git is asked for their text."""

from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.text import count
from graphkeep.debt.analysis.watched import MAX_LEFT_OUT, unindexed_paths
from graphkeep.languages.language import upwards
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import Tree, held_by_git
from graphkeep.worktree.filters import filtered
from graphkeep.worktree.git import GitError
from graphkeep.worktree.git_index import index_entries
from graphkeep.worktree.listing import listing_of


class AbsentFiles(NamedTuple):
    paths: frozenset[str]
    readable: Tree
    manifests: frozenset[str] = frozenset()  # those above files that are here, which are indexed
    gap: str = ""  # why nothing can be called dead


def absent_files(workspace: Workspace) -> AbsentFiles:
    root, paths = workspace.root, frozenset(workspace.listing.absent)
    if not paths:
        return AbsentFiles(paths, {})
    listing = listing_of(workspace.listing.absent)
    if len(listing.paths) > MAX_LEFT_OUT:
        return AbsentFiles(paths, {}, gap=f"over {MAX_LEFT_OUT:,} source files are outside the sparse checkout")
    entries, watched = index_entries(root), unindexed_paths(workspace._replace(paths=[], listing=listing))
    files = {path: entries[path].content for path in watched if path in entries and entries[path].is_file}
    readable = _readable(root, files)
    # A link holds no code. A file with no entry is a submodule's.
    unread = sum(1 for path in watched if path not in readable and (path in files or path not in entries))
    gap = f"git does not have the text of {count(unread, 'file')} outside the sparse checkout" if unread else ""
    return AbsentFiles(paths, readable, _manifests_above(workspace.paths, readable), gap)


def _manifests_above(present: list[str], absent: Tree) -> frozenset[str]:
    folders = {folder for path in present for folder in upwards(path)}
    return frozenset(path for path in absent if languages.is_manifest(path) and path.rpartition("/")[0] in folders)


def _readable(root: Path, files: Tree) -> Tree:
    held = held_by_git(root, files.values())
    try:
        encoded = filtered(root, [path for path, name in files.items() if name in held])
    except GitError:
        # A partial clone may lack the files that say which are filtered.
        return {}
    return {path: name for path, name in files.items() if name in held and path not in encoded}
