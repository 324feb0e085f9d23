"""One Markdown card for each source file, in a tree that mirrors the source.

A card names the lines of its own file only, so an edit outdates just the cards that link with the edited file.
"""

import json
import posixpath
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path, write_atomically
from graphkeep.core.ids import path_of, split_id
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Edge
from graphkeep.core.text import clipped, code_span, count, harmless
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.notes.annotations import annotations_of
from graphkeep.query.notes.annotations_text import labelled_summary, note_line
from graphkeep.query.text import short_name
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

FOLDER = "cards"
INDEX = ".cards.json"
SUBSYSTEMS = "SUBSYSTEMS"
MARK = "<!-- Written by graphkeep. Edits are lost when it writes this card again. -->"
LINKS_PER_LIST = 12
DOC_CHARS = 200
LABELS = {
    EdgeKind.CALLS: "Calls",
    EdgeKind.REFERENCES: "Uses",
    EdgeKind.EXTENDS: "Extends",
    EdgeKind.IMPLEMENTS: "Implements",
    EdgeKind.OVERRIDES: "Overrides",
    EdgeKind.IMPORTS: "Imports",
}


def write_cards(graph: Graph, folder: Path, *, only_outdated: bool = False) -> int:
    """Returns the number of cards. Files that are not graphkeep's own are never replaced or removed."""
    revision, neighbours, edition_before = _index(folder)
    edition = graph.annotations.edition() if graph.annotations else ""
    only_outdated &= edition == edition_before
    paths = {file.path for file in graph.files.values() if file.language and not file.skipped}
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
    symbols = {symbol.id: symbol for symbol in reversed(graph.symbols_in(path)) if not symbol.local}
    lists: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for edge in filter(_is_shown, graph.edges_in(path, 0, symbols[path].end_line)):
        if graph.shows(edge.target):
            lists[_owner(edge.source, symbols)][LABELS[edge.kind]].add(edge.target)
    for key in symbols:
        for edge in filter(_is_shown, graph.edges_to(key)):
            lists[key]["Imported by" if edge.kind == EdgeKind.IMPORTS else "Used by"].add(edge.source)
    up = (
        "../" * (path.count("/") + len(folder.relative_to(graph.root).parts))
        if folder.is_relative_to(graph.root)
        else None
    )
    source = graph.root.as_uri() + "/" + quote(path) if up is None else up + quote(path)
    lines = [MARK]
    for symbol in reversed(symbols.values()):
        if symbol.kind == SymbolKind.FILE:
            lines += [f"# {code_span(path)}", "", f"[Source]({source}), {count(symbol.end_line, 'line')}."]
        else:
            lines += ["", f'<a id="{quote(symbol.qualified_name)}"></a>', "", f"## {code_span(symbol.qualified_name)}"]
            lines += [
                "",
                f"{symbol.kind}, [line {symbol.line}]({source}#L{symbol.line}): {code_span(symbol.signature)}",
            ]
        lines += ["", code_span(clipped(symbol.doc.partition("\n")[0], DOC_CHARS))] if symbol.doc else []
        lines += _remarks(graph, path, symbol.id, paths)
        rows = [f"- {label}: {_links(path, ends, paths)}" for label, ends in sorted(lists[symbol.id].items())]
        lines += ["", *rows] if rows else []
    if any(MASK in line for line in lines):
        lines += ["", MASK_NOTE]
    _put(folder, path, lines)
    return sorted({path_of(end) for own in lists.values() for ends in own.values() for end in ends} - {path})


def _put(folder: Path, path: str, lines: list[str]) -> None:
    file = folder / f"{path}.md"
    if not _is_ours(folder, file):
        raise GraphkeepError(f"{file} is not a card of graphkeep's, so it was left alone. Choose another --out.")
    content = harmless("\n".join([*lines, ""])).encode()
    if not file.exists() or file.read_bytes() != content:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)


def _remarks(graph: Graph, path: str, subject: str, paths: set[str]) -> list[str]:
    """As code spans, in which a model's or a person's text can be no link, image or tag."""
    if not graph.annotations:
        return []
    annotations = annotations_of(graph)
    notes = annotations.notes_around(path) if subject == path else annotations.notes_on([subject])
    lines = [code_span(note_line(note)) for note in notes if subject != path or "::" not in note.subject]
    if found := annotations.summary_of(subject):
        rows = [
            f"- Key line {one.line} of {code_span(one.path)}: {code_span(one.code)}" for one in found.summary.quotes
        ]
        rows += [f"- See also: {_links(path, set(found.summary.links), paths)}"] * bool(found.summary.links)
        lines += [code_span(labelled_summary(found)), "\n".join(rows)]
    if home := annotations.subsystem_of(subject):
        lines.append(f"Part of [{code_span(home.id)}]({'../' * path.count('/')}{SUBSYSTEMS}.md).")
    return [row for line in lines if line for row in ("", line)]


def _write_subsystems(graph: Graph, folder: Path, paths: set[str]) -> None:
    lines = []
    for key, files in annotations_of(graph).subsystems.values():
        listed = ", ".join(f"[{code_span(path)}]({quote(path)}.md)" for path in files)
        lines += ["", f"## {code_span(key)}", *_remarks(graph, SUBSYSTEMS, key, paths), "", f"Files: {listed}"]
    if lines:
        _put(folder, SUBSYSTEMS, [MARK, "# Subsystems", *lines])
    else:
        _remove(folder, SUBSYSTEMS)


def _is_shown(edge: Edge) -> bool:
    return edge.kind in LABELS and edge.confidence != Confidence.GUESS and edge.source != edge.target


def _owner(source: str, listed: Iterable[str]) -> str:
    """What a nested function does is told under the symbol around it."""
    while source not in listed and "::" in source:
        path, name = split_id(source)
        source = f"{path}::{name.rpartition('.')[0]}" if "." in name else path
    return source


def _links(path: str, ends: set[str], paths: set[str]) -> str:
    links = []
    for end in sorted(ends, key=lambda end: (is_test(path_of(end)), end))[:LINKS_PER_LIST]:
        other, name = split_id(end)
        card = quote(posixpath.relpath(f"/{other}.md", posixpath.dirname(f"/{path}"))) if other != path else ""
        label = code_span(short_name(end) if name else other)
        links.append(f"[{label}]({card}{'#' * bool(name)}{quote(name)})" if other in paths else label)
    return ", ".join(links) + (f" and {len(ends) - len(links)} more" if len(ends) > len(links) else "")
