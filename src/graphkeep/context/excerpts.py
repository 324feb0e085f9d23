"""The source in one answer: for each symbol the lines that are shown, within the room that there is."""

import zlib
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from graphkeep.context.asked import Listed, Packed
from graphkeep.context.notes import REMARKS_SHARE, remarks_of
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.text import MAX_LINE_CHARS, heading, numbered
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
        # The lines of one file go together, but for those of a symbol that is a group by itself.
        self._groups: dict[str | Symbol, Shown] = {}
        self._sizes: dict[str | Symbol, int] = {}
        self._taken: dict[str, set[int]] = {}
        self._told: dict[Symbol, list[str]] = {}
        self._marks: set[int] = set()
        # What was sent before keeps its room, or asking again would fill that with ever weaker matches.
        self._held_back: dict[str, set[int]] = {}

    def has_all(self, path: str, first: int, last: int) -> bool:
        lines = (self._graph.lines(path) or [])[first - 1 : last]
        return all((path, number) in self._printed for number, line in enumerate(lines, first) if line.strip())

    def has_some_of(self, symbol: Symbol) -> bool:
        numbers = self._taken.get(symbol.path, ())
        return any(symbol.first_line <= number <= symbol.end_line for number in numbers)

    @property
    def paths(self) -> set[str]:
        return set(self._taken)

    def add(self, owner: Symbol, first: int, last: int, most: float | None = None) -> bool:
        """Says whether those lines of it are in now.

        With `most`, they take no more characters than that, and the symbol keeps a heading and its place in the order.
        """
        path, lines = owner.path, self._graph.lines(owner.path)
        if not lines or self.has_all(path, first, last):
            return bool(lines)
        group = owner if most is not None or owner in self._groups else path
        shown, room = self._groups.get(group, {}), self.room if most is None else min(most, self.room)
        for wanted in (_with_gaps_closed(owner, shown.get(owner, set()), first, last), range(first, last + 1)):
            filled = {number for number in wanted if number <= len(lines) and lines[number - 1].strip()}
            new = filled.difference(self._taken.get(path, ()))
            # Most that do not fit are told without wording them.
            if sum(min(len(lines[number - 1].rstrip()), MAX_LINE_CHARS) for number in new) > room + 2 * MAX_LINE_CHARS:
                continue
            longer = shown | {owner: shown.get(owner, set()) | new}
            size = len(_text(longer, lines, {})) + len(SEPARATOR)
            if size - self._sizes.get(group, 0) <= room:
                self.room -= size - self._sizes.get(group, 0)
                self._groups[group], self._sizes[group] = longer, size
                self._note(owner, lines, new)
                return True
        return False

    def _note(self, owner: Symbol, lines: list[str], new: set[int]) -> None:
        if self._remarks and owner not in self._told:
            told = self._remarks.about(owner.id, min(self._remarks_room, self.room - LEAST_CODE_CHARS))
            self.room -= sum(len(line) + 1 for line in told) + (len(heading(owner)) + len(SEPARATOR) if told else 0)
            self._told[owner] = self._remarks.give(told)
        self._taken.setdefault(owner.path, set()).update(new)
        self._printed.update((owner.path, number) for number in new)
        marks = marks_of(owner.path, lines, new)
        self._marks |= marks
        if marks <= self._sent:
            self._held_back.setdefault(owner.path, set()).update(new)

    def packed(self) -> Packed:
        text = SEPARATOR.join(map(self._new_text, self._groups.values()))
        return Packed(text, self._marks | self._remarks.shown if self._remarks else self._marks)

    def _new_text(self, shown: Shown) -> str:
        path = next(iter(shown)).path
        lines, held = self._graph.lines(path) or [], self._held_back.get(path, set())
        new = {owner: numbers - held for owner, numbers in shown.items() if numbers - held}
        earlier = {owner: numbers & held for owner, numbers in shown.items() if numbers & held}
        untold = {owner: told for owner, told in self._told.items() if owner not in new}
        texts = [_text(new, lines, self._told), _sent_text(earlier, lines, untold) if earlier else ""]
        shorter = SEPARATOR.join(filter(None, texts))
        # Saying that a line or two were sent would take more than they do.
        return shorter if not new else min(_text(shown, lines, self._told), shorter, key=len)


