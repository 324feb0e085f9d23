"""Which files differ from those that the graph was built from."""

import sqlite3
import zlib
from contextlib import suppress
from typing import NamedTuple

from graphkeep.core.files import read_if_file, write_atomically
from graphkeep.masking import is_secret_file
from graphkeep.store.structure import StructureIndex
from graphkeep.workspace.workspace import Workspace, file_table
from graphkeep.worktree.file_table import FileTable
from graphkeep.worktree.listing import SEPARATOR
from graphkeep.worktree.sources import is_document, printable_path
from graphkeep.worktree.stamps import MISSING, UNPRINTABLE, settled_stamps

# The last look that found the graph fresh. While it holds, the digests need be neither loaded nor compared.
FRESH_NAME = "fresh.json"


class Survey(NamedTuple):
    changed: dict[str, int]  # the stamp of each new or edited file
    removed: list[str]

    @property
    def stale(self) -> list[str]:
        return [*self.changed, *self.removed]


def survey(workspace: Workspace, built: sqlite3.Connection | None) -> Survey:
    paths, table, note = workspace.graph_paths(), file_table(workspace), workspace.store / FRESH_NAME
    if built is None:
        return _compared(table, paths, {})[0]
    graph = StructureIndex(built)
    if read_if_file(note) == _look(graph, paths, table.present_stamps(paths)):
        return Survey({}, [])
    found, unstored = _compared(table, paths, graph.digests())
    if not found.stale:
        stamps = [unstored[path] if path in unstored else table.stamp(path) for path in paths]
        with suppress(OSError):
            write_atomically(note, _look(graph, paths, stamps))
    return found


def _look(graph: StructureIndex, paths: list[str], stamps: list[int]) -> bytes:
    """A file keeps its stamp when its folder is renamed, so the paths count too."""
    names = zlib.crc32(SEPARATOR.join(paths).encode(errors="surrogatepass"))
    return b"[%d, %d, %d]" % (graph.revision(), names, hash(tuple(stamps)))


def _compared(table: FileTable, paths: list[str], stored: dict[str, str]) -> tuple[Survey, dict[str, int]]:
    """With the stamps of the files that are not `stored` under their names."""
    # A new file is not read here, since a parser is about to.
    present = table.digests(list(filter(stored.__contains__, paths)))
    changed = {path: table.stamp(path) for path, digest in present.items() if digest != stored[path]}
    others = [path for path in paths if path not in stored]
    unstored = dict(zip(others, settled_stamps(table.root, others), strict=True))
    new = {}
    for path, stamp in unstored.items():
        # A name that is not printable is listed escaped, and its file is never read.
        if stamp != MISSING and not _is_secret_document(path):
            new[printable_path(path)] = stamp if path.isprintable() else UNPRINTABLE
    changed |= {name: stamp for name, stamp in new.items() if name not in stored}
    return Survey(changed, sorted(stored.keys() - present.keys() - new.keys())), unstored


def _is_secret_document(path: str) -> bool:
    """It is never read, and the graph does not have its name."""
    return is_document(path) and is_secret_file(path)
