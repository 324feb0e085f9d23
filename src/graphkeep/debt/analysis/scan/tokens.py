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
# Between the start of a declaration and its function lie an export, a variable and the like.
MAX_WRAPPERS = 5

NAME, LITERAL = 1, 2
COMMENT, TEXT, VALUE, OTHER = range(4)
TEXT_TYPES = re.compile(r"(?:^|_)(?:string|heredoc|regex|sigil|char(?:acter)?)(?:_literal|_body)?$|^jsx_text$")
VALUE_TYPES = re.compile(r"literal|number|integer|float|^(?:int|true|false|boolean|nil|null|none|undefined|atom)$")
COMMA, SEMICOLON = zlib.crc32(b","), zlib.crc32(b";")
ASYNC = frozenset({zlib.crc32(b"async"), zlib.crc32(b"await")})
CLOSERS = frozenset(zlib.crc32(mark) for mark in (b")", b"]", b"}"))
LOGIC = frozenset(map(zlib.crc32, b"if for while switch match when try ? && || and or + - * / % == != === !==".split()))
LABELLED_TYPES = frozenset({"keyword_argument", "pair", "keyed_element", "field_initializer", "named_argument"})
# A body with no logic is a table when this many labelled values make up this share of it.
TABLE_ROWS, TABLE_SHARE = 4, 0.75


@cache
def _class_of(node_type: str) -> int:
    if "comment" in node_type:
        return COMMENT
    return TEXT if TEXT_TYPES.search(node_type) else VALUE if VALUE_TYPES.search(node_type) else OTHER


class Tokens:
    """One walk of the tree. It also gathers the comments, the strings and the nodes of some wanted types."""

    def __init__(self, root: Node, source: bytes, wanted: Collection[str], *, only_first: bool) -> None:
        """`only_first` is for a file whose functions are not compared: one token still tells where its code starts."""
        self.comments: list[Node] = []
        self.strings: list[Node] = []
        self.nodes: dict[str, list[Node]] = defaultdict(list)
        self._codes: list[int] = []
        self._starts: list[int] = []
        self._texts: list[bytes] = []
        self._rows: list[int] = []
        self._labelled: dict[int, int] = {}  # where each starts and ends
        waiting = [root]
        while waiting:
            node = waiting.pop()
            node_type = node.type
            kind = _class_of(node_type) if node.is_named else OTHER
            if node_type in wanted:
                self.nodes[node_type].append(node)
            if node_type in LABELLED_TYPES:
                self._labelled[node.start_byte] = node.end_byte
            if kind == COMMENT:
                self.comments.append(node)
            elif kind != TEXT and (children := node.children):
                waiting += reversed(children)
            else:
                if kind == TEXT:
                    self.strings.append(node)
                if not (only_first and self._codes):
                    self._add(node, kind, source[node.start_byte : node.end_byte])

    def _add(self, leaf: Node, kind: int, text: bytes) -> None:
        # A string that is a whole statement is a comment, as a docstring is.
        is_doc = kind == TEXT and (parent := leaf.parent) is not None and parent.type == "expression_statement"
        if is_doc or not text.strip():
            return
        code = zlib.crc32(text)
        if kind != OTHER:
            code = LITERAL
        elif leaf.is_named and text.strip(b"!%&*+-./:<=>?^|~") and leaf.type.encode() != text:
            code = NAME
        self._codes.append(code)
        self._starts.append(leaf.start_byte)
        self._texts.append(text)
        self._rows.append(leaf.start_point[0])

    def _span(self, line: int, end_line: int) -> slice:
        return slice(bisect_left(self._rows, line - 1), bisect_left(self._rows, end_line))

    def drop_lines(self, lines: Collection[int]) -> None:
        kept = [index for index, row in enumerate(self._rows) if row + 1 not in lines]
        self._texts = [self._texts[index] for index in kept]
        for part in (self._codes, self._starts, self._rows):
            part[:] = [part[index] for index in kept]

    def between(self, line: int, end_line: int) -> list[int]:
        return self._codes[self._span(line, end_line)]

    def body_of(self, root: Node, line: int, end_line: int) -> list[int] | None:
        """The tokens of the function on these lines without its signature, if the grammar tells the two apart."""
        span = self._span(line, end_line)
        first, last = self._starts[span.start], self._starts[span.stop - 1]
        level = [root.descendant_for_byte_range(first, last + 1) or root]
        for _ in range(MAX_WRAPPERS):
            for node in level:
                if (body := node.child_by_field_name("body")) is not None and body.start_byte > first:
                    return self._codes[bisect_left(self._starts, body.start_byte) : span.stop]
            level = [c for node in level for c in node.named_children if c.end_byte > first and c.start_byte <= last]
        return None

    def digests(self, line: int, end_line: int, body: list[int]) -> tuple[int, int]:
        """What masking erases: all of a body's words, and if it is a table its labels and literals, else 0."""
        stop = self._span(line, end_line).stop
        start = stop - len(body)
        rows = self._table_rows(start, stop) if LOGIC.isdisjoint(body) else []
        # Each row has a comma after it.
        is_table = len(rows) >= TABLE_ROWS and sum(len(row) + 1 for row in rows) >= TABLE_SHARE * len(body)
        said = [
            self._texts[at].strip(b"'\"`")
            for row in rows
            for at in row
            if at == row.start or self._codes[at] == LITERAL
        ]
        return zlib.crc32(b" ".join(self._texts[start:stop])), zlib.crc32(b" ".join(said)) if is_table else 0

    def _table_rows(self, start: int, stop: int) -> list[range]:
        """The tokens of each outermost labelled value."""
        rows: list[range] = []
        for at in range(start, stop):
            if (end := self._labelled.get(self._starts[at])) and not (rows and at in rows[-1]):
                rows.append(range(at, bisect_left(self._starts, end)))
        return rows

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


def as_bytes(codes: list[int]) -> bytes:
    """Rarely, two kinds of token get one byte. That only makes two functions look a little more alike."""
    return bytes(code if code in (NAME, LITERAL) else 3 + code % 251 for code in _unformatted(codes))


def shape_digest(codes: list[int]) -> int:
    return zlib.crc32(array("I", _unformatted(codes)).tobytes())


def fingerprints_of(codes: list[int]) -> bytes:
    """The least hash in each window of 4-grams, so that a shared stretch of code shares fingerprints."""
    packed = array("I", _unformatted(codes))
    data, size = packed.tobytes(), packed.itemsize
    grams = [zlib.crc32(data[at : at + GRAM * size]) for at in range(0, len(data) - (GRAM - 1) * size, size)]
    least = set(map(min, zip(*(grams[offset:] for offset in range(WINDOW)), strict=False)))
    return array("I", sorted(least)).tobytes()
