"""Which files differ from the graph: by their stamps first, then by their content."""

import sqlite3
from typing import NamedTuple

from graphkeep.store.stamps import stored_digest, stored_stamps
from graphkeep.workspace.sources import UNSETTLED, printable_path, read_source, stamps_of
from graphkeep.workspace.workspace import Workspace

# The stamp of a file that is listed under an escaped name and never read.
UNPRINTABLE = "unprintable"


class Survey(NamedTuple):
    changed: dict[str, str]  # the stamp of each new or edited file
    removed: list[str]
    confirmed: list[tuple[str, str, str]]  # stamp, path and digest of each file that was only touched

    @property
    def stale(self) -> list[str]:
        return [*self.changed, *self.removed]


def survey(workspace: Workspace, built: sqlite3.Connection | None) -> Survey:
    stamps = stamps_of(workspace.root, workspace.paths)
    for path in [path for path in stamps if not path.isprintable() and printable_path(path) != path]:
        del stamps[path]
        stamps[printable_path(path)] = UNPRINTABLE
    if built is None:
        return Survey(stamps, [], [])
    known = stored_stamps(built)
    changed, confirmed = {}, []
    for path, stamp in stamps.items():
        if stamp == known.get(path) != UNSETTLED:
            continue
        digest = stored_digest(built, path)
        if digest is None or digest != read_source(workspace.root, path).digest:
            changed[path] = stamp
        elif stamp != UNSETTLED:
            confirmed.append((stamp, path, digest))
    return Survey(changed, sorted(known.keys() - stamps.keys()), confirmed)