def _with_gaps_closed(owner: Symbol, shown: set[int], first: int, last: int) -> range:
    ends = shown if owner.kind is SymbolKind.FILE else {*shown, owner.line - 1, owner.end_line + 1}
    above = (number + 1 for number in range(first - 1, first - CLOSED_GAP - 2, -1) if number in ends)
    below = (number - 1 for number in range(last + 1, last + CLOSED_GAP + 2) if number in ends)
    return range(next(above, first), next(below, last) + 1)


class Block(NamedTuple):
    """The lines under one heading."""

    owners: list[Symbol]
    numbers: list[int]

    @property
    def is_entered(self) -> bool:
        """Whether it starts below its first symbol's declaration, so that only the heading names that."""
        return self.owners[0].kind is not SymbolKind.FILE and self.numbers[0] > self.owners[0].line

    def goes_on_with(self, owner: Symbol, number: int) -> bool:
        """Code that starts with its declaration needs no heading, unless only that would say what it is a part of."""
        first, last = self.owners[0], self.owners[-1]
        if self.is_entered and number > first.end_line:
            return False
        if owner in self.owners or owner.kind is SymbolKind.FILE:
            return True
        return number <= owner.line and _parent(owner) in ("", last.qualified_name, _parent(last))

    def text(self, lines: list[str], told: list[str]) -> str:
        first, end = self.owners[0], max(owner.end_line for owner in self.owners)
        title = heading(first)
        if self.numbers[-1] > first.end_line:
            title = f"{first.path}:{self.numbers[0]}" + (f"  from {first.qualified_name} on" if _parent(first) else "")
        return "\n".join([title, *told, *(["…"] if self.is_entered else []), *numbered(lines, self.numbers, end)])


def _parent(symbol: Symbol) -> str:
    return symbol.qualified_name.removesuffix(symbol.name).removesuffix(".")


def _text(shown: Shown, lines: list[str], told: Mapping[Symbol, list[str]]) -> str:
    """Of one file, in the order of its lines."""
    blocks: list[Block] = []
    for number, owner in sorted((number, owner) for owner, numbers in shown.items() for number in numbers):
        has_notes = bool(told.get(owner)) and all(owner not in block.owners for block in blocks)
        if not blocks or has_notes or not blocks[-1].goes_on_with(owner, number):
            blocks.append(Block([owner], []))
        elif owner is not blocks[-1].owners[-1]:
            blocks[-1].owners.append(owner)
        blocks[-1].numbers.append(number)
    untold = dict(told)
    texts = [block.text(lines, untold.pop(block.owners[0], [])) for block in blocks]
    return SEPARATOR.join(texts)


def _sent_text(earlier: Shown, lines: list[str], told: Mapping[Symbol, list[str]]) -> str:
    """Of one file: the lines that the session has, and of which symbols."""
    owners, runs = sorted(earlier, key=lambda owner: owner.line), list[list[int]]()
    for number in sorted(set().union(*earlier.values())):
        if runs and not any(map(str.strip, lines[runs[-1][-1] : number - 1])):
            runs[-1].append(number)
        else:
            runs.append([number])
    spans = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    names = ", ".join(owner.qualified_name for owner in owners if owner.qualified_name)
    title = f"{owners[0].path}:{spans}{f'  in {names}' if names else ''} {SENT_NOTE}"
    return "\n".join([title, *(line for owner in owners for line in told.get(owner, []))])


def marks_of(path: str, lines: list[str], numbers: Iterable[int]) -> set[int]:
    """Each line with its neighbours, so that code put in or taken out shows. Where it stands does not count."""

    def beside(number: int, step: int) -> str:
        others = range(number - 1 + step, len(lines) if step > 0 else -1, step)
        return next((lines[index] for index in others if lines[index].strip()), "")

    return {zlib.crc32("\n".join([path, beside(n, -1), lines[n - 1], beside(n, 1)]).encode()) for n in numbers}
