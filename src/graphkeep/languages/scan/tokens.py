"""A syntax tree of any grammar as masked tokens. Each step runs over all tokens at once, which keeps a build quick."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Collection
from functools import cache
from itertools import accumulate, compress
from operator import attrgetter

from tree_sitter import Language, Node

# Between the start of a declaration and its function lie an export, a variable and the like.
MAX_WRAPPERS = 5
MAX_REMEMBERED = 20_000

NO_TOKEN, NAME, LITERAL = range(3)
TEXT_TYPES = re.compile(r"(?:^|_)(?:string|heredoc|regex|sigil|char(?:acter)?)(?:_literal|_body)?$|^jsx_text$")
VALUE_TYPES = re.compile(r"literal|number|integer|float|^(?:int|true|false|boolean|nil|null|none|undefined|atom)$")
LOGIC = frozenset(map(zlib.crc32, b"if for while switch match when try ? && || and or + - * / % == != === !==".split()))
LABELLED_TYPES = frozenset({"keyword_argument", "pair", "keyed_element", "field_initializer", "named_argument"})
# A body with no logic is a table when this many labelled values make up this share of it.
TABLE_ROWS, TABLE_SHARE = 4, 0.75


class Kinds(dict[tuple[int, bytes], int]):
    """A grammar's kinds of node, and the code of each token by its kind and text."""

    def __init__(self, grammar: Language) -> None:
        kinds = filter(grammar.node_kind_is_named, range(grammar.node_kind_count))
        self._named = {kind: grammar.node_kind_for_id(kind) or "" for kind in kinds}
        self.comments = {kind for kind, name in self._named.items() if "comment" in name}
        self.texts = {kind for kind, name in self._named.items() if TEXT_TYPES.search(name)} - self.comments
        self.labelled = {kind for kind, name in self._named.items() if name in LABELLED_TYPES}
        self.special = self.comments | self.texts | self.labelled
        self._literals = self.texts | {kind for kind, name in self._named.items() if VALUE_TYPES.search(name)}

    def __missing__(self, token: tuple[int, bytes]) -> int:
        kind, text = token
        if kind in self.comments or not text.strip():
            return NO_TOKEN
        if kind in self._literals:
            return LITERAL
        if len(self) > MAX_REMEMBERED:
            self.clear()
        is_name = kind in self._named and text.strip(b"!%&*+-./:<=>?^|~") and self._named[kind].encode() != text
        code = self[token] = NAME if is_name else zlib.crc32(text)
        return code

    def is_doc(self, node: Node, parent: Node) -> bool:
        """A string that is a whole statement is a comment, as a docstring is."""
        return node.kind_id in self.texts and parent.type == "expression_statement"


kinds_of = cache(Kinds)


class Tokens:
    def __init__(self, root: Node, source: bytes, kinds: Kinds) -> None:
        self._root, self._source, self._kinds = root, source, kinds
        self._labelled: dict[int, int] = {}  # where each starts and ends
        leaves: list[Node] = []
        self._gather(root, leaves)
        starts = list(map(attrgetter("start_byte"), leaves))
        texts = list(map(source.__getitem__, map(slice, starts, map(attrgetter("end_byte"), leaves))))
        codes = list(map(kinds.__getitem__, zip(map(attrgetter("kind_id"), leaves), texts, strict=True)))
        self._keep(starts, texts, codes, codes)
        self._all = starts, texts
        self._line_ends = [0, *accumulate([len(line) + 1 for line in source.split(b"\n")])]

    def _gather(self, node: Node, leaves: list[Node]) -> None:
        kinds = self._kinds
        for child in node.children:
            if child.kind_id not in kinds.special:
                if child.child_count:
                    self._gather(child, leaves)
                else:
                    leaves.append(child)
            elif child.kind_id in kinds.labelled:
                self._labelled[child.start_byte] = child.end_byte
                self._gather(child, leaves)
            elif child.kind_id in kinds.texts and not kinds.is_doc(child, node):
                leaves.append(child)

    def _keep(self, starts: list[int], texts: list[bytes], codes: list[int], kept: list[int]) -> None:
        if 0 in kept:
            starts, texts, codes = (
                list(compress(starts, kept)),
                list(compress(texts, kept)),
                list(compress(codes, kept)),
            )
        self._starts, self._texts, self._codes = starts, texts, codes

    def drop_lines(self, lines: Collection[int]) -> None:
        kept = [1] * len(self._codes)
        for span in (self._span(line, line) for line in lines):
            kept[span] = [0] * (span.stop - span.start)
        self._keep(self._starts, self._texts, self._codes, kept)

    def everything(self) -> tuple[list[int], list[bytes]]:
        """Where each token starts and its text, also in a dropped line. A string is one token."""
        return self._all

    def offsets(self, line: int, end_line: int) -> tuple[int, int]:
        return self._line_ends[line - 1], self._line_ends[min(end_line, len(self._line_ends) - 1)]

    def _span(self, line: int, end_line: int) -> slice:
        ends = self._line_ends
        return slice(bisect_left(self._starts, ends[line - 1]), bisect_left(self._starts, ends[end_line]))

    def between(self, line: int, end_line: int) -> list[int]:
        return self._codes[self._span(line, end_line)]

    def body_of(self, line: int, end_line: int) -> list[int] | None:
        """The tokens of the function on these lines without its signature, if the grammar tells the two apart."""
        span = self._span(line, end_line)
        first, last = self._starts[span.start], self._starts[span.stop - 1]
        level = [self._root.descendant_for_byte_range(first, last + 1) or self._root]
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
        return zlib.crc32(b" ".join(self._texts[start:stop])), self._table_digest(rows) if is_table else 0

    def _table_digest(self, rows: list[range]) -> int:
        content = (at for row in rows for at in row if at == row.start or self._codes[at] == LITERAL)
        return zlib.crc32(b" ".join([self._texts[at].strip(b"'\"`") for at in content]))

    def _table_rows(self, start: int, stop: int) -> list[range]:
        """The tokens of each outermost labelled value."""
        rows: list[range] = []
        for at in range(start, stop):
            if (end := self._labelled.get(self._starts[at])) and not (rows and at in rows[-1]):
                rows.append(range(at, bisect_left(self._starts, end)))
        return rows
