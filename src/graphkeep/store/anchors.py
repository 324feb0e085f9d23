"""Keeping each note on its code while that is edited, moved and renamed.

Invariant: in doubt a note is orphaned. It never goes to code that already stood beside its own.
"""

import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.files import common_ending
from graphkeep.core.ids import SymbolId, path_of, split_id
from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.model import FOLDER, SUBSYSTEM, Symbol, folders_of
from graphkeep.core.words import searchable
from graphkeep.store.annotations import Anchor, StoredNote, writing_annotations
from graphkeep.store.graph import Graph
from graphkeep.store.state_location import folder_of_project

MAX_MARKS = 200
SEARCH_WORDS = 12
SEARCHED_FILES = 5
SAMPLED_FILES = 20
MAX_NAMESAKES = 200
# Shares of lines in common. Below the first, code is something else; from the second, it may be the same.
RELATED = 0.3
SAME = 0.6
NAME_BONUS = 0.25
FILE_NAME_BONUS = 0.1
# Fewer lines than this could be anyone's.
TELLING_MARKS = 3
LEAD = 0.09
WORD = re.compile(r"\w+")


class Fingerprint(NamedTuple):
    subject: SymbolId
    kind: str
    marks: set[int]


def likeness(one: Iterable[int], other: set[int]) -> float:
    marks = set(one)
    return 2 * len(marks & other) / (len(marks) + len(other) or 1)


