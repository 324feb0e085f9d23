"""`note`: listing a person's notes, and keeping, moving and removing one."""

from collections.abc import Callable
from typing import TypeVar

from graphkeep.api.access import Access
from graphkeep.api.annotations import note_record
from graphkeep.deep import notes
from graphkeep.index.refresh import query
from graphkeep.query.notes.annotations import annotations_of
from graphkeep.results.notes import NoteChange, NotesResult
from graphkeep.store.anchors import Anchors
from graphkeep.store.annotations import require_readable
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace

R = TypeVar("R", NoteChange, NotesResult)


def notes_result(access: Access, target: str | None) -> NotesResult:
    def answer(graph: Graph) -> NotesResult:
        annotations = annotations_of(graph)
        subjects = None if target is None else notes.subjects_meant(graph, target.strip(), access.folder)
        found = annotations.notes if subjects is None else annotations.notes_on(subjects)
        return NotesResult(notes=tuple(map(note_record, found)))

    return _with_notes_in_place(access, answer)


def added_note(access: Access, target: str, text: str) -> NoteChange:
    return _with_notes_in_place(access, lambda graph: _change(*notes.add_note(graph, target, text, access.folder)))


def moved_note(access: Access, number: int, target: str) -> NoteChange:
    return _with_notes_in_place(
        access, lambda graph: _change(number, notes.move_note(graph, number, target, access.folder))
    )


def removed_note(access: Access, number: int) -> NoteChange:
    def answer(graph: Graph) -> NoteChange:
        gone = notes.remove_note(graph, number)
        return _change(gone.number, gone.subject, gone.text)

    return _with_notes_in_place(access, answer)


def _change(number: int, subject: str, text: str = "") -> NoteChange:
    return NoteChange(number=number, target=subject or "./", text=text)


def _with_notes_in_place(access: Access, answer: Callable[[Graph], R]) -> R:
    workspace = open_workspace(access.root)
    require_readable(access.root)
    # A note from another worktree may be on code that has another name here. That holds for denied files too.
    query(workspace, lambda graph: Anchors(graph).follow(), access.progress)
    return access.answer(answer, workspace)
