"""A parsed and walked file as a language's scanner sees it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.extract import Extraction
from graphkeep.languages.scan.record import Declaration, Mentions, Scan, Scope
from graphkeep.languages.scan.tokens import Tokens, kinds_of

EXPORTED_KINDS = TYPE_KINDS | {SymbolKind.FUNCTION}
MAX_POINTER_CHARS = 200
# In the types of the nodes that hold text and no code.
PROSE_TYPES = re.compile("comment|string|regex|jsx_text|escape")


class Parsed:
    def __init__(self, extraction: Extraction, *, is_test: bool) -> None:
        self.walk = extraction.builder
        self.path, self.source, self.root = self.walk.path, extraction.source, extraction.root
        self.facts, self.symbols = extraction.facts, extraction.symbols
        self.is_test = is_test
        self.kinds = kinds_of(extraction.grammar)
        self.tokens: Tokens | None = None  # only a file that the rules judge has them
        self.scan, self.mentions = Scan(variant=self.facts.variant), Mentions()
        self.declared: dict[str, Declaration] = {}  # by qualified name
        self.inert: set[str] = set()  # the declared variables whose values use nothing unless they are used
        self.listings: list[Node] = []  # those that name without using, as an import or a list of exports does
        self.also_spelled: list[bytes] = []  # words that use code from outside the tokens, as a type in a comment does
        self._around: dict[tuple[int, int], list[Node]] = {}

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node is not None else ""

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def line_of(self, node: Node) -> str:
        start = node.start_byte - node.start_point[1]
        return self.source[start : self.source.find(b"\n", node.end_byte)].decode(errors="replace")

    def around(self, line: int, column: int) -> list[Node]:
        """The nodes that hold a place, the innermost first."""
        if (point := (line - 1, column)) not in self._around:
            self._around[point] = self.ancestors(self.root.descendant_for_point_range(point, point) or self.root)
        return self._around[point]

    def ancestors(self, node: Node) -> list[Node]:
        """The innermost first. Each `parent` would search from the root again."""
        found, outer = [], self.root
        while outer != node:
            found.append(outer)
            outer = outer.child_with_descendant(node) or node
        return found[::-1]

    def leading(self, node: Node | None = None) -> Iterator[tuple[Node, bool]]:
        """The tokens from the first on, each with whether it is a comment or a docstring."""
        node = node or self.root
        for child in node.children:
            if child.kind_id in self.kinds.comments or self.kinds.is_doc(child, node):
                yield child, True
            elif child.child_count and child.kind_id not in self.kinds.texts:
                yield from self.leading(child)
            elif self.source[child.start_byte : child.end_byte].strip():
                yield child, False

    def leaves_at(self, spelling: bytes) -> Iterator[tuple[Node, int]]:
        """The smallest node at each place where the file has these bytes, with the place."""
        at = self.source.find(spelling)
        while at >= 0:
            yield self.root.descendant_for_byte_range(at, at + 1) or self.root, at
            at = self.source.find(spelling, at + 1)

    def tokens_at(self, spelling: bytes) -> Iterator[Node]:
        """The tokens of code at which these bytes start."""
        return (leaf for leaf, at in self.leaves_at(spelling) if leaf.start_byte == at and _is_code(leaf))

    def has_in_code(self, *spellings: bytes) -> bool:
        """Also as a part of a name."""
        return any(_is_code(leaf) for spelling in spellings for leaf, _ in self.leaves_at(spelling))

    def comments_with(self, *spellings: bytes) -> list[Node]:
        """In the order of the source."""
        leaves = [leaf for spelling in spellings for leaf, _ in self.leaves_at(spelling)]
        found = {}
        for leaf in leaves:
            # A grammar may give a comment parts.
            comments = [node for node in (leaf, *self.ancestors(leaf)) if node.kind_id in self.kinds.comments]
            if comments:
                found[comments[-1].start_byte] = comments[-1]
        return [found[start] for start in sorted(found)]

    @cached_property
    def declarable(self) -> list[Symbol]:
        """The symbols that can be dead code."""
        return [] if self.is_test else [symbol for symbol in self.symbols if not (symbol.local or symbol.in_test)]

    def declare(self, symbol: Symbol, scope: Scope, *, is_private: bool = False) -> Declaration:
        """Have a symbol judged. Overloads are one declaration, and a member is alive only with its declared type."""
        name = symbol.qualified_name
        return self.declared.setdefault(name, Declaration(name, scope, is_private))

    def exports(self, names: Iterable[str]) -> dict[str, Declaration]:
        """Declare those of the names that are functions or types."""
        wanted, found = set(names), {}
        for symbol in self.declarable:
            if symbol.qualified_name in wanted and symbol.kind in EXPORTED_KINDS:
                found[symbol.qualified_name] = self.declare(symbol, Scope.MODULE)
                found[symbol.qualified_name].is_export = True
        return found


def _is_code(leaf: Node) -> bool:
    return not leaf.child_count and not PROSE_TYPES.search(leaf.type)
