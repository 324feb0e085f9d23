"""The summaries, subsystems and notes that apply to the code as it is now.

Invariant: a summary whose source has changed says so, and nothing that came from a hidden file is given.
It is loaded only where `graph.annotations` is there, so a repository with neither pays nothing for it.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from graphkeep.core.errors import NotFoundError
from graphkeep.core.ids import SymbolId, is_file_id, is_within, parent_of, path_of
from graphkeep.core.model import FOLDER, SUBSYSTEM, SUBSYSTEM_PREFIX, folders_of
from graphkeep.store.anchors import Anchors
from graphkeep.store.annotations import KeyLine, StoredSummary
from graphkeep.store.graph import Graph


class Summarised(NamedTuple):
    summary: StoredSummary
    is_stale: bool


class Subsystem(NamedTuple):
    id: str
    files: list[str]


class Note(NamedTuple):
    number: int
    subject: str  # for an orphan, where it was last seen
    kind: str
    text: str
    written: float
    is_orphaned: bool


def joint_digest(sources: Mapping[str, str]) -> str:
    """Where the files lie does not count, so moving them outdates nothing."""
    return blake2b(" ".join(sorted(sources.values())).encode(), digest_size=16).hexdigest()


@lru_cache(maxsize=1)
def annotations_of(graph: Graph) -> "Annotations":
    return Annotations(graph)


class Annotations:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._store = graph, graph.annotations

    @cached_property
    def _keys(self) -> tuple[dict[str, int], dict[str, int]]:
        """Of the preferred summary for each digest, and for each subject."""
        versions = self._store.versions() if self._store else []
        return {digest: key for key, _, digest, _ in versions}, {subject: key for key, subject, _, _ in versions}

    @cached_property
    def current_files(self) -> dict[int, list[str]]:
        """The files that each summary is true of, by its key."""
        found: dict[int, list[str]] = {}
        for path, digest in self._graph.digests.items() if self._keys[0] else ():
            if key := self._keys[0].get(digest):
                found.setdefault(key, []).append(path)
        return found

    def summary_of(self, subject: str) -> Summarised | None:
        """Of a file or a subsystem. A stale one has no quotes, and any has only the links that still lead somewhere."""
        graph, (by_digest, by_subject) = self._graph, self._keys
        if self._store is None or not by_digest:
            return None
        subsystem = self.subsystems.get(subject) if subject.startswith(SUBSYSTEM_PREFIX) else None
        sources = {path: graph.digests.get(path, "") for path in (subsystem.files if subsystem else [subject])}
        current = by_digest.get(joint_digest(sources) if subsystem else sources[subject])
        if not (key := current or by_subject.get(subject)):
            return None
        stored = self._store.summary(key)
        if self._rests_on_hidden(stored, sources):
            return None
        quotes = self._quotes(stored, sources) if current else []
        links = [link for link in stored.links if link != subject and self._is_there(link)]
        return Summarised(stored._replace(subject=subject, quotes=quotes, links=links), not current)

    def _rests_on_hidden(self, stored: StoredSummary, sources: dict[str, str]) -> bool:
        former = set(stored.sources.values()).difference(sources.values())
        return any(map(self._graph.is_hidden, stored.sources)) or not self._hidden_digests.isdisjoint(former)

    def _quotes(self, stored: StoredSummary, sources: dict[str, str]) -> list[KeyLine]:
        """Under the paths that their files have now."""
        paths = {digest: path for path, digest in sources.items()}
        quotes = [quote._replace(path=paths[stored.sources[quote.path]]) for quote in stored.quotes]
        # A summary may have been written when less was masked.
        return [quote for quote in quotes if quote.line not in self._graph.masked_lines(quote.path)]

    @cached_property
    def _hidden_digests(self) -> set[str]:
        return set(self._graph.hidden_digests().values())

    def _is_there(self, link: str) -> bool:
        if link.startswith(SUBSYSTEM_PREFIX):
            return link in self.subsystems
        return bool(self._graph.symbols_with_id(SymbolId(link)))

    @cached_property
    def subsystems(self) -> dict[str, Subsystem]:
        """The largest first."""
        stored = self._store.subsystems() if self._store else {}
        listed = {path for files in stored.values() for path in files}
        digests = self._graph.digests if stored else {}
        moved = {digest: path for path, digest in digests.items() if path not in listed}
        found = []
        for key, files in stored.items():
            paths = (path if path in digests else moved.pop(digest, "") for path, digest in files.items())
            found.append(Subsystem(key, sorted(filter(None, paths))))
        return {one.id: one for one in sorted(found, key=lambda one: -len(one.files)) if one.files}

    def subsystem_of(self, path: str) -> Subsystem | None:
        return self._homes.get(path)

    @cached_property
    def _homes(self) -> dict[str, Subsystem]:
        return {path: subsystem for subsystem in self.subsystems.values() for path in subsystem.files}

    def subsystems_in(self, folder: str) -> list[Subsystem]:
        """Those with the most files there first."""
        inside = {key: sum(path.startswith(folder) for path in one.files) for key, one in self.subsystems.items()}
        return [self.subsystems[key] for key in sorted(inside, key=lambda key: -inside[key]) if inside[key]]

    def subsystem_named(self, text: str) -> Subsystem:
        if found := self.subsystems.get(SUBSYSTEM_PREFIX + text.removeprefix(SUBSYSTEM_PREFIX).strip().lower()):
            return found
        known = f"There are: {', '.join(self.subsystems)}" if self.subsystems else "`build --deep` finds them."
        raise NotFoundError(f"No {text!r}. {known}")

    @cached_property
    def notes(self) -> list[Note]:
        anchors, found = Anchors(self._graph), []
        for stored in self._store.notes() if self._store else ():
            if not all(self._graph.shows(SymbolId(anchor.subject)) for anchor in stored.anchors):
                continue
            held = anchors.holding(stored)
            anchor = held or stored.anchors[0]
            is_orphaned = held is None or (anchor.kind == SUBSYSTEM and anchor.subject not in self.subsystems)
            if not (is_orphaned and self._is_all_hidden(anchor.subject, anchor.kind)):
                found.append(Note(stored.key, anchor.subject, anchor.kind, stored.text, stored.written, is_orphaned))
        return found

    def _is_all_hidden(self, subject: str, kind: str) -> bool:
        """A folder or subsystem of which no file may be read only looks as if it were gone."""
        if kind == SUBSYSTEM and self._store:
            return any(map(self._graph.is_hidden, self._store.subsystems().get(subject, ())))
        return kind == FOLDER and any(path.startswith(subject) for path in self._graph.hidden_digests())

    def notes_on(self, subjects: Iterable[str]) -> list[Note]:
        order = {subject: place for place, subject in enumerate(dict.fromkeys(subjects))}
        found = [note for note in self.notes if note.subject in order and not note.is_orphaned]
        return sorted(found, key=lambda note: order[note.subject])

    def notes_around(self, subject: str) -> list[Note]:
        """On a symbol or file itself, on what it holds, and then on what holds it, nearest first."""
        if not self.notes:
            return []
        symbol, path = SymbolId(subject), path_of(SymbolId(subject))
        subjects = [subject, *(note.subject for note in self.notes if is_within(SymbolId(note.subject), symbol))]
        while not is_file_id(symbol):
            symbol = parent_of(symbol)
            subjects.append(symbol)
        if any(note.kind == SUBSYSTEM for note in self.notes) and (home := self.subsystem_of(path)):
            subjects.append(home.id)
        return self.notes_on([*subjects, *reversed(folders_of(path))])
