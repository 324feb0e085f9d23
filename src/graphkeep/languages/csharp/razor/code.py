"""Razor's code as C#'s grammar can read it, at the same positions. An empty statement stands for the markup in it."""

import re
from collections.abc import Callable
from functools import partial

from tree_sitter import Language, Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.razor.tree import Child, Code, Hole
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.fragments import FragmentParser, Span, blanked
from graphkeep.languages.syntax import Handlers, first_part, parts

HANDLERS = Handlers()

AS_STATEMENT, AS_VALUE = (b";",), (b"_", b"=>", b"{", b";", b"}")


class _Waiting(dict[int, Callable[[], object]]):
    """What walks some markup, by the position of the statement that stands for it."""


@HANDLERS.on("empty_statement")
def _markup(b: Builder, node: Node) -> int:
    if walk := b.state(_Waiting).pop(node.start_byte, None):
        walk()
    return NOTHING


def with_words(blank: bytes, words: tuple[bytes, ...]) -> bytes:
    """Write the words into the first spaces that have room for them. It stays blank if they do not fit."""
    written, at = bytearray(blank), 0
    for word in words:
        if (at := blank.find(b" " * len(word), at)) < 0:
            return blank
        written[at : at + len(word)] = word
        at += len(word) + (len(word) > 2)
    return bytes(written)


def _stand_in(source: bytes, hole: Hole) -> bytes:
    return with_words(blanked(source[slice(*hole.span)]), AS_VALUE if hole.is_value else AS_STATEMENT)


def plain_code(source: bytes, code: Code) -> bytes:
    start, end = code.span
    text = bytearray(source[start:end])
    for comment in code.comments:
        text[comment.start - start : comment.end - start] = blanked(source[slice(*comment)])
    for hole in code.holes:
        text[hole.span.start - start : hole.span.end - start] = _stand_in(source, hole)
    return bytes(text)


class CodeReader:
    def __init__(self, b: Builder, grammar: Language, walk_markup: Callable[[list[Child]], object]) -> None:
        self._b, self._walk_markup = b, walk_markup
        self.fragments = FragmentParser(b.source, grammar)

    def expect_markup(self, code: Code) -> None:
        """It is walked when the handlers come to its place, so that it sees the variables there."""
        for hole in code.holes:
            at = hole.span.start + _stand_in(self._b.source, hole).find(b";")
            self._b.state(_Waiting)[at] = partial(self._walk_markup, hole.children)

    def parsed(self, code: Code | Span, before: bytes, after: bytes) -> Node:
        """The one statement or declaration that the code makes with these marks."""
        code = Code(code, [], []) if isinstance(code, Span) else code
        self.expect_markup(code)
        self.fragments.respell(code.span.start, plain_code(self._b.source, code))
        root = self.fragments.parse(before, *code.span, after)
        found = first_part(root) if len(parts(root)) == 1 else None
        return (first_part(found) if found is not None and found.type == "global_statement" else found) or root

    def expression(self, code: Code | Span) -> Node | None:
        """None if it is not just one."""
        # The grammar takes only some expressions for statements.
        statement = self.parsed(code, b"(", b")++;")
        inner = first_part(first_part(first_part(statement)))
        return inner if statement.type == "expression_statement" and not statement.has_error else None

    def value(self, code: Code | Span, expected: int = UNKNOWN) -> int:
        expression = self.expression(code)
        return self._b.visit_expecting(expression or self.parsed(code, b"(", b");"), expected)

    def declaration(self, span: Span, after: bytes) -> Node | None:
        """`Type name`, of which `after` may give the name."""
        declaration = first_part(self.parsed(span, b"", after))
        return declaration if declaration is not None and declaration.type == "variable_declaration" else None

    def name(self, start: int, name: str) -> Node | None:
        """A node for a word of the markup, so that `rename` can follow it as it does any other."""
        return self.expression(Span(start, start + len(name.encode()))) if re.fullmatch(r"\w+", name) else None
