"""Writing, moving and removing a person's notes."""

from pathlib import Path

from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import FOLDER, SUBSYSTEM, SUBSYSTEM_PREFIX
from graphkeep.masking import masked_text
from graphkeep.query.lookup import MAX_LISTED, find, find_folder, symbols_meant
from graphkeep.query.notes.annotations import Note, annotations_of
from graphkeep.store.anchors import Anchors
from graphkeep.store.annotations import Anchor, writing_annotations
from graphkeep.store.graph import Graph

# It shares a prompt's budget with the code.
MAX_NOTE_CHARS = 1000


def subjects_meant(graph: Graph, target: str, folder: Path) -> dict[str, str]:
    """The kind of each. A word that names both a symbol and a folder is the symbol."""
    if target.startswith(SUBSYSTEM_PREFIX):
        return {annotations_of(graph).subsystem_named(target).id: SUBSYSTEM}
    is_folder = target and ((folder / target).is_dir() or (graph.root / target).is_dir())
    if target.endswith(("/", "\\")) or (is_folder and not symbols_meant(graph, target, folder)):
        return {find_folder(graph, target, folder): FOLDER}
    return {parts[0].id: parts[0].kind for parts in find(graph, target, folder)}


def add_note(graph: Graph, target: str, text: str, folder: Path) -> tuple[int, str, str]:
    """Its number, its subject and its text, which hooks will send and so is masked. Saying it again adds nothing."""
    if not text:
        raise GraphkeepError("The note is empty. To take one away, use `graphkeep note --remove NUMBER`.")
    if "\0" in text:
        raise GraphkeepError("The note is binary, or UTF-16 text. Save it as UTF-8.")
    if len(text) > MAX_NOTE_CHARS:
        raise GraphkeepError(f"The note has {len(text):,} characters, and {MAX_NOTE_CHARS:,} fit. Shorten or split it.")
    anchor = _anchor(graph, target, folder)
    text = masked_text("note.md", text)
    if same := [note for note in annotations_of(graph).notes_on([anchor.subject]) if note.text == text]:
        return same[0].number, anchor.subject, text
    with writing_annotations(graph.root) as store:
        return store.add_note(text, anchor), anchor.subject, text


def move_note(graph: Graph, number: int, target: str, folder: Path) -> str:
    note, anchor = _numbered(graph, number), _anchor(graph, target, folder)
    with writing_annotations(graph.root) as store:
        store.move_note(note.number, anchor)
    return anchor.subject


def remove_note(graph: Graph, number: int) -> Note:
    note = _numbered(graph, number)
    with writing_annotations(graph.root) as store:
        store.remove_note(number)
    return note


def _numbered(graph: Graph, number: int) -> Note:
    for note in annotations_of(graph).notes:
        if note.number == number:
            return note
    raise NotFoundError(f"No note {number}. `graphkeep note` lists them.")


def _anchor(graph: Graph, target: str, folder: Path) -> Anchor:
    subjects = subjects_meant(graph, target, folder)
    if len(subjects) > 1:
        listed = "".join(f"\n  {subject}" for subject in list(subjects)[:MAX_LISTED])
        raise GraphkeepError(f"{target!r} fits {len(subjects)} symbols. Name one of them:{listed}")
    subject, kind = subjects.popitem()
    return Anchors(graph).made_for(SymbolId(subject), kind)
