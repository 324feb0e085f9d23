"""A syntax tree of any grammar as tokens. Each step runs over all tokens at once, which keeps a build quick."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Collection
from enum import IntEnum
from functools import cache
from itertools import accumulate, compress
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Language, Node

# Between the start of a declaration and its function lie an export, a variable and the like.
MAX_WRAPPERS = 5
MAX_REMEMBERED = 20_000

NO_TOKEN, NAME, LITERAL = range(3)
TEXT_TYPES = re.compile(
    r"(?:^|_)(?:string|heredoc|regex|sigil|char(?:acter)?)(?:_literal|_body|_expression)?$|^(?:jsx_text|format_specifier)$"
)
VALUE_TYPES = re.compile(r"literal|number|integer|float|^(?:int|true|false|boolean|nil|null|none|undefined|atom)$")
HOLE_TYPES = re.compile(
    r"interpolation$|interpolated_expression|substitution|expansion|^variable_name$|(?:access|subscript)_expression$"
)
# Where a grammar has no field for the body.
BODY_TYPES = frozenset({"function_body", "do_block", "arrow_expression_clause", "accessor_list"})
# Stands in a string's text for the code in it, whose tokens follow the string.
HOLE = b"\0"


class Place(IntEnum):
    """What the tree says of a token, beyond its kind."""

    PLAIN = 0
    PATTERN = 1  # among parameters, or where a value is taken apart
    ANNOTATION = 2
    LABEL = 3
    TAG = 4  # the brackets of an opening tag
    END_TAG = 5


# Added to a token's place for each block that it ends, since indentation is no token.
BLOCK_END = len(Place)
PLACE_TYPES = {
    Place.PATTERN: re.compile(r"(?:^|_)(?:parameters|pattern)$|^(?:parameter_list|payload|catch_declaration)$"),
    Place.ANNOTATION: re.compile(r"^type(?:_annotation|_arguments|_argument_list|_parameters)?$"),
    Place.LABEL: re.compile(r"^(?:keyword_argument|keyed_element|named_argument)$"),
    Place.TAG: re.compile(r"^jsx_(?:opening|self_closing)_element$"),
    Place.END_TAG: re.compile(r"^jsx_closing_element$"),
}


class Kinds(dict[tuple[int, bytes], int]):
    """A grammar's kinds of node, and the masked code of each token by its kind and text."""

    def __init__(self, grammar: Language) -> None:
        self.grammar = grammar
        kinds = filter(grammar.node_kind_is_named, range(grammar.node_kind_count))
        self.named = {kind: grammar.node_kind_for_id(kind) or "" for kind in kinds}
        self.comments = {kind for kind, name in self.named.items() if "comment" in name}
        self.texts = self._matching(TEXT_TYPES) - self.comments
        self.holes = self._matching(HOLE_TYPES)
        self.places = {kind: place for place, types in PLACE_TYPES.items() for kind in self._matching(types)}
        self.blocks = {kind for kind, name in self.named.items() if name in ("block", "indented_block")}
        self.special = self.comments | self.texts | self.blocks | self.places.keys()
        self._literals = self.texts | self._matching(VALUE_TYPES)

    def _matching(self, types: re.Pattern[str]) -> set[int]:
        return {kind for kind, name in self.named.items() if types.search(name)}

    def __missing__(self, token: tuple[int, bytes]) -> int:
        kind, text = token
        if kind in self.comments or not text.strip():
            return NO_TOKEN
        if kind in self._literals:
            return LITERAL
        if len(self) > MAX_REMEMBERED:
            self.clear()
        is_name = kind in self.named and text.strip(b"!%&*+-./:<=>?^|~") and self.named[kind].encode() != text
        code = self[token] = NAME if is_name else zlib.crc32(text)
        return code

    def is_doc(self, node: Node, parent: Node) -> bool:
        """A string that is a whole statement is a comment, as a docstring is."""
        return node.kind_id in self.texts and parent.type == "expression_statement"


kinds_of = cache(Kinds)


class Excerpt(NamedTuple):
    """The tokens of some lines."""

    kinds: list[int]
    texts: list[bytes]
    places: list[int]
    codes: list[int]


