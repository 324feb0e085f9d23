"""The folder of cards: which are outdated, and writing and removing them without touching anyone else's files."""

import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path, write_atomically
from graphkeep.core.text import harmless
from graphkeep.render.cards import MARK, SUBSYSTEMS, file_card, subsystems_card
from graphkeep.store.graph import Graph

FOLDER = "cards"
INDEX = ".cards.json"


def write_cards(graph: Graph, folder: Path, *, only_outdated: bool = False) -> int:
    """Returns the number of cards. Files that are not graphkeep's own are never replaced or removed."""
    revision, neighbours, edition_before = _index(folder)
    edition = graph.annotations.edition() if graph.annotations else ""
    only_outdated &= edition == edition_before
    files = (file for file in graph.files.values() if file.language or file.key in graph.code_files)
    paths = {file.path for file in files if not file.skipped}
    gone = neighbours.keys() - paths
    outdated = paths - neighbours.keys() | paths.intersection(graph.linked_since(revision)) if only_outdated else paths
    if not outdated and not gone:
        return len(paths)
    affected = {other for path in outdated | gone for other in neighbours.get(path, ())}
    for path in sorted(gone):
        del neighbours[path]
        _remove(folder, path)
    for path in sorted(outdated):
        neighbours[path] = _write(graph, folder, path, paths)
        affected.update(neighbours[path])
    for path in sorted(affected & paths - outdated):
        neighbours[path] = _write(graph, folder, path, paths)
    _write_subsystems(graph, folder, paths)
    write_atomically(folder / INDEX, json.dumps([graph.revision, neighbours, edition], sort_keys=True).encode())
    return len(paths)


def _index(folder: Path) -> tuple[int, dict[str, list[str]], str]:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        revision, neighbours, edition = json.loads((folder / INDEX).read_bytes())
        return int(revision), {path: list(map(str, others)) for path, others in neighbours.items()}, str(edition)
    return 0, {}, ""


def _is_ours(folder: Path, file: Path) -> bool:
    if not real_path(file).is_relative_to(real_path(folder)):
        return False
    return not file.exists() or (file.is_file() and file.read_bytes().startswith(MARK.encode()))


def _remove(folder: Path, path: str) -> None:
    file = folder / f"{path}.md"
    with suppress(OSError, ValueError):
        if _is_ours(folder, file):
            file.unlink()
            for parent in file.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()


def _write(graph: Graph, folder: Path, path: str, paths: set[str]) -> list[str]:
    """Returns the files that the card is linked with."""
    if folder.is_relative_to(graph.root):
        to_root = "../" * (path.count("/") + len(folder.relative_to(graph.root).parts))
    else:
        to_root = f"{graph.root.as_uri()}/"
    lines, neighbours = file_card(graph, path, to_root + quote(path), paths)
    _put(folder, path, lines)
    return neighbours


def _write_subsystems(graph: Graph, folder: Path, paths: set[str]) -> None:
    if lines := subsystems_card(graph, paths):
        _put(folder, SUBSYSTEMS, lines)
    else:
        _remove(folder, SUBSYSTEMS)


def _put(folder: Path, path: str, lines: list[str]) -> None:
    file = folder / f"{path}.md"
    if not _is_ours(folder, file):
        raise GraphkeepError(f"{file} is not a card of graphkeep's, so it was left alone. Choose another --out.")
    content = harmless("\n".join([*lines, ""])).encode()
    if not file.exists() or file.read_bytes() != content:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)
