"""Earlier versions of files, as far as they can be judged: `state.db` keeps only code, and masks it."""

from collections.abc import Callable, Collection
from posixpath import basename
from typing import NamedTuple

from graphkeep import languages
from graphkeep.debt.analysis.trees import Trees
from graphkeep.masking import MASK
from graphkeep.store.journal import Edit
from graphkeep.worktree.contents import UNREAD, Tree, stored_by_git

# Ends the id of a masked text, so that what is cached of it is never taken for the true one's.
MASKED = "~"

Version = tuple[str, str | None]  # a path, and the id of its content


class StandIns(NamedTuple):
    masked: set[Version]
    # A file of which one version cannot be had counts as it is now throughout, so that it is nobody's change.
    lost: dict[str, str | None]

    def id_of(self, path: str, name: str | None) -> str | None:
        return self.lost.get(path, f"{name}{MASKED}" if (path, name) in self.masked else name)

    def edit(self, change: Edit) -> Edit:
        return change._replace(
            before=self.id_of(change.path, change.before), after=self.id_of(change.path, change.after)
        )

    def tree(self, tree: Tree) -> Tree:
        return {path: name for path in tree.keys() | self.lost if (name := self.id_of(path, tree.get(path)))}


class Earlier:
    def __init__(self, kept: Callable[[str], bytes | None]) -> None:
        self._kept = kept

    def text(self, name: str) -> bytes | None:
        """For `Trees`, by the ids that `StandIns` gives."""
        text = self._kept(name.removesuffix(MASKED))
        return text if text is None or name.endswith(MASKED) or MASK.encode() not in text else None

    def stand_ins(self, trees: Trees, versions: Collection[Version]) -> StandIns:
        missing = [(path, name) for path, name in versions if name and not self._is_at_hand(trees, path, name)]
        in_git = stored_by_git(trees.workspace.root, {name for _, name in missing})
        found = StandIns(set(), {})
        for path, name in sorted(missing):
            if name in in_git:
                continue
            if self._kept(name) is None:
                found.lost[path] = trees.now.get(path)
            else:
                found.masked.add((path, name))
        found.lost.update(_moved(trees.now, versions, missing, found.lost))
        return found

    def _is_at_hand(self, trees: Trees, path: str, name: str) -> bool:
        if name in (UNREAD, trees.now.get(path)) or self.text(name) is not None:
            return True
        return not languages.is_indexed(path) and trees.has_scan(path, name)


def _moved(
    now: Tree, versions: Collection[Version], missing: Collection[tuple[str, str]], lost: dict[str, str | None]
) -> Tree:
    """The new files that may be lost ones. Without its text, a file that has only moved would bring its debt as new."""
    gone = {trait for path, name in missing if lost.get(path, name) is None for trait in (basename(path), name)}
    new = {path: now[path] for path, name in versions if name is None and path in now}
    return {path: name for path, name in new.items() if gone & {basename(path), name}}
