"""A component's markup as a flat list of tags and expressions. Positions are bytes from the start of the file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.languages.fragments import Span

TAG_NAME = rb"[A-Za-z_$\x80-\xff][^\s/>{]*"
MARKS = rb"<!--.*?(?:-->|\Z)|</(?P<closed>%b)[^<>]*>|<(?P<opened>%b)|" % (TAG_NAME, TAG_NAME)
DOUBLE_BRACED = re.compile(MARKS + rb"\{\{", re.DOTALL)
SINGLE_BRACED = re.compile(MARKS + rb"\{", re.DOTALL)
ATTRIBUTE = re.compile(rb"\s*(?:(?P<end>/?>|\Z)|(?=\{)|(?P<name>[^\s=/>{]+)(?P<equals>\s*=\s*)?|.)", re.DOTALL)
VALUE_ENDS = {b'"': re.compile(rb'["{]|\Z'), b"'": re.compile(rb"['{]|\Z")}
BARE_VALUE_END = re.compile(rb"[\s>{]|/>|\Z")
# What can hide a brace in code: strings, comments, and a regular expression where an operand is due.
CODE_MARKS = re.compile(
    rb"""[{}`]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//[^\n]*|/\*.*?\*/|(?<=[(,=])\s*/(?:\\.|[^/\\\n])+/""", re.DOTALL
)
TEMPLATE_STRING_MARKS = re.compile(rb"\\.|`|\$\{", re.DOTALL)
VOID_ELEMENTS = frozenset("area base br col embed hr img input link meta param source track wbr".split())


class Attribute(NamedTuple):
    name: str  # empty for a lone expression in braces
    start: int
    value: Span | None  # inside the quotes
    expressions: list[Span]  # inside single braces


class Opening(NamedTuple):
    name: str
    start: int
    attributes: list[Attribute]
    depth: int
    text: Span | None = None  # the content of an element that holds no markup

    def attribute(self, *names: str) -> Attribute | None:
        return next((attribute for attribute in self.attributes if attribute.name in names), None)

    def value_of(self, name: str, source: bytes) -> str:
        found = self.attribute(name)
        return source[slice(*found.value)].decode() if found and found.value else ""


class Closing(NamedTuple):
    """Every opening has one, whether or not the markup spells it."""

    name: str


Token = Opening | Closing | Span


def scan(source: bytes, *, single_braces: bool) -> list[Token]:
    """With double braces the top of the file is a list of blocks, and only an HTML `template` holds markup."""
    marks = SINGLE_BRACED if single_braces else DOUBLE_BRACED
    tokens: list[Token] = []
    open_names: list[str] = []
    at = 0
    while match := marks.search(source, at):
        at = match.end()
        if match["opened"]:
            attributes, at, is_closed = _attributes(source, at, single_braces)
            tag = Opening(match["opened"].decode(), match.start("opened"), attributes, len(open_names))
            if not is_closed and _holds_text(tag, source, single_braces):
                end = source.find(b"</" + match["opened"], at)
                text = Span(at, len(source) if end < 0 else end)
                tag, at = tag._replace(text=text), text.end
            tokens.append(tag)
            open_names.append(tag.name)
            if is_closed or tag.name in VOID_ELEMENTS:
                tokens.append(Closing(open_names.pop()))
        elif match["closed"]:
            tokens += _closings(open_names, match["closed"].decode())
        elif match[0] == b"{":
            tokens.append(Span(at, at := _closing_brace(source, at)))
        elif match[0] == b"{{" and open_names and (end := source.find(b"}}", at)) >= 0:
            tokens.append(Span(at, end))
            at = end
    return [*tokens, *map(Closing, reversed(open_names))]


def _holds_text(tag: Opening, source: bytes, single_braces: bool) -> bool:
    is_block = not single_braces and not tag.depth
    is_markup = tag.name == "template" and tag.value_of("lang", source) in ("", "html")
    return tag.name in ("script", "style") or (is_block and not is_markup)


def _closings(open_names: list[str], name: str) -> Iterator[Closing]:
    """Elements such as `li` end with their parent."""
    while name in open_names:
        yield Closing(last := open_names.pop())
        if last == name:
            return


def _attributes(source: bytes, at: int, single_braces: bool) -> tuple[list[Attribute], int, bool]:
    """Also gives the end of the tag, and whether the tag closes itself."""
    attributes = []
    while (match := ATTRIBUTE.match(source, at)) and match["end"] is None:
        at = match.end()
        if match["equals"]:
            value, expressions, at = _value(source, at, single_braces)
            attributes.append(Attribute(match["name"].decode(), match.start("name"), value, expressions))
        elif match["name"]:
            attributes.append(Attribute(match["name"].decode(), match.start("name"), None, []))
        elif source.startswith(b"{", at):
            lone = Span(at + 1, _closing_brace(source, at + 1))
            attributes.append(Attribute("", at, None, [lone]))
            at = lone.end + 1
    return attributes, match.end() if match else len(source), bool(match and match["end"] == b"/>")


def _value(source: bytes, at: int, single_braces: bool) -> tuple[Span, list[Span], int]:
    ending = VALUE_ENDS.get(source[at : at + 1], BARE_VALUE_END)
    quote_length = 0 if ending is BARE_VALUE_END else 1
    start = at = at + quote_length
    expressions = []
    while (mark := ending.search(source, at)) and mark[0] == b"{":
        at = mark.end()
        if single_braces:
            expressions.append(Span(at, at := _closing_brace(source, at)))
    end = mark.start() if mark else len(source)
    return Span(start, end), expressions, end + quote_length


def _closing_brace(source: bytes, at: int) -> int:
    if source.startswith(b"/", at) and source[at + 1 : at + 2].isalpha():
        return max(source.find(b"}", at), at)
    nesting = [b"{"]
    while mark := (TEMPLATE_STRING_MARKS if nesting[-1] == b"`" else CODE_MARKS).search(source, at):
        at = mark.end()
        if mark[0] == b"}" or mark[0] == nesting[-1] == b"`":
            nesting.pop()
        elif mark[0] in (b"{", b"${", b"`"):
            nesting.append(mark[0])
        if not nesting:
            return mark.start()
    return len(source)
