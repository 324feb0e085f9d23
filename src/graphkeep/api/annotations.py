"""The summaries, subsystems and notes that go into other results. It is loaded only where there are some."""

import time

from graphkeep.core.model import FOLDER
from graphkeep.query.notes.annotations import Note, Subsystem, annotations_of
from graphkeep.results.notes import AnnotationsRecord, NoteRecord, SubsystemRecord, SummaryRecord
from graphkeep.store.graph import Graph


def annotations_on(graph: Graph, subject: str) -> AnnotationsRecord:
    """Of a symbol, a file, or a folder with its final slash. The root is the empty text, and has the orphans."""
    annotations = annotations_of(graph)
    if subject.endswith("/") or not subject:
        orphans = [] if subject else [note for note in annotations.notes if note.is_orphaned]
        notes, subsystems = annotations.notes_on([subject]) + orphans, annotations.subsystems_in(subject)
    else:
        notes, subsystems = annotations.notes_around(subject), list(filter(None, [annotations.subsystem_of(subject)]))
    return AnnotationsRecord(
        summary=summary_record(graph, subject),
        notes=tuple(map(note_record, notes)),
        subsystems=tuple(subsystem_record(graph, subsystem) for subsystem in subsystems),
    )


def notes_on_parts(graph: Graph, folder: str) -> list[NoteRecord]:
    """Those on the folders and the subsystems in a folder."""
    annotations = annotations_of(graph)
    folders = [note.subject for note in annotations.notes if note.kind == FOLDER and note.subject.startswith(folder)]
    subsystems = [subsystem.id for subsystem in annotations.subsystems_in(folder)]
    return list(map(note_record, annotations.notes_on([*folders, *subsystems])))


def note_record(note: Note) -> NoteRecord:
    written = time.strftime("%Y-%m-%d", time.localtime(note.written))
    return NoteRecord(
        number=note.number, target=note.subject or "./", text=note.text, written=written, orphaned=note.is_orphaned
    )


def summary_record(graph: Graph, subject: str) -> SummaryRecord | None:
    found = annotations_of(graph).summary_of(subject)
    if found is None:
        return None
    summary = found.summary
    return SummaryRecord(
        text=summary.text,
        stale=found.is_stale,
        lines=tuple(summary.quotes),
        links=tuple(summary.links),
        sources=summary.sources,
        language=summary.language,
        model=summary.model,
        subject=subject,
    )


def subsystem_record(graph: Graph, subsystem: Subsystem) -> SubsystemRecord:
    return SubsystemRecord(
        id=subsystem.id,
        files=tuple(subsystem.files),
        summary=summary_record(graph, subsystem.id),
        notes=tuple(map(note_record, annotations_of(graph).notes_on([subsystem.id]))),
    )
