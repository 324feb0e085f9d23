"""The notes and summaries that go with the code in an answer."""

import zlib
from collections.abc import Iterable, Set

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.text import clipped
from graphkeep.query.notes.annotations import annotations_of
from graphkeep.render.notes import note_line, summary_line
from graphkeep.store.graph import Graph

# Beside code, only the best matches' files are worth a summary.
SUMMARISED_FILES = 3
SUMMARY_CHARS = 360
# A line that would be cut shorter than this says too little.
LEAST_CHARS = 120


class Remarks:
    """The lines that go with the pieces of one answer. None is given twice."""

    def __init__(self, graph: Graph, sent: Set[int] = frozenset()) -> None:
        self._annotations, self._sent = annotations_of(graph), sent
        self._given: set[str] = set()
        self._files: set[str] = set()
        self._whole: dict[str, str] = {}
        self.shown: set[int] = set()

    def about(self, subject: SymbolId, room: float, *, with_summary: bool = True) -> list[str]:
        """Notes come before summaries. They count as given once `give` has had them."""
        path, annotations = path_of(subject), self._annotations
        wanted = [(note_line(note.subject, note.text), room) for note in annotations.notes_around(subject)]
        if with_summary and path not in self._files and len(self._files) < SUMMARISED_FILES:
            home = None if self._files else annotations.subsystem_of(path)
            summaries = map(annotations.summary_of, [path, home.id] if home else [path])
            for summary, is_stale in filter(None, summaries):
                wanted.append((summary_line(summary.subject, summary.text, is_stale=is_stale), SUMMARY_CHARS))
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

    def notes_text(self, subjects: Iterable[SymbolId], room: float) -> str:
        lines: list[str] = []
        for subject in subjects:
            lines += self.give(self.about(subject, room - sum(len(line) + 1 for line in lines), with_summary=False))
        return "\n".join(lines)
