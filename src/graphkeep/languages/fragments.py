"""Parse a span of a file by itself, such as an expression in markup or the arguments of a macro."""

import re
from bisect import bisect_right

from tree_sitter import Language, Node, Parser, Range

MAX_MARK_BYTES = 8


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
