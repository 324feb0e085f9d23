"""Parse a span of a file by itself, such as an expression in markup or the arguments of a macro."""

import re
from bisect import bisect_right
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Range

from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Site

MAX_MARK_BYTES = 8
_ONLY_LINE_ENDS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Span(NamedTuple):
    start: int
    end: int


def blanked(text: bytes) -> bytes:
    """Spaces, on the same lines."""
    return text.translate(_ONLY_LINE_ENDS)


class FragmentParser:
    def __init__(self, source: bytes, grammar: Language) -> None:
        self._parser = Parser(grammar)
        self._scratch = bytearray(source + b" " * MAX_MARK_BYTES)
        self._line_starts = [0, *(match.end() for match in re.finditer(rb"\n", source))]

    def point(self, at: int) -> tuple[int, int]:
        row = bisect_right(self._line_starts, at) - 1
        return row, at - self._line_starts[row]

    def hide(self, start: int, end: int) -> None:
        self._scratch[start:end] = b" " * (end - start)

    def respell(self, start: int, text: bytes) -> None:
        """The parser sees this text there from now on. What a handler reads of a node is still the file's."""
        self._scratch[start : start + len(text)] = text

    def site(self, b: Builder, action: int, node: int, at: int, name: str = "") -> None:
        """For a name that is in no syntax tree, such as a tag's."""
        row, column = self.point(at)
        b.facts.sites.append(Site(action, node, b.frame.source, row + 1, column, name))

    def parse(self, before: bytes, start: int, end: int, after: bytes) -> Node:
        """The bytes around the fragment are overwritten for a moment, so that its nodes keep their true positions."""
        row, column = self.point(start)
        start, end = start - len(before), end + len(after)
        kept = self._scratch[start:end]
        self._scratch[start:end] = before + kept[len(before) : len(kept) - len(after)] + after
        self._parser.included_ranges = [Range((row, max(column - len(before), 0)), self.point(end), start, end)]
        root = self._parser.parse(self._scratch).root_node
        self._scratch[start:end] = kept
        return root
