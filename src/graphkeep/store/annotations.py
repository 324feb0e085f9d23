"""Summaries, subsystems and notes in `state.db`. No summary is deleted: a branch may still have its source."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.words import searchable
from graphkeep.store.state import open_state, transaction
from graphkeep.store.state_location import TOP_PROJECT, project_of, rename_project, state_path


class KeyLine(NamedTuple):
    path: str
    line: int
    code: str


class StoredSummary(NamedTuple):
    subject: str  # a file's path, or a subsystem's id
    digest: str  # of all its sources
    language: str
    text: str
    quotes: list[KeyLine]
    links: list[str]
    sources: dict[str, str]  # each path with its digest
    model: str


class Anchor(NamedTuple):
    """What a note was last seen on, with enough of its shape to know it again."""

    subject: SymbolId  # or a folder's path, or a subsystem's id
    kind: str
    digest: str  # of the file, or empty once the code was seen to be gone
    marks: list[int]
    words: list[str]
    lookalikes: list[str]  # these existed beside it, so it did not become one of them


class StoredNote(NamedTuple):
    key: int
    text: str
    written: float
    anchors: list[Anchor]  # the latest first. Another branch may still have the code under an earlier name.


class AnnotationStore:
    def __init__(self, db: sqlite3.Connection, root: Path) -> None:
        self._db, self._root, self._project = db, root, project_of(root)

    def close(self) -> None:
        self._db.close()

    def edition(self) -> str:
        """Differs whenever something else would be shown for the same code."""
        query = """
            SELECT (SELECT max(chosen) FROM summaries WHERE project = ?1),
                (SELECT max(written) FROM subsystems WHERE project = ?1),
                count(*), total(seen) FROM notes JOIN anchors ON note = key WHERE project = ?1"""
        return repr(self._rows(query, self._project))

    def totals(self) -> tuple[int, int]:
        """The summaries and the notes of all roots."""
        summaries, notes = self._rows("SELECT (SELECT count(*) FROM summaries), (SELECT count(*) FROM notes)")[0]
        return summaries, notes

    def versions(self) -> list[tuple[int, str, str, str]]:
        """Each summary's key, subject, digest and language, the preferred ones last."""
        query = "SELECT key, subject, digest, language FROM summaries WHERE project = ? ORDER BY chosen, key"
        return self._rows(query, self._project)

    def summary(self, key: int) -> StoredSummary:
        found = StoredSummary(*json.loads(self._rows("SELECT record FROM summary_texts WHERE key = ?", key)[0][0]))
        return found._replace(quotes=[KeyLine(*quote) for quote in found.quotes])

    def latest_model(self) -> str:
        [(key,)] = self._rows("SELECT max(key) FROM summaries WHERE project = ?", self._project)
        return self.summary(key).model if key else ""

    def holders(self, word: str) -> list[int]:
        """The keys of the summaries with the word, and the negated keys of such notes."""
        query = "SELECT rowid FROM meaning_words WHERE meaning_words MATCH ?"
        return [key for (key,) in self._rows(query, '"' + word.replace('"', '""') + '"')]

    def subsystems(self) -> dict[str, dict[str, str]]:
        """The files of each, with the digests by which a moved one is known."""
        rows = self._rows("SELECT id, files FROM subsystems WHERE project = ? ORDER BY id", self._project)
        return {subsystem: json.loads(files) for subsystem, files in rows}

    def notes(self) -> list[StoredNote]:
        query = """
            SELECT key, text, written, record FROM notes JOIN anchors ON note = key
            WHERE project = ? ORDER BY key, seen DESC"""
        found: dict[int, StoredNote] = {}
        for key, text, written, record in self._rows(query, self._project):
            found.setdefault(key, StoredNote(key, text, written, [])).anchors.append(Anchor(*json.loads(record)))
        return list(found.values())

    def files_of_other_roots(self) -> dict[str, dict[str, str]]:
        """The files that the notes and summaries of each rest on, with their digests. Empty if this root has any."""
        if self._project == TOP_PROJECT or self.versions() or self.notes():
            return {}
        query = """
            SELECT project, subject, digest FROM summaries
            UNION ALL SELECT project, subject, json_extract(record, '$[2]') FROM notes JOIN anchors ON note = key"""
        found: dict[str, dict[str, str]] = {}
        for project, subject, digest in self._rows(query):
            found.setdefault(project, {})[path_of(subject)] = digest
        return found

    def take_over(self, project: str) -> None:
        with transaction(self._db):
            rename_project(self._db, project, self._project)

    def add_summary(self, summary: StoredSummary) -> None:
        row = (self._project, summary.subject, summary.digest, summary.language, time.time())
        with _naming_failure(self._root), transaction(self._db):
            key = self._db.execute("INSERT INTO summaries VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            self._db.execute("INSERT INTO summary_texts VALUES (?, ?)", (key, json.dumps(summary)))
            self._index(key or 0, summary.text)

    def prefer_language(self, language: str) -> None:
        query = """
            UPDATE summaries SET chosen = ?3 WHERE project = ?1 AND language = ?2 AND digest IN (
                SELECT digest FROM summaries WHERE project = ?1 AND language != ?2)"""
        self._db.execute(query, (self._project, language, time.time()))

    def set_subsystems(self, subsystems: Mapping[str, Mapping[str, str]]) -> None:
        rows = [(self._project, subsystem, json.dumps(files), time.time()) for subsystem, files in subsystems.items()]
        with transaction(self._db):
            self._db.execute("DELETE FROM subsystems WHERE project = ?", (self._project,))
            self._db.executemany("INSERT INTO subsystems VALUES (?, ?, ?, ?)", rows)

    def add_note(self, text: str, anchor: Anchor) -> int:
        with transaction(self._db):
            row = (self._project, text, time.time())
            key = self._db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?)", row).lastrowid or 0
            self._index(-key, text)
            self.set_anchor(key, anchor)
        return key

    def remove_note(self, key: int) -> None:
        with transaction(self._db):
            self._db.execute("DELETE FROM notes WHERE key = ?", (key,))
            self._db.execute("DELETE FROM anchors WHERE note = ?", (key,))
            self._db.execute("DELETE FROM meaning_words WHERE rowid = ?", (-key,))

    def move_note(self, key: int, anchor: Anchor) -> None:
        with transaction(self._db):
            self._db.execute("DELETE FROM anchors WHERE note = ?", (key,))
            self.set_anchor(key, anchor)

    def set_anchor(self, key: int, anchor: Anchor, *, is_move: bool = True) -> None:
        query = """
            INSERT INTO anchors VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (note, subject) DO UPDATE SET record = ?4, seen = iif(?5, ?3, seen)"""
        self._db.execute(query, (key, anchor.subject, time.time(), json.dumps(anchor), is_move))

    def _index(self, key: int, text: str) -> None:
        self._db.execute("INSERT INTO meaning_words (rowid, words) VALUES (?, ?)", (key, searchable(text)))

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            # As it is, a front end would take it for damage to the graph.
            raise GraphkeepError(f"{state_path(self._root)} cannot be read: {error}.") from None


def require_readable(root: Path) -> None:
    """An answer does without a damaged `state.db`. A command that is about its content must say so."""
    if state_path(root).exists():
        with writing_annotations(root) as store:
            store.totals()


@contextmanager
def writing_annotations(root: Path) -> Iterator[AnnotationStore]:
    with _naming_failure(root), open_state(root) as db:
        # What is written here was typed or paid for, so it must outlast a power cut.
        db.execute("PRAGMA synchronous = FULL")
        yield AnnotationStore(db, root)


@contextmanager
def _naming_failure(root: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise GraphkeepError(f"{state_path(root)} cannot be written: {error}.") from None
