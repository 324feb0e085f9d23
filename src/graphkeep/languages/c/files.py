"""One file from end to end: its code, and the includes and macros that the parser was not shown."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, cast

from tree_sitter import Language as Grammar
from tree_sitter import Node

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.names import takes_anything
from graphkeep.languages.c.preprocess import CPP, HEADER_SUFFIXES, OBJC, Directive, Prepared, prepare
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.language import Embedded
from graphkeep.languages.native import OBJC_NAMESPACE

INCLUDED = re.compile(rb'\s*(["<][^">\n]+)[">]')
MACRO_HEAD = re.compile(rb"\s*(\w+)(?:\(([^)]*)\))?")
NAME_IN_TEXT = re.compile(rb"(\.\s*|->\s*|::\s*|#\s*)?\b([A-Za-z_]\w*)\b(\s*\(|\s*##|::)?")
KEYWORDS = frozenset(
    b"if else while do for switch case return sizeof struct union enum const static void int char long short unsigned "
    b"break continue goto typeof decltype defined catch __attribute__ __VA_ARGS__".split()
)


class _Span(NamedTuple):
    """Stands in for a syntax node."""

    start_byte: int
    end_byte: int
    start_point: tuple[int, int]
    end_point: tuple[int, int]
    id: int = 0

    @property
    def byte_range(self) -> tuple[int, int]:
        return self.start_byte, self.end_byte


class _Text:
    """Counts lines as it goes, so places are asked for in order."""

    def __init__(self, code: bytes) -> None:
        self.code = code
        self._offset = self._row = 0

    def span(self, start: int, end: int) -> Node:
        self._row += self.code.count(b"\n", self._offset, start)
        self._offset = start
        column = start - self.code.rfind(b"\n", 0, start) - 1
        return cast(Node, _Span(start, end, (self._row, column), (self._row + self.code.count(b"\n", start, end), 1)))


def reader_for(suffix: str) -> Callable[[bytes], Embedded]:
    def read(source: bytes) -> Embedded:
        prepared = prepare(suffix, source)
        return Embedded(prepared.text, prepared.dialect, partial(_walk, prepared, suffix))

    return read


def _walk(prepared: Prepared, suffix: str, b: Builder, nodes: list[Node], _grammar: Grammar) -> None:
    b.dialect, b.facts.is_header = prepared.dialect, suffix in HEADER_SUFFIXES
    sees_objc = b.dialect == OBJC or (b.dialect != CPP and b.facts.is_header)
    roots = [places.namespace(b, "")]
    if sees_objc:
        roots.append(places.namespace(b, OBJC_NAMESPACE))
    places.open_level(b, *roots, namespace="")
    for node in nodes:
        b.visit(node)
    text = _Text(prepared.code)
    for directive in prepared.directives:
        if directive.word in (b"include", b"import") and (name := INCLUDED.match(b.source, directive.rest)):
            b.site(f.IMPORTS, b.add(f.Imported(name[1].decode())), text.span(directive.start, directive.end))
        elif directive.word == b"define":
            _macro(b, text, directive)
    for start, end in prepared.dropped:
        _dropped_branch(b, _Text(prepared.code), start, end)
    b.finish()


def _macro(b: Builder, text: _Text, directive: Directive) -> None:
    head = MACRO_HEAD.match(text.code, directive.rest, directive.end)
    body = text.code[head.end() : directive.end].strip() if head else b""
    if head is None or (head[2] is None and not body):
        return
    name, whole = head[1].decode(), text.span(directive.start, directive.end)
    kind, start_of_body = (
        (SymbolKind.VARIABLE, None) if head[2] is None else (SymbolKind.FUNCTION, text.span(head.end(), head.end()))
    )
    definition = b.define(name, kind, whole, body=start_of_body, first=whole, doc="")
    definition.is_private = True
    places.publish(b, name, definition, "")
    if kind == SymbolKind.FUNCTION:
        definition.signatures.append(takes_anything(b, UNKNOWN))
    elif body.decode().isidentifier():
        definition.value = places.look_up(b, body.decode(), f.FUNCTIONS | f.VALUES)
    with b.within(b.frame_of(definition, local=True)):
        _names_in(b, text, head.end(), directive.end, {head[1], *re.findall(rb"\w+", head[2] or b"")})


def _names_in(b: Builder, text: _Text, start: int, end: int, ignored: Collection[bytes]) -> None:
    """The calls in text that is no code until it is expanded, and the functions that it hands on."""
    for match in NAME_IN_TEXT.finditer(text.code, start, end):
        before, word, after = (match[1] or b"").strip(), match[2], (match[3] or b"").strip()
        if word in KEYWORDS or word in ignored or before == b"#" or after in (b"##", b"::"):
            continue
        at = text.span(*match.span(2))
        if after:
            found = UNKNOWN if before else places.look_up(b, word.decode(), f.ANYTHING, arguments=(UNKNOWN,))
            b.site(f.CALLS, found, at, "." + word.decode())
        elif not before:
            b.site(f.REFERENCES, places.look_up(b, word.decode(), f.FUNCTIONS), at)


def _dropped_branch(b: Builder, text: _Text, start: int, end: int) -> None:
    """What looks like a call there may be one, or a declaration: it stays a possibility."""
    functions = [symbol for symbol in b.symbols if symbol.kind in CALLABLE_KINDS]
    for match in NAME_IN_TEXT.finditer(text.code, start, end):
        if (match[3] or b"").endswith(b"(") and match[2] not in KEYWORDS:
            at, name = text.span(*match.span(2)), match[2].decode()
            around = next((s for s in functions if s.line <= at.start_point[0] + 1 <= s.end_line), None)
            if around is None or around.name != name:
                b.site(f.CALLS, UNKNOWN, at, "." + name).source = around.qualified_name if around else ""
