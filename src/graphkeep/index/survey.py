"""Which files differ from the graph: by their stamps first, then by their content."""

import sqlite3
from typing import NamedTuple

from graphkeep.store.stamps import stored_digest, stored_stamps
from graphkeep.workspace.sources import printable_path, read_source
from graphkeep.workspace.stamps import MISSING, UNPRINTABLE, UNSETTLED, current_stamps, settled_stamps
from graphkeep.workspace.workspace import Workspace


class Survey(NamedTuple):
    changed: dict[str, int]  # the stamp of each new or edited file
    removed: list[str]
    confirmed: list[tuple[int, str, str]]  # stamp, path and digest of each file that was only touched
    stored: dict[str, int] | None = None  # all stamps, if none differs

    @property
    def stale(self) -> list[str]:
        return [*self.changed, *self.removed]


def survey(workspace: Workspace, built: sqlite3.Connection | None) -> Survey:
    root, paths = workspace.root, workspace.paths
    stored, current = stored_stamps(built) if built else {}, current_stamps(root, paths)
    if len(stored) == len(paths) and list(map(stored.get, paths)) == current:
        return Survey({}, [], [], stored)
    unseen = dict(stored)
    suspects = [path for path, now in zip(paths, current, strict=True) if unseen.pop(path, None) != now]
    changed: dict[str, int] = {}
    removed, confirmed = [], []
    for path, stamp in zip(suspects, settled_stamps(root, suspects), strict=True):
        name = printable_path(path)
        digest = stored_digest(built, name) if built else None
        unseen.pop(name, None)
        if stamp == MISSING:
            removed += [name] * (digest is not None)
        elif name != path:
            # It is listed under an escaped name, and never read.
            changed |= {name: UNPRINTABLE} if digest is None else {}
        elif digest is None or digest != read_source(root, path).digest:
            changed[path] = stamp
        elif stamp != UNSETTLED:
            confirmed.append((stamp, path, digest))
    return Survey(changed, sorted([*removed, *unseen]), confirmed)
