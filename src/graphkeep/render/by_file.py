"""A list of lines within a number of characters: grouped by file, and with a true count of what is cut.

A list that is too long first shortens its rows, then gives the least likely lines by their numbers alone, then
names each folder once, and only then leaves lines out.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from graphkeep.core.text import count

# Every file is named before any gets more numbers than this.
LINES_AT_FIRST = 12
# A number and its comma take at least this much.
NUMBER_CHARS = 2

# An answer, given the characters for each list of direct uses, and the rows for each other list.
Sized = Callable[[int, int], str]


class Row(NamedTuple):
    path: str
    line: int
    text: str
    brief: str  # a shorter form of the text
    is_minor: bool = False  # in a test or a manual
    is_possible: bool = False  # only the name matches

    @property
    def number(self) -> str:
        return f"{self.line}?" if self.is_possible else str(self.line)


class Cut(NamedTuple):
    """How much of a list is given."""

    named: int  # the rows that have at least their number
    worded: int  # those of them that have their text
    is_brief: bool = True
    by_folder: bool = False


class FileList:
    def __init__(self, rows: Sequence[Row], command: str, noun: str = "line", worded: int = 0) -> None:
        """The likeliest rows come first. `command` shows them all. So many keep their text, whatever is cut for it."""
        turns = Counter[str]()
        numbered = []
        for row in rows:
            turns[row.path] += 1
            numbered.append((turns[row.path] > LINES_AT_FIRST, row))
        self.rows = [row for _, row in sorted(numbered, key=lambda pair: pair[0])]
        self._command, self._noun, self._worded = command, noun, min(worded, len(rows))
        self._cut, self._size = cache(self._longest), cache(self._measured)

    def lines(self, room: int) -> list[str]:
        return list(self._lines(self._cut(room)))

    def worded(self, room: int) -> list[Row]:
        return self.rows[: self._cut(room).worded]

    def _longest(self, room: int) -> Cut:
        def most(limit: int, cut_at: Callable[[int], Cut]) -> Cut:
            too_long = bisect_left(range(1, limit + 1), True, key=lambda size: self._size(cut_at(size)) > room)
            return cut_at(too_long)

        total = len(self.rows)
        if total <= room // NUMBER_CHARS:
            if self._size(whole := Cut(total, total, is_brief=False)) <= room:
                return whole
            bare = Cut(total, self._worded, by_folder=self._size(Cut(total, self._worded)) > room)
            if self._size(bare) <= room:
                return most(total, lambda worded: bare._replace(worded=max(worded, self._worded)))
        # Since some must go, the text of the likeliest says more than the numbers of the unlikeliest.
        major = next((index for index, row in enumerate(self.rows) if row.is_minor), total)
        cut = most(min(major, room // NUMBER_CHARS), lambda named: Cut(named, min(named, self._worded), by_folder=True))
        if cut.named < major:
            return cut
        cut = most(major, lambda worded: Cut(major, worded, by_folder=True))
        return most(min(total - major, room // NUMBER_CHARS), lambda more: cut._replace(named=major + more))

    def _measured(self, cut: Cut) -> int:
        return len("\n".join(self._lines(cut))) + 1

    def _lines(self, cut: Cut) -> Iterator[str]:
        files: dict[str, tuple[list[Row], list[Row]]] = {}
        for row in self.rows[: cut.worded]:
            files.setdefault(row.path, ([], []))[0].append(row)
        for row in self.rows[cut.worded : cut.named]:
            files.setdefault(row.path, ([], []))[1].append(row)
        folders: dict[str, list[str]] = {}
        for path, (worded, numbers) in files.items():
            if worded:
                yield from _file_lines(path, worded, numbers, is_brief=cut.is_brief)
            else:
                folder = path[: path.rfind("/") + 1] if cut.by_folder else ""
                folders.setdefault(folder, []).append(f"{path.removeprefix(folder)}:{_joined(numbers)}")
        for folder, places in folders.items():
            if folder and len(places) > 1:
                yield f"  in {folder}  {' '.join(places)}"
            else:
                yield from (f"  {folder}{place}" for place in places)
        if any(row.is_possible for row in self.rows[0 if cut.is_brief else cut.worded : cut.named]):
            yield "  (? marks a possible use: only the name matches)"
        if rest := self.rows[cut.named :]:
            extent = f"{count(len(rest), f'more {self._noun}')} in {count(len({row.path for row in rest}), 'file')}"
            yield f"  … and {extent}: `{self._command}`"


def is_cut(text: str) -> bool:
    """Whether one of these lists in the text leaves lines out."""
    return re.search(r"^  … and [\d,]+ more \w+ in [\d,]+ files?: `", text, re.MULTILINE) is not None


def _file_lines(path: str, worded: list[Row], numbers: list[Row], *, is_brief: bool) -> Iterator[str]:
    rows = [_worded(row, is_brief=is_brief) for row in sorted(worded)]
    yield f"  {path}:{rows[0]}"
    yield from (f"    :{row}" for row in rows[1:])
    if numbers:
        yield f"    :{_joined(numbers)}"


def _worded(row: Row, *, is_brief: bool) -> str:
    return (f"{row.number}  {row.brief}" if is_brief else f"{row.line}  {row.text}").rstrip()


def _joined(rows: list[Row]) -> str:
    return ",".join(row.number for row in sorted(rows))
