"""A syntax tree of any grammar as masked tokens, and their fingerprints by winnowing."""

import re
import zlib
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from functools import cache

from tree_sitter import Node

GRAM = 4
WINDOW = 4

NAME, LITERAL = 1, 2
COMMENT, TEXT, VALUE, OTHER = range(4)
TEXT_TYPES = re.compile(r"(?:^|_)(?:string|heredoc|regex|sigil|char(?:acter)?)(?:_literal|_body)?$|^jsx_text$")
VALUE_TYPES = re.compile(r"literal|number|integer|float|^(?:int|true|false|boolean|nil|null|none|undefined|atom)$")
COMMA, SEMICOLON = zlib.crc32(b","), zlib.crc32(b";")
CLOSERS = frozenset(zlib.crc32(mark) for mark in (b")", b"]", b"}"))


@cache
def _class_of(node_type: str) -> int:
    if "comment" in node_type:
        return COMMENT
    return TEXT if TEXT_TYPES.search(node_type) else VALUE if VALUE_TYPES.search(node_type) else OTHER


class Tokens:
    """One walk of the tree. It also gathers the comments, the strings and the nodes of some wanted types."""

    def __init__(self, root: Node, source: bytes, wanted: Collection[str]) -> None:
        self.comments: list[Node] = []
        self.strings: list[Node] = []
        self.nodes: dict[str, list[Node]] = defaultdict(list)
        self._codes: list[int] = []
        self._spellings: list[int] = []
        self._rows: list[int] = []
        waiting = [root]
        while waiting:
            node = waiting.pop()
            node_type = node.type
            kind = _class_of(node_type) if node.is_named else OTHER
            if node_type in wanted:
                self.nodes[node_type].append(node)
            if kind == COMMENT:
                self.comments.append(node)
            elif kind != TEXT and (children := node.children):
                waiting += reversed(children)
            else:
                self._add(node, kind, source[node.start_byte : node.end_byte])

    def _add(self, leaf: Node, kind: int, text: bytes) -> None:
        if kind == TEXT:
            self.strings.append(leaf)
            # A string that is a whole statement is a comment, as a docstring is.
            if (parent := leaf.parent) is not None and parent.type == "expression_statement":
                return
        if not text.strip():
            return
        code = spelling = zlib.crc32(text)
        if kind != OTHER:
            code = LITERAL
        elif leaf.is_named and text.strip(b"!%&*+-./:<=>?^|~") and leaf.type.encode() != text:
            code = NAME
        self._codes.append(code)
        self._spellings.append(spelling)
        self._rows.append(leaf.start_point[0])

    def _span(self, line: int, end_line: int) -> slice:
        return slice(bisect_left(self._rows, line - 1), bisect_left(self._rows, end_line))

    def between(self, line: int, end_line: int) -> list[int]:
        return self._codes[self._span(line, end_line)]

    def masked_words(self, line: int, end_line: int) -> bytes:
        span = self._span(line, end_line)
        pairs = zip(self._codes[span], self._spellings[span], strict=True)
        return array("I", [spelling for code, spelling in pairs if code in (NAME, LITERAL)]).tobytes()

    def first_line_from(self, line: int) -> int:
        """The first line with code at or after this one, or 0."""
        index = bisect_left(self._rows, line - 1)
        return self._rows[index] + 1 if index < len(self._rows) else 0


def _unformatted(codes: list[int]) -> list[int]:
    """Without the punctuation that is a matter of style."""
    following = [*codes[1:], 0]
    return [
        code
        for code, after in zip(codes, following, strict=False)
        if code != SEMICOLON and not (code == COMMA and after in CLOSERS)
    ]


def shape_of(codes: list[int]) -> int:
    return zlib.crc32(array("I", _unformatted(codes)).tobytes())


def fingerprints_of(codes: list[int]) -> bytes:
    """The least hash in each window of 4-grams, so that a shared stretch of code shares fingerprints."""
    packed = array("I", _unformatted(codes))
    data, size = packed.tobytes(), packed.itemsize
    grams = [zlib.crc32(data[at : at + GRAM * size]) for at in range(0, len(data) - (GRAM - 1) * size, size)]
    least = set(map(min, zip(*(grams[offset:] for offset in range(WINDOW)), strict=False)))
    return array("I", sorted(least)).tobytes()
