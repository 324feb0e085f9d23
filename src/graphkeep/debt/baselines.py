"""The states that `check` compares: a commit, and what is staged."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.debt.analysis.trees import Trees
from graphkeep.debt.analysis.watched import is_policy_file, policy_texts, watched_paths
from graphkeep.languages.language import upwards
from graphkeep.workspace.scope import select
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import Tree, staged_texts
from graphkeep.worktree.filters import filtered
from graphkeep.worktree.git import starts_work_tree
from graphkeep.worktree.git_index import SUBMODULE_MODE, Entry, index_being_committed, index_entries
from graphkeep.worktree.listing import listing_of


def watched_part(workspace: Workspace, files: Mapping[str, str]) -> Tree:
    absent = set(workspace.listing.absent)
    listing = listing_of([path for path in files if path not in absent])
    then = workspace._replace(paths=select(listing.paths, workspace.config), listing=listing)
    return {path: files[path] for path in (*watched_paths(then), *absent.intersection(files))}


def nested_part(root: Path, now: Tree) -> Tree:
    """A submodule has a history of its own, and counts as unchanged."""
    is_repository = cache(lambda folder: bool(folder) and starts_work_tree(root / folder))
    return {path: content for path, content in now.items() if any(map(is_repository, upwards(path)[1:]))}


class Staged:
    """What the next commit will hold."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._entries = index_entries(workspace.root, index=index_being_committed(workspace.root))
        if conflicted := next((path for path, entry in self._entries.items() if entry.is_conflicted), None):
            raise GraphkeepError(f"{conflicted} has a merge conflict. Resolve it, and stage the result.")
        self.files = {path: entry.content for path, entry in self._entries.items() if entry.is_file and entry.is_staged}

    def nested(self, now: Tree) -> Tree:
        """Without the clones that are no submodules, which no commit holds."""
        modules = tuple(f"{path}/" for path, entry in self._entries.items() if entry.mode == SUBMODULE_MODE)
        return {path: content for path, content in now.items() if path.startswith(modules)}

    def policy_texts(self) -> dict[str, str]:
        """The staged config and rules. One that git ignores is the user's own, and counts as it is."""
        root, staged = self._workspace.root, {p: name for p, name in self.files.items() if is_policy_file(p)}
        unstaged = {path for path in self._workspace.listing.everything if is_policy_file(path)}
        unstaged -= {path for path, entry in self._entries.items() if entry.is_staged}
        texts = policy_texts(self._workspace) | dict.fromkeys(unstaged, "") | staged_texts(root, staged)
        return {name: text for name, text in texts.items() if name == CONFIG_NAME or name not in unstaged}


def comparable(trees: Trees, before: Tree, after: Tree) -> tuple[Tree, list[str]]:
    """The earlier state as far as it can be read, and the changed files of which it holds today's text instead."""
    root, encoded = trees.workspace.root, trees.encoded(before)
    entries = index_entries(root) if encoded else {}

    def is_unchanged(path: str, entry: Entry | None) -> bool:
        is_untouched = entry is not None and entry.shows_unchanged(root, path, before[path])
        return is_untouched or after.get(path) == before[path]

    unknown = {path for path in encoded if not is_unchanged(path, entries.get(path))}
    # Without its text, a file that is gone cannot be known again under a new name.
    moved = filtered(root, sorted(after.keys() - before.keys())) if unknown - after.keys() else set()
    return trees.readable(before | {path: after[path] for path in moved}), sorted(unknown | moved)
