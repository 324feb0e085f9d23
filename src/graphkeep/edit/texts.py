"""A file as it is saved, and changes to it that leave every other byte alone."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.worktree.sources import declared_encoding, source_text

LINE_END = re.compile(rb"\r\n|\r|\n")


class Splice(NamedTuple):
    start: int  # in characters of the text as it is indexed
    end: int
    text: str


class FileEdit(NamedTuple):
    path: str
    before: bytes
    after: bytes
    new_path: str


class Saved:
    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.content = path, content
        self.text = source_text(path, content)
        self._encoding = declared_encoding(path, content).removesuffix("-sig")

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def column(self, line: int, offset: int) -> int:
        """As an editor counts it, for a column in bytes of UTF-8."""
        return len(self.lines[line - 1].encode()[:offset].decode()) + 1

    def position(self, line: int, character: int) -> int:
        """In the text, for a place as an editor counts it."""
        return sum(map(len, self.lines[: line - 1])) + line - 1 + character - 1

    @cached_property
    def _line_starts(self) -> list[int]:
        first = len(codecs.BOM_UTF8) * self.content.startswith(codecs.BOM_UTF8)
        return [first, *(match.end() for match in LINE_END.finditer(self.content)), len(self.content)]

    def _offset(self, position: int) -> int:
        row, column = self.text.count("\n", 0, position), position - self.text.rfind("\n", 0, position) - 1
        start, end = self._line_starts[row : row + 2]
        line = self.content[start:end]
        # A character may be any number of bytes, and so may what was read as U+FFFD.
        sizes = range(1, len(line) + 1)
        return start + bisect_right(sizes, column, key=lambda size: len(line[:size].decode(self._encoding, "replace")))

    def _encoded(self, text: str, offset: int) -> bytes:
        ends = LINE_END.search(self.content, offset) or LINE_END.search(self.content)
        try:
            if not text.isascii():
                self.content.decode(self._encoding)
            return text.encode(self._encoding).replace(b"\n", ends[0] if ends else b"\n")
        except UnicodeDecodeError:
            raise GraphkeepError(
                f"{self.path} is not saved as {self._encoding}, and does not say how, so only ASCII can be put into it."
            ) from None
        except UnicodeEncodeError as error:
            raise GraphkeepError(
                f"{self.path} is saved as {self._encoding}, which has no {error.object[error.start]!r}."
            ) from None

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        pieces, expected, byte, character = [], [], 0, 0
        for start, end, text in sorted(splices, key=lambda splice: splice.start):
            offset = self._offset(start)
            pieces += [self.content[byte:offset], self._encoded(text, offset)]
            expected += [self.text[character:start], text]
            byte, character = self._offset(end), end
        content = b"".join([*pieces, self.content[byte:]])
        if source_text(self.path, content) != "".join([*expected, self.text[character:]]):
            raise GraphkeepError(f"{self.path} cannot be edited without changing how the rest of it reads.")
        return content