class Tokens:
    def __init__(self, root: Node, source: bytes, kinds: Kinds) -> None:
        self._root, self._source, self.kinds = root, source, kinds
        self._spans: list[tuple[int, int, int]] = []  # the kind of each special node, and the tokens that it spans
        self._templates: dict[int, bytes] = {}  # the strings that have holes, by their index
        leaves: list[Node] = []
        self._gather(root, leaves)
        starts = list(map(attrgetter("start_byte"), leaves))
        texts = list(map(source.__getitem__, map(slice, starts, map(attrgetter("end_byte"), leaves))))
        self._all = starts, texts.copy()
        for index, template in self._templates.items():
            texts[index] = template
        kind_ids = list(map(attrgetter("kind_id"), leaves))
        codes = list(map(kinds.__getitem__, zip(kind_ids, texts, strict=True)))
        self._starts, self._kept = starts, Excerpt(kind_ids, texts, self._places(len(leaves)), codes)
        self._keep(codes)
        self._line_ends = [0, *accumulate([len(line) + 1 for line in source.split(b"\n")])]

    def _gather(self, node: Node, leaves: list[Node]) -> None:
        kinds = self.kinds
        for child in node.children:
            if (kind := child.kind_id) not in kinds.special:
                if child.child_count:
                    self._gather(child, leaves)
                else:
                    leaves.append(child)
            elif kind in kinds.texts:
                if not kinds.is_doc(child, node):
                    self._gather_string(child, leaves)
            elif kind not in kinds.comments:
                first = len(leaves)
                if child.child_count:
                    self._gather(child, leaves)
                else:
                    leaves.append(child)
                if first < len(leaves):
                    self._spans.append((kind, first, len(leaves)))

    def _gather_string(self, string: Node, leaves: list[Node]) -> None:
        index = len(leaves)
        leaves.append(string)
        if holes := self._holes(string):
            cuts = [string.start_byte, *(offset for hole in holes for offset in hole.byte_range), string.end_byte]
            pieces = map(self._source.__getitem__, map(slice, cuts[::2], cuts[1::2]))
            self._templates[index] = HOLE.join(pieces)
            for hole in holes:
                self._gather(hole, leaves)

    def _holes(self, string: Node) -> list[Node]:
        holes = []
        for part in string.named_children:
            if part.kind_id in self.kinds.holes:
                holes.append(part)
            elif part.kind_id in self.kinds.texts:
                holes += self._holes(part)
        return holes

    def _places(self, size: int) -> list[int]:
        places = [0] * size
        # The outermost come first, so that the innermost decide.
        for kind, first, stop in reversed(self._spans):
            place = self.kinds.places.get(kind)
            if place is Place.LABEL:
                places[first] = place
            elif place is Place.TAG:
                places[first] = places[stop - 1] = place
            elif place is not None and places[first] != Place.ANNOTATION:
                places[first:stop] = [place] * (stop - first)
        for kind, _, stop in self._spans:
            if kind in self.kinds.blocks:
                places[stop - 1] += BLOCK_END
        return places

    def _keep(self, kept: list[int]) -> None:
        if 0 in kept:
            self._starts = list(compress(self._starts, kept))
            self._kept = Excerpt._make(list(compress(column, kept)) for column in self._kept)

    def drop_lines(self, lines: Collection[int]) -> None:
        kept = [1] * len(self._starts)
        for span in (self._span(line, line) for line in lines):
            kept[span] = [0] * (span.stop - span.start)
        self._keep(kept)

    def everything(self) -> tuple[list[int], list[bytes]]:
        """Where each token starts and its text, also in a dropped line. A string is one, before those in its holes."""
        return self._all

    def offsets(self, line: int, end_line: int) -> tuple[int, int]:
        return self._line_ends[line - 1], self._line_ends[min(end_line, len(self._line_ends) - 1)]

    def _span(self, line: int, end_line: int) -> slice:
        ends = self._line_ends
        return slice(bisect_left(self._starts, ends[line - 1]), bisect_left(self._starts, ends[end_line]))

    def between(self, line: int, end_line: int) -> list[int]:
        """Masked, so that a change of names or literals keeps them."""
        return self._kept.codes[self._span(line, end_line)]

    def excerpt(self, line: int, end_line: int) -> Excerpt:
        span = self._span(line, end_line)
        return Excerpt._make([column[span] for column in self._kept])

    def signature_length(self, line: int, end_line: int) -> int | None:
        """How many tokens of the function on these lines precede its body, if the grammar tells the two apart."""
        span = self._span(line, end_line)
        first, last = self._starts[span.start], self._starts[span.stop - 1]
        level = [self._root.descendant_for_byte_range(first, last + 1) or self._root]
        for _ in range(MAX_WRAPPERS):
            for node in level:
                body = node if node.type in BODY_TYPES else node.child_by_field_name("body")
                if body is not None and first < body.start_byte <= last:
                    return bisect_left(self._starts[span], body.start_byte)
            level = [c for node in level for c in node.named_children if c.end_byte > first and c.start_byte <= last]
        return None
