"""Summaries and notes as the answers show them. Each is one line, so its text cannot pass for code or a heading."""

import time
import zlib
from collections.abc import Iterable, Set
from typing import Any

from graphkeep.core.ids import path_of
from graphkeep.core.model import FOLDER, SUBSYSTEM_PREFIX
from graphkeep.core.text import clipped, count
from graphkeep.query.notes.annotations import Note, Summarised, annotations_of
from graphkeep.store.graph import Graph

# Beside code, only the best matches' files are worth a summary.
SUMMARISED_FILES = 3
SUMMARY_CHARS = 360
# A line that would be cut shorter than this says too little.
LEAST_CHARS = 120
MAP_LINE_CHARS = 220


def note_line(note: Note) -> str:
    return f"Note on {note.subject or './'}: {' '.join(note.text.split())}"


def labelled_summary(found: Summarised) -> str:
    mark = "STALE, the code has changed since" if found.is_stale else "model-written"
    return f"Summary of {found.summary.subject} ({mark}): {found.summary.text}"


class Remarks:
    """The lines that go with the pieces of one answer. None is given twice."""

    def __init__(self, graph: Graph, sent: Set[int] = frozenset()) -> None:
        self._annotations, self._sent = annotations_of(graph), sent
        self._given: set[str] = set()
        self._files: set[str] = set()
        self._whole: dict[str, str] = {}
        self.shown: set[int] = set()

    def about(self, subject: str, room: float, *, with_summary: bool = True) -> list[str]:
        """Notes come before summaries. They count as given once `give` has had them."""
        path, annotations = path_of(subject), self._annotations
        wanted = [(note_line(note), room) for note in annotations.notes_around(subject)]
        if with_summary and path not in self._files and len(self._files) < SUMMARISED_FILES:
            home = None if self._files else annotations.subsystem_of(path)
            summaries = map(annotations.summary_of, [path, home.id] if home else [path])
            wanted += [(labelled_summary(found), SUMMARY_CHARS) for found in summaries if found]
            self._files.add(path)
        lines = []
        for whole, most in wanted:
            if whole not in self._given and (room >= LEAST_CHARS or len(whole) <= room):
                lines.append(clipped(whole, int(min(room, most))))
                self._whole[lines[-1]] = whole
                room -= len(lines[-1]) + 1
        return lines

    def give(self, lines: list[str]) -> list[str]:
        """Without those that the session has had."""
        self._given.update(self._whole[line] for line in lines)
        marks = {line: zlib.crc32(self._whole[line].encode()) for line in lines}
        self.shown.update(marks.values())
        return [line for line in lines if marks[line] not in self._sent]

    def notes_text(self, subjects: Iterable[str], room: float) -> str:
        lines: list[str] = []
        for subject in subjects:
            lines += self.give(self.about(subject, room - sum(len(line) + 1 for line in lines), with_summary=False))
        return "\n".join(lines)


def full_lines(graph: Graph, subject: str) -> list[str]:
    """All about a symbol, file or subsystem."""
    annotations = annotations_of(graph)
    is_subsystem = subject.startswith(SUBSYSTEM_PREFIX)
    lines = list(map(note_line, annotations.notes_on([subject]) if is_subsystem else annotations.notes_around(subject)))
    if found := annotations.summary_of(subject):
        lines.append(labelled_summary(found))
        lines += [f"  Key line {quote.path}:{quote.line}  {quote.code}" for quote in found.summary.quotes]
        lines += [f"  See also: {', '.join(found.summary.links)}"] * bool(found.summary.links)
    if home := annotations.subsystem_of(subject):
        lines.append(f"Part of {home.id}")
    return lines


def subsystem_text(graph: Graph, name: str) -> str:
    subsystem = annotations_of(graph).subsystem_named(name)
    rows = [f"  {path}{_gist(annotations_of(graph).summary_of(path))}" for path in subsystem.files]
    head = f"{subsystem.id} ({count(len(subsystem.files), 'file')})"
    return "\n".join([head, *full_lines(graph, subsystem.id), "Files:", *(clipped(r, MAP_LINE_CHARS) for r in rows)])


def map_lines(graph: Graph, folder: str) -> list[str]:
    """The notes on folders and subsystems, then the subsystems."""
    annotations = annotations_of(graph)
    inside = annotations.subsystems_in(folder)
    folders = [note.subject for note in annotations.notes if note.kind == FOLDER and note.subject.startswith(folder)]
    lines = list(map(note_line, annotations.notes_on([*folders, *(one.id for one in inside)])))
    lines += ["Subsystems, with model-written summaries:"] * bool(inside)
    lines += [f"  {one.id} ({count(len(one.files), 'file')}){_gist(annotations.summary_of(one.id))}" for one in inside]
    return [clipped(line, MAP_LINE_CHARS) for line in lines]


def annotations_status(graph: Graph) -> dict[str, int]:
    annotations = annotations_of(graph)
    stale = [
        found.is_stale for found in map(annotations.summary_of, [*graph.digests, *annotations.subsystems]) if found
    ]
    orphans = sum(note.is_orphaned for note in annotations.notes)
    return {"summaries": len(stale), "stale": sum(stale), "notes": len(annotations.notes), "orphaned": orphans}


def _gist(found: Summarised | None) -> str:
    return f"{' (STALE)' * found.is_stale}: {found.summary.text}" if found else ""


def note_data(note: Note) -> dict[str, Any]:
    written = time.strftime("%Y-%m-%d", time.localtime(note.written))
    target = note.subject or "./"
    return {
        "number": note.number,
        "target": target,
        "text": note.text,
        "written": written,
        "orphaned": note.is_orphaned,
    }


def summary_data(found: Summarised | None) -> dict[str, Any] | None:
    if found is None:
        return None
    summary = found.summary
    return {
        "text": summary.text,
        "stale": found.is_stale,
        "lines": [quote._asdict() for quote in summary.quotes],
        "links": summary.links,
        "sources": summary.sources,
        "language": summary.language,
        "model": summary.model,
    }


def subsystem_data(graph: Graph, name: str) -> dict[str, Any]:
    annotations = annotations_of(graph)
    subsystem = annotations.subsystem_named(name)
    notes = list(map(note_data, annotations.notes_on([subsystem.id])))
    return subsystem._asdict() | {"summary": summary_data(annotations.summary_of(subsystem.id)), "notes": notes}


def annotations_data(graph: Graph, subject: str) -> dict[str, Any]:
    """Of a symbol, a file, or a folder with its final slash. The root is the empty text, and has the orphans."""
    annotations = annotations_of(graph)
    if subject.endswith("/") or not subject:
        notes = annotations.notes_on([subject]) + [
            note for note in annotations.notes if note.is_orphaned and not subject
        ]
        subsystems = annotations.subsystems_in(subject)
    else:
        notes, subsystems = annotations.notes_around(subject), list(filter(None, [annotations.subsystem_of(subject)]))
    return {
        "summary": summary_data(annotations.summary_of(subject)),
        "notes": list(map(note_data, notes)),
        "subsystems": [subsystem_data(graph, subsystem.id) for subsystem in subsystems],
    }
