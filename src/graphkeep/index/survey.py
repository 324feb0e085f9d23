"""Which files differ from those that the graph was built from."""

import sqlite3
from typing import NamedTuple

from graphkeep.masking import is_secret_file
from graphkeep.store.structure import StructureIndex
from graphkeep.workspace.workspace import Workspace, file_table
from graphkeep.worktree.sources import is_document, printable_path
from graphkeep.worktree.stamps import MISSING, UNPRINTABLE, settled_stamps


class Survey(NamedTuple):
    changed: dict[str, int]  # the stamp of each new or edited file
    removed: list[str]

    @property
    def stale(self) -> list[str]:
        return [*self.changed, *self.removed]


def survey(workspace: Workspace, built: sqlite3.Connection | None) -> Survey:
    stored, table = StructureIndex(built).digests() if built else {}, file_table(workspace)
    paths = workspace.graph_paths()
    # A new file is not read here, since a parser is about to.
    present = table.digests(list(filter(stored.__contains__, paths)))
    if present == stored and len(stored) == len(paths):
        return Survey({}, [])
    changed = {path: table.stamp(path) for path, digest in present.items() if digest != stored[path]}
    others = [path for path in paths if path not in stored and not _is_secret_document(path)]
    new = {}
    for path, stamp in zip(others, settled_stamps(workspace.root, others), strict=True):
        # A name that is not printable is listed escaped, and its file is never read.
        if stamp != MISSING:
            new[printable_path(path)] = stamp if path.isprintable() else UNPRINTABLE
    changed |= {name: stamp for name, stamp in new.items() if name not in stored}
    return Survey(changed, sorted(stored.keys() - present.keys() - new.keys()))


def _is_secret_document(path: str) -> bool:
    """It is never read, and the graph does not have its name."""
    return is_document(path) and is_secret_file(path)