class Anchors:
    def __init__(self, graph: Graph, changed: Collection[str] | None = None) -> None:
        """`changed` has the paths of the last refresh, if only those can have anything new."""
        self._graph, self._changed = graph, changed
        self._shapes: dict[str, Fingerprint] = {}

    def made_for(self, subject: SymbolId, kind: str) -> Anchor:
        anchor = self._renewed(Anchor(subject, kind, "", [], [], []))
        return anchor._replace(lookalikes=self._lookalikes(anchor, self._candidates(anchor)))

    def holding(self, note: StoredNote) -> Anchor | None:
        """Under an earlier name of the code, there may be something else by now."""
        for age, anchor in enumerate(note.anchors):
            if anchor.kind == SUBSYSTEM:
                return anchor
            if self._exists(anchor) and (not age or self._kept_share(anchor) >= RELATED):
                return anchor
        return None

    def follow(self) -> None:
        """Bring each note's anchor up to the code as it is now."""
        self._follow_root()
        notes = self._graph.annotations.notes() if self._graph.annotations else []
        if changed := [(note, anchor) for note in notes if (anchor := self._next_anchor(note))]:
            with writing_annotations(self._graph.root) as store:
                for note, anchor in changed:
                    store.set_anchor(note.key, anchor, is_move=anchor.subject != note.anchors[0].subject)

    def _follow_root(self) -> None:
        """A pull or a checkout may have moved this root within its repository. Its files tell where from."""
        graph = self._graph
        for project, files in (graph.annotations.files_of_other_roots() if graph.annotations else {}).items():
            here = [path for path in files if path in graph.digests]
            is_alike = 2 * len(here) >= len(files) and any(graph.digests[path] == files[path] for path in here)
            if is_alike and not any((folder_of_project(graph.root, project) / path).exists() for path in here):
                with writing_annotations(graph.root) as store:
                    store.take_over(project)
                return

    def _next_anchor(self, note: StoredNote) -> Anchor | None:
        held = self.holding(note)
        if held is not None and (held.kind == SUBSYSTEM or held.digest == self._digest(held)):
            return held if held is not note.anchors[0] else None
        if held is None and self._stays_orphaned(note):
            return None
        # A stub may have been left where the code was.
        if (held is None or self._kept_share(held) < RELATED) and (moved := self._sought(held or note.anchors[0])):
            return self.made_for(moved.subject, moved.kind)
        if held is None:
            # What comes later did not take its place.
            return note.anchors[0]._replace(digest="") if note.anchors[0].digest else None
        anchor = self._renewed(held)
        beside = self._lookalikes(anchor, self._shapes_in(path_of(anchor.subject), anchor))
        return anchor._replace(lookalikes=sorted({*held.lookalikes, *beside}))

    def _stays_orphaned(self, note: StoredNote) -> bool:
        """A search for every old orphan would slow down each edit."""
        changed, anchor = self._changed, note.anchors[0]
        if changed is None or len(changed) > SEARCHED_FILES or anchor.kind == FOLDER:
            return False
        if any(path_of(earlier.subject) in changed for earlier in note.anchors):
            return False
        return self._best(anchor, [shape for path in changed for shape in self._shapes_in(path, anchor)]) is None

    def _sought(self, anchor: Anchor) -> Fingerprint | None:
        return self._best(anchor, self._candidates(anchor))

    def _best(self, anchor: Anchor, shapes: list[Fingerprint]) -> Fingerprint | None:
        scored = []
        for shape in shapes:
            if shape.subject not in anchor.lookalikes and self._may_be(anchor, shape):
                ending = common_ending(path_of(shape.subject), path_of(anchor.subject))
                score = likeness(anchor.marks, shape.marks) + _name_bonus(anchor, shape) + FILE_NAME_BONUS * ending
                scored.append((score, shape))
        best = heapq.nlargest(2, scored, key=lambda pair: pair[0])
        return best[0][1] if len(best) == 1 or (best and best[0][0] - best[1][0] > LEAD) else None

    def _may_be(self, anchor: Anchor, shape: Fingerprint) -> bool:
        """A name, a file or a line or two count for much only where one went as the other came."""
        score, shared = likeness(anchor.marks, shape.marks), len(shape.marks.intersection(anchor.marks))
        has_name, paths = (
            _name(shape.subject) == _name(anchor.subject),
            {path_of(anchor.subject), path_of(shape.subject)},
        )
        is_telling = anchor.kind == FOLDER or shared >= TELLING_MARKS
        if not anchor.digest or not all(path in (self._changed or ()) for path in paths):
            return (is_telling and score >= SAME) or (has_name and score == 1)
        is_telling |= score == 1 or (shared > 1 and (has_name or len(paths) == 1))
        return is_telling and score + _name_bonus(anchor, shape) >= SAME

    def _lookalikes(self, anchor: Anchor, shapes: list[Fingerprint]) -> list[str]:
        return [
            shape.subject
            for shape in shapes
            if _name(shape.subject) == _name(anchor.subject) or likeness(anchor.marks, shape.marks) >= RELATED
        ]

    def _candidates(self, anchor: Anchor) -> list[Fingerprint]:
        """Those with its name, those in its file, and those in the files that have its rarest words."""
        if anchor.kind == FOLDER:
            return [self._folder_shape(other) for other in self._declaring(anchor.words) if other != anchor.subject]
        if anchor.kind == SUBSYSTEM:
            return []
        graph, name = self._graph, _name(anchor.subject)
        paths = self._files_with_rarest(anchor.words)
        shapes = [s for path in dict.fromkeys([path_of(anchor.subject), *paths]) for s in self._shapes_in(path, anchor)]
        named = graph.symbols_named(name if anchor.kind == SymbolKind.FILE else name.rpartition(".")[2])
        namesakes = [symbol for symbol in named if _name(symbol.id) == name and symbol.id != anchor.subject]
        shapes += [self._shape(graph.symbols_with_id(symbol.id)) for symbol in namesakes[:MAX_NAMESAKES]]
        return list({shape.subject: shape for shape in shapes}.values())

    def _files_with_rarest(self, words: list[str]) -> list[str]:
        graph = self._graph
        worth: dict[int, float] = defaultdict(float)
        for word in words:
            holders = graph.words.holders_by_file([word])
            for key in holders.keys() & graph.files.keys():
                worth[key] += 1 / len(holders)
        return [graph.files[key].path for key in heapq.nlargest(SEARCHED_FILES, worth, key=worth.__getitem__)]

    def _declaring(self, names: list[str]) -> list[str]:
        """The folders with over half of them. Files' names tell too little: each Django app has the same."""
        homes = ({f for one in self._graph.symbols_named(name) for f in folders_of(one.path)} for name in names)
        held = Counter(folder for folders in homes for folder in folders)
        return sorted(folder for folder in held if 2 * held[folder] > len(names))

    def _shapes_in(self, path: str, anchor: Anchor) -> list[Fingerprint]:
        parts = defaultdict(list)
        for symbol in self._graph.symbols_in(path):
            is_alike = symbol.kind == anchor.kind or CALLABLE_KINDS.issuperset((symbol.kind, anchor.kind))
            if is_alike and symbol.id != anchor.subject:
                parts[symbol.id].append(symbol)
        return list(map(self._shape, parts.values()))

    def _shape(self, parts: list[Symbol]) -> Fingerprint:
        if parts[0].id not in self._shapes:
            self._shapes[parts[0].id] = self._new_shape(parts)
        return self._shapes[parts[0].id]

    def _new_shape(self, parts: list[Symbol]) -> Fingerprint:
        """Its own name is left out of each line, and so is all but the words."""
        lines = (
            [word for word in WORD.findall(line) if word != part.name] for part in parts for line in self._lines(part)
        )
        return Fingerprint(parts[0].id, parts[0].kind, _marks(" ".join(words) for words in lines if words))

    def _lines(self, symbol: Symbol) -> list[str]:
        return (self._graph.lines(symbol.path) or [])[symbol.first_line - 1 : symbol.end_line]

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        """The indexed files below each, by their paths from it."""
        found = defaultdict(list)
        for path in (file.path for file in self._graph.files.values() if file.language):
            for folder in folders_of(path):
                found[folder].append(path.removeprefix(folder))
        return found

    def _folder_shape(self, folder: str) -> Fingerprint:
        return Fingerprint(SymbolId(folder), FOLDER, _marks(self._folders.get(folder, ())))

    def _exists(self, anchor: Anchor) -> bool:
        if anchor.kind == FOLDER:
            return any(file.path.startswith(anchor.subject) for file in self._graph.files.values())
        return bool(self._graph.symbols_with_id(anchor.subject))

    def _own_shape(self, anchor: Anchor) -> Fingerprint:
        if anchor.kind == FOLDER:
            return self._folder_shape(anchor.subject)
        return self._shape(self._graph.symbols_with_id(anchor.subject))

    def _kept_share(self, anchor: Anchor) -> float:
        return 1 if anchor.digest == self._digest(anchor) else likeness(anchor.marks, self._own_shape(anchor).marks)

    def _digest(self, anchor: Anchor) -> str:
        if anchor.kind == FOLDER:
            return str(sum(self._folder_shape(anchor.subject).marks))
        return self._graph.digests.get(path_of(anchor.subject), "")

    def _renewed(self, anchor: Anchor) -> Anchor:
        parts = self._graph.symbols_with_id(anchor.subject)
        # A file that changed again meanwhile has no lines, and the next refresh comes back to it.
        if anchor.kind == SUBSYSTEM or (parts and self._graph.lines(parts[0].path) is None):
            return anchor
        words = Counter(searchable("\n".join(line for part in parts for line in self._lines(part))).split())
        for path in self._folders.get(anchor.subject, [])[:SAMPLED_FILES] if anchor.kind == FOLDER else ():
            words.update(one.name for one in self._graph.symbols_in(anchor.subject + path)[1:] if not one.local)
        # Long words are mostly whole identifiers, which are rare.
        longest = heapq.nlargest(SEARCH_WORDS, words, key=len)
        shape = self._own_shape(anchor)
        return anchor._replace(kind=shape.kind, digest=self._digest(anchor), marks=sorted(shape.marks), words=longest)


def _marks(texts: Iterable[str]) -> set[int]:
    """The smallest checksums are a sample that two versions of a long text take alike."""
    return set(heapq.nsmallest(MAX_MARKS, {zlib.crc32(text.encode()) for text in texts}))


def _name_bonus(anchor: Anchor, shape: Fingerprint) -> float:
    return NAME_BONUS if _name(shape.subject) == _name(anchor.subject) else 0


def _name(subject: SymbolId) -> str:
    path, name = split_id(subject)
    return name or path.rstrip("/").rpartition("/")[2]
