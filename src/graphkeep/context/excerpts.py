"""The source in one answer: for each symbol the lines that are shown, within the room that there is."""

import zlib
from collections.abc import Iterable, Mapping, Set
from itertools import chain

from graphkeep.context.asked import Listed, Packed
from graphkeep.context.notes import REMARKS_SHARE, remarks_of
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.text import heading, numbered
from graphkeep.store.graph import Graph

# A gap of no more lines than this, to other shown lines or to the symbol's start or end, is shown too.
CLOSED_GAP = 2
# Notes leave this much for the code that they are about.
LEAST_CODE_CHARS = 200
SEPARATOR = "\n\n"
SENT_NOTE = "(sent earlier, unchanged)"

# The numbers of the lines that are shown of each symbol of one file.
Shown = dict[Symbol, set[int]]


class Excerpts:
    def __init__(self, graph: Graph, budget: int, listed: Listed, sent: Set[int]) -> None:
        self._graph, self._sent, self.room = graph, sent, budget + len(SEPARATOR)
        self._remarks, self._remarks_room = remarks_of(graph, sent), budget * REMARKS_SHARE
        self._printed = set(listed)
        self._files: dict[str, Shown] = {}
        self._sizes: dict[str, int] = {}
        self._told: dict[Symbol, list[str]] = {}
        self._marks: set[int] = set()
        # What was sent before keeps its room, or asking again would fill that with ever weaker matches.
        self._held_back: set[tuple[str, int]] = set()

    def has_all(self, path: str, first: int, last: int) -> bool:
        lines = (self._graph.lines(path) or [])[first - 1 : last]
        return all((path, number) in self._printed for number, line in enumerate(lines, first) if line.strip())

    def has_some_of(self, symbol: Symbol) -> bool:
        numbers = chain(*self._files.get(symbol.path, {}).values())
        return any(symbol.first_line <= number <= symbol.end_line for number in numbers)

    @property
    def paths(self) -> set[str]:
        return set(self._files)

    def add(self, owner: Symbol, first: int, last: int, most: float | None = None) -> bool:
        """Says whether those lines of it are in now. They may take no more than `most` characters."""
        path, lines = owner.path, self._graph.lines(owner.path)
        if not lines or self.has_all(path, first, last):
            return bool(lines)
        shown, room = self._files.get(path, {}), self.room if most is None else min(most, self.room)
        taken = set(chain(*shown.values()))
        for wanted in (_with_gaps_closed(owner, shown.get(owner, set()), first, last), range(first, last + 1)):
            new = {number for number in wanted if number <= len(lines) and lines[number - 1].strip()} - taken
            longer = shown | {owner: shown.get(owner, set()) | new}
            size = len(_text(longer, lines, {})) + len(SEPARATOR)
            if size - self._sizes.get(path, 0) <= room:
                self.room -= size - self._sizes.get(path, 0)
                self._files[path], self._sizes[path] = longer, size
                self._note(owner, lines, new)
                return True
        return False

    def _note(self, owner: Symbol, lines: list[str], new: set[int]) -> None:
        if self._remarks and owner not in self._told:
            told = self._remarks.about(owner.id, min(self._remarks_room, self.room - LEAST_CODE_CHARS))
            self.room -= sum(len(line) + 1 for line in told) + (len(heading(owner)) + len(SEPARATOR) if told else 0)
            self._told[owner] = self._remarks.give(told)
        places, marks = {(owner.path, number) for number in new}, _marks(owner.path, lines, new)
        self._printed |= places
        self._marks |= marks
        if marks <= self._sent:
            self._held_back |= places

    def packed(self) -> Packed:
        """The files keep the order in which they came."""
        text = SEPARATOR.join(map(self._file_text, self._files))
        return Packed(text, self._marks | self._remarks.shown if self._remarks else self._marks)

    def _file_text(self, path: str) -> str:
        shown = self._files[path].items()
        new = {
            owner: {number for number in numbers if (path, number) not in self._held_back} for owner, numbers in shown
        }
        return _text(new, self._graph.lines(path) or [], self._told)


def _with_gaps_closed(owner: Symbol, shown: set[int], first: int, last: int) -> range:
    ends = shown if owner.kind is SymbolKind.FILE else {*shown, owner.line - 1, owner.end_line + 1}
    above = (number + 1 for number in range(first - 1, first - CLOSED_GAP - 2, -1) if number in ends)
    below = (number - 1 for number in range(last + 1, last + CLOSED_GAP + 2) if number in ends)
    return range(next(above, first), next(below, last) + 1)


def _text(shown: Shown, lines: list[str], told: Mapping[Symbol, list[str]]) -> str:
    """Of one file, in the order of its lines. A symbol with no lines is one that the session has."""
    blocks: list[tuple[Symbol, Symbol, list[int]]] = []  # the first and the last symbol under a heading
    for number, owner in sorted((number, owner) for owner, numbers in shown.items() for number in numbers):
        if (
            blocks
            and _goes_on(blocks[-1][0], blocks[-1][1], owner, number)
            and not (told.get(owner) and owner is not blocks[-1][1])
        ):
            blocks[-1] = blocks[-1][0], owner, blocks[-1][2]
        else:
            blocks.append((owner, owner, []))
        blocks[-1][2].append(number)
    untold = dict(told)
    texts = [
        "\n".join([heading(first), *untold.pop(first, []), *_rows(first, lines, numbers, last.end_line)])
        for first, last, numbers in blocks
    ]
    earlier = [owner for owner, numbers in shown.items() if not numbers]
    texts += ["\n".join([f"{heading(owner)} {SENT_NOTE}", *untold.pop(owner, [])]) for owner in earlier]
    return SEPARATOR.join(texts)


def _goes_on(first: Symbol, last: Symbol, owner: Symbol, number: int) -> bool:
    """Code that starts with its own declaration needs no heading, unless only that would say what it is a part of."""
    if owner in (first, last):
        return True
    parent = owner.qualified_name.removesuffix(owner.name).removesuffix(".")
    is_placed = parent in ("", last.qualified_name, last.qualified_name.removesuffix(last.name).removesuffix("."))
    return owner.kind is SymbolKind.FILE or (is_placed and number <= owner.line)


def _rows(owner: Symbol, lines: list[str], numbers: list[int], end: int) -> list[str]:
    is_entered = owner.kind is not SymbolKind.FILE and numbers[0] > owner.line
    return [*(["…"] if is_entered else []), *numbered(lines, numbers, end)]


def _marks(path: str, lines: list[str], numbers: Iterable[int]) -> set[int]:
    """Each line with its neighbours, so that code put in or taken out shows. Where it stands does not count."""

    def beside(number: int, step: int) -> str:
        others = range(number - 1 + step, len(lines) if step > 0 else -1, step)
        return next((lines[index] for index in others if lines[index].strip()), "")

    return {zlib.crc32("\n".join([path, beside(n, -1), lines[n - 1], beside(n, 1)]).encode()) for n in numbers}
