"""The user's notes and summaries, on their way from `state.db` into a trial's copy."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from graphkeep.agents.denied import Rule
from graphkeep.core.ids import path_of
from graphkeep.store.annotations import AnnotationStore, StoredNote, StoredSummary
from graphkeep.store.state import open_if_annotated, open_state


class _Annotations(NamedTuple):
    summaries: list[StoredSummary]
    subsystems: dict[str, dict[str, str]]
    notes: list[StoredNote]


def save_annotations(root: Path, file: Path, is_denied: Rule) -> None:
    """The copy has no denied file and no rule for one, so what tells of them is left out here."""
    if (db := open_if_annotated(root)) is None:
        return
    with closing(AnnotationStore(db, root)) as store:
        summaries = (store.summary(key) for key, *_ in store.versions())
        found = _Annotations(
            [summary for summary in summaries if not any(map(is_denied, summary.sources))],
            {name: files for name, files in store.subsystems().items() if not any(map(is_denied, files))},
            [note for note in store.notes() if not is_denied(path_of(note.anchors[0].subject))],
        )
    file.write_bytes(msgspec.json.encode(found))


def load_annotations(file: Path, copy: Path) -> None:
    if not file.exists():
        return
    found = msgspec.json.decode(file.read_bytes(), type=_Annotations)
    with open_state(copy) as db:
        store = AnnotationStore(db, copy)
        for summary in found.summaries:
            store.add_summary(summary)
        store.set_subsystems(found.subsystems)
        for note in found.notes:
            oldest, *later = reversed(note.anchors)
            key = store.add_note(note.text, oldest)
            for anchor in later:
                store.set_anchor(key, anchor)
