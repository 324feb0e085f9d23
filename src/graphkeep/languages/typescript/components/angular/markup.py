"""A template as a tree of elements and blocks, with the spans of the code in them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from graphkeep.languages.fragments import Span
from graphkeep.languages.typescript.components.angular.tokens import tokens_in
from graphkeep.languages.typescript.components.markup import TAG_NAME, VOID_ELEMENTS

BLOCKS = rb"if|else\s+if|else|for|empty|switch|case|default|defer|placeholder|loading|error"
MARK = re.compile(
    rb"<!--.*?(?:-->|\Z)|</(?P<closed>(?>%b))[^<>]*>|<(?P<opened>%b)|[{}]" % (TAG_NAME, TAG_NAME)
    + rb"|@(?P<block>%b)\s*(?=[({])|@let\s+(?P<let>[\w$]+)\s*=" % BLOCKS,
    re.DOTALL,
)
ATTRIBUTE = re.compile(
    rb"""\s*(?:(?P<end>/?>|\Z)|(?P<name>\[[^\s\[\]=<>]*\]|[^\s=/<>"']+)"""
    rb"""(?:\s*=\s*(?:"(?P<double>(?>\{\{[^{}<>\n]*\}\}|[^"])*+)"|'(?P<single>[^']*)'|(?P<bare>[^\s<>"']+)))?|.)""",
    re.DOTALL,
)
INTERPOLATION = re.compile(rb"""\{\{(?!\{)((?>'[^'\n]*'|"[^"\n]*"|\{[^{}]*\}|[^{}]){0,2000}+)\}\}""")
# The head of `{count, plural, =0 {none} other {some}}`.
MESSAGE = re.compile(rb"\{([^{},]+),\s*(?:plural|select|selectordinal)\s*,")
BLOCK_START = re.compile(rb"\s*\{")
RAW_TEXT = frozenset({"script", "style"})
BRACES = "{"  # the name of a part of a message, and what all blocks are closed by


class Attribute(NamedTuple):
    name: str
    start: int
    value: Span | None


class Let(NamedTuple):
    name: str
    value: Span


@dataclass
class Block:
    name: str
    parameters: Span | None = None
    children: list["Child"] = field(default_factory=list)


@dataclass
class Element:
    name: str
    start: int
    attributes: list[Attribute]
    children: list["Child"] = field(default_factory=list)


Child = Element | Block | Let | Span


def parse(source: bytes, span: Span) -> list[Child]:
    return _Parser(source, span.end).read(span.start)


def interpolations(source: bytes, span: Span) -> list[Span]:
    return [Span(*match.span(1)) for match in INTERPOLATION.finditer(source, *span)]


class _Parser:
    def __init__(self, source: bytes, end: int) -> None:
        self._source, self._end = source, end
        self._open: list[tuple[str, list[Child]]] = [("", [])]
        self._counts: Counter[str] = Counter()

    def read(self, at: int) -> list[Child]:
        while match := MARK.search(self._source, at, self._end):
            at = self._take(match)
        return self._open[0][1]

    def _take(self, match: re.Match[bytes]) -> int:
        """Gives the place to go on from."""
        at = match.end()
        if match["opened"]:
            return self._element(match["opened"].decode(), match.start("opened"), at)
        if match["block"]:
            return self._block(" ".join(match["block"].decode().split()), at)
        if match["let"]:
            end = self._code_until(b";", at, 0)
            self._add(Let(match["let"].decode(), Span(at, end)))
            return end
        if match["closed"] or match[0] == b"}":
            self._close(match["closed"].decode() if match["closed"] else BRACES)
        elif match[0] == b"{":
            return self._brace(match.start())
        return at

    def _brace(self, at: int) -> int:
        if interpolation := INTERPOLATION.match(self._source, at, self._end):
            self._add(Span(*interpolation.span(1)))
            return interpolation.end()
        if message := MESSAGE.match(self._source, at, self._end):
            self._add(Span(*message.span(1)))
        self._enter(BRACES, Block(BRACES))
        return at + 1

    def _element(self, name: str, start: int, at: int) -> int:
        element = Element(name, start, [])
        while (match := ATTRIBUTE.match(self._source, at, self._end)) and match["end"] is None:
            at = match.end()
            if match["name"]:
                value = Span(*match.span(match.lastgroup or 0)) if match.lastgroup != "name" else None
                element.attributes.append(Attribute(match["name"].decode(), match.start("name"), value))
        self._enter(name, element)
        if name in VOID_ELEMENTS or (match and match["end"] == b"/>"):
            self._close(name)
        elif name in RAW_TEXT:
            closing = self._source.find(f"</{name}".encode(), at, self._end)
            return self._end if closing < 0 else closing
        return match.end() if match else self._end

    def _block(self, name: str, at: int) -> int:
        parameters = None
        if self._source.startswith(b"(", at):
            parameters = Span(at + 1, self._code_until(b")", at + 1, -1))
            at = min(parameters.end + 1, self._end)
        if not (opening := BLOCK_START.match(self._source, at, self._end)):
            return at
        self._enter(BRACES, Block(name, parameters))
        return opening.end()

    def _code_until(self, text: bytes, at: int, depth: int) -> int:
        tokens = tokens_in(self._source, Span(at, self._end))
        return next((token.start for token in tokens if (token.text, token.depth) == (text, depth)), self._end)

    def _add(self, child: Child) -> None:
        self._open[-1][1].append(child)

    def _enter(self, name: str, parent: Element | Block) -> None:
        self._add(parent)
        self._open.append((name, parent.children))
        self._counts[name] += 1

    def _close(self, name: str) -> None:
        """Elements such as `li` end with their parent."""
        while self._counts[name]:
            last, _ = self._open.pop()
            self._counts[last] -= 1
            if last == name:
                return
