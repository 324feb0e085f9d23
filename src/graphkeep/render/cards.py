"""One Markdown card for each source file and template, in a tree that mirrors the source.

A card names the lines of its own file only, so an edit outdates just the cards that link with the edited file.
"""

import posixpath
from collections import defaultdict
from collections.abc import Collection
from urllib.parse import quote

from graphkeep.core.ids import SymbolId, is_file_id, path_of, split_id, symbol_id
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Edge, Symbol
from graphkeep.core.text import clipped, code_span, count
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.lookup import owner_of
from graphkeep.query.notes.annotations import Summarised, annotations_of
from graphkeep.render.notes import note_line, summary_line
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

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


def file_card(graph: Graph, path: str, source: str, paths: set[str]) -> tuple[list[str], list[str]]:
    """Its lines, and the files that it is linked with. `source` is the file's address, and `paths` have cards."""
    declared = (symbol for symbol in reversed(graph.symbols_in(path)) if symbol.kind is not SymbolKind.FIELD)
    symbols = {symbol.id: symbol for symbol in declared if not symbol.local}
    lists = _edge_lists(graph, symbols[symbol_id(path)], symbols)
    lines = [MARK]
    for symbol in reversed(symbols.values()):
        lines += [*_head(symbol, source), *_remarks(graph, path, symbol.id, paths)]
        if rows := [f"- {label}: {_links(path, ends, paths)}" for label, ends in sorted(lists[symbol.id].items())]:
            lines += ["", *rows]
    if any(MASK in line for line in lines):
        lines += ["", MASK_NOTE]
    return lines, sorted({path_of(end) for own in lists.values() for ends in own.values() for end in ends} - {path})


def subsystems_card(graph: Graph, paths: set[str]) -> list[str]:
    """Empty if there are none."""
    lines = []
    for key, files in annotations_of(graph).subsystems.values():
        listed = ", ".join(f"[{code_span(path)}]({quote(path)}.md)" for path in files)
        lines += ["", f"## {code_span(key)}", *_remarks(graph, SUBSYSTEMS, key, paths), "", f"Files: {listed}"]
    return [MARK, "# Subsystems", *lines] if lines else []


def _edge_lists(graph: Graph, file: Symbol, listed: Collection[SymbolId]) -> dict[SymbolId, dict[str, set[SymbolId]]]:
    """The far ends of each symbol's edges, by label."""
    lists: dict[SymbolId, dict[str, set[SymbolId]]] = defaultdict(lambda: defaultdict(set))
    for edge in filter(_is_shown, graph.edges_in(file.path, 0, file.end_line)):
        if graph.shows(edge.target) and edge.target not in graph.structure.field_ids:
            lists[_owner(edge.source, listed)][LABELS[edge.kind]].add(edge.target)
    for key in listed:
        for edge in filter(_is_shown, graph.edges_to(key)):
            lists[key]["Imported by" if edge.kind == EdgeKind.IMPORTS else "Used by"].add(edge.source)
    return lists


def _head(symbol: Symbol, source: str) -> list[str]:
    if symbol.kind == SymbolKind.FILE:
        lines = [f"# {code_span(symbol.path)}", "", f"[Source]({source}), {count(symbol.end_line, 'line')}."]
    else:
        lines = ["", f'<a id="{quote(symbol.qualified_name)}"></a>', "", f"## {code_span(symbol.qualified_name)}"]
        lines += ["", f"{symbol.kind}, [line {symbol.line}]({source}#L{symbol.line}): {code_span(symbol.signature)}"]
    return [*lines, "", code_span(clipped(symbol.doc.partition("\n")[0], DOC_CHARS))] if symbol.doc else lines


def _remarks(graph: Graph, path: str, subject: str, paths: set[str]) -> list[str]:
    """As code spans, in which a model's or a person's text can be no link, image or tag."""
    if not graph.annotations:
        return []
    annotations = annotations_of(graph)
    if subject == path:
        notes = [note for note in annotations.notes_around(path) if is_file_id(SymbolId(note.subject))]
    else:
        notes = annotations.notes_on([subject])
    lines = [code_span(note_line(note.subject, note.text)) for note in notes]
    if found := annotations.summary_of(subject):
        lines += _summary(found, path, paths)
    if home := annotations.subsystem_of(subject):
        lines.append(f"Part of [{code_span(home.id)}]({'../' * path.count('/')}{SUBSYSTEMS}.md).")
    return [row for line in lines if line for row in ("", line)]


def _summary(found: Summarised, path: str, paths: set[str]) -> list[str]:
    summary = found.summary
    rows = [f"- Key line {one.line} of {code_span(one.path)}: {code_span(one.code)}" for one in summary.quotes]
    if summary.links:
        rows.append(f"- See also: {_links(path, set(map(SymbolId, summary.links)), paths)}")
    return [code_span(summary_line(summary.subject, summary.text, is_stale=found.is_stale)), "\n".join(rows)]


def _is_shown(edge: Edge) -> bool:
    return edge.kind in LABELS and edge.confidence != Confidence.GUESS and edge.source != edge.target


def _owner(source: SymbolId, listed: Collection[SymbolId]) -> SymbolId:
    """What a nested function does is told under the symbol around it."""
    return source if source in listed else owner_of(source, listed.__contains__)


def _links(path: str, ends: set[SymbolId], paths: set[str]) -> str:
    links = []
    for end in sorted(ends, key=lambda end: (is_test(path_of(end)), end))[:LINKS_PER_LIST]:
        other, name = split_id(end)
        card = quote(posixpath.relpath(f"/{other}.md", posixpath.dirname(f"/{path}"))) if other != path else ""
        label, anchor = code_span(name or other), f"#{quote(name)}" if name else ""
        links.append(f"[{label}]({card}{anchor})" if other in paths else label)
    return ", ".join(links) + (f" and {len(ends) - len(links)} more" if len(ends) > len(links) else "")
