"""A checksum of the code that decides what a graph holds, so that no install leaves a graph it would not build."""

import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from graphkeep.core.files import write_atomically
from graphkeep.languages import missing_grammars
from graphkeep.worktree.stamps import current_stamps, settled_stamps

NAME = "version.json"
PACKAGE = Path(__file__).parent.parent
MAKERS = (
    "languages",
    "documents",
    "frameworks",
    "link",
    "store",
    "index",
    "workspace",
    "worktree",
    "masking",
    "core/jsonc.py",
    "core/words.py",
    "core/urls.py",
    "core/model.py",
    "core/kinds.py",
    "core/document_kinds.py",
    "core/ids.py",
    "core/text.py",
    "core/processes/bulk.py",
)
BLOCK_BYTES = 32_768

# A process goes on with the code that it has loaded, also after an upgrade.
_checksum: int | None = None


def version(store: Path | None = None) -> int:
    """Of that code and of the grammars it lacks. A `store` remembers it for as long as no file of the code changes."""
    global _checksum
    if _checksum is None:
        _checksum = (_remembered(store) if store else None) or _taken(store)
    return zlib.crc32(" ".join(missing_grammars()).encode(), _checksum) >> 1 or 1


def _remembered(store: Path) -> int | None:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        checksum, paths, stamps = json.loads((store / NAME).read_bytes())
        if current_stamps(PACKAGE, paths, os.stat) == stamps:
            return int(checksum)
    return None


def _taken(store: Path | None) -> int:
    started, checksum, paths = time.time_ns(), 0, []
    for maker in MAKERS:
        for path, is_folder in _walk(maker, os.path.isdir(PACKAGE / maker)):
            paths.append(path)
            if not is_folder:
                checksum = _with_file(checksum, f"{PACKAGE}/{path}")
    if store:
        stamps = settled_stamps(PACKAGE, paths, os.stat, started)
        with suppress(OSError):
            write_atomically(store / NAME, json.dumps([checksum, paths, stamps]).encode())
    return checksum


def _walk(path: str, is_folder: bool) -> Iterator[tuple[str, bool]]:
    """With the folders, whose stamps tell of a new file."""
    yield path, is_folder
    if is_folder:
        for name, has_entries in sorted((entry.name, entry.is_dir()) for entry in os.scandir(f"{PACKAGE}/{path}")):
            if name != "__pycache__":
                yield from _walk(f"{path}/{name}", has_entries)


def _with_file(checksum: int, path: str) -> int:
    """There are hundreds, and a file object would double the time."""
    file = os.open(path, os.O_RDONLY)
    try:
        while block := os.read(file, BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    finally:
        os.close(file)
    return checksum
