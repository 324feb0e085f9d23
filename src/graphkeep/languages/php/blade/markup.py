"""Respell a Blade template as PHP, with every expression where it stands.

Each echo, directive and bound attribute becomes a statement. Its first byte, such as the `@`, ends the one before it.
Conditions and loops become PHP's own, so that they narrow and bind variables. Any other directive is a call of `_`.
"""

import re
from functools import cache
from typing import NamedTuple

import tree_sitter_php
from tree_sitter import Language, Parser

ONLY_LINE_ENDS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

IGNORED = re.compile(rb"\{\{--.*?(?:--\}\}|\Z)|(?<!@)@verbatim\b.*?(?:@endverbatim|\Z)", re.DOTALL)
MARKS = rb"(?P<echo>@?\{(?:\{\{?|!!))|(?P<php><\?(?:php\b|=))|\B@(?P<directive>@?\w+)"
IN_TEXT = re.compile(MARKS + rb"|<(?P<tag>(?:x[-:]|livewire:)[\w.:-]++)")
IN_TAG = re.compile(
    MARKS + rb"""|\s:(?:(?P<bound>\w[\w.:-]*+)=["']|(?P<short>\$\w+))|(?P<quote>["'])|(?P<end>(?<![-=])>)"""
)
ECHO_ENDS = {b"{{": b"}}", b"{{{": b"}}}", b"{!!": b"!!}"}
OPENING = re.compile(rb"[ \t]*\(")
# What hides a bracket or a closing tag. One that is never closed runs to the end, so no text is searched twice.
STRINGS = rb"""'(?>[^'\\]|\\.)*+'?|"(?>[^"\\]|\\.)*+"?|/\*.*?(?:\*/|\Z)"""
STRINGS += rb"""|<<<[ \t]*["']?(?P<label>\w++).*?(?:\n[ \t]*+(?P=label)\b|\Z)"""
IN_CODE = re.compile(STRINGS + rb"|(?P<comment>(?://|#(?!\[))(?>[^\n?]|\?(?!>))*+)|\?>|[()]", re.DOTALL)
USE = re.compile(rb"""\(\s*["']?(?P<name>[\w\\ ]++(?:\{[\w\\, ]*+\})?)["']?(?:\s*,\s*["'](?P<alias>\w+)["'])?\s*\)""")

# PHP's keyword for each, which is no longer than the directive.
BLOCKS = {"if": "if", "foreach": "foreach", "forelse": "foreach", "for": "for", "while": "while"}
# The other directives that compile to an `if`, and so may be followed by `@else` and ended by `@endif`.
CONDITIONS = frozenset(
    """unless isset empty auth guest can cannot canany env production hassection sectionmissing hasstack error session
    context once""".split()
)
# Text that only looks like a directive's arguments is read in vain, up to this many times the file's length.
MAX_WASTE = 8

DIRECTIVE, TAG, ATTRIBUTE = range(3)


class Mark(NamedTuple):
    """What a statement stands for, where it is more than PHP."""

    kind: int
    name: str


class _Piece(NamedTuple):
    start: int  # the byte that ends the statement before
    directive: str = ""
    has_arguments: bool = False
    ending: bytes = b";"


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_php.language_php_only()))


def _blank(match: re.Match[bytes]) -> bytes:
    return match[0].translate(ONLY_LINE_ENDS)


class Translation:
    def __init__(self, source: bytes) -> None:
        self.marks: dict[int, Mark] = {}  # by the first byte of the statement
        self.aliases: dict[str, str] = {}  # the classes that `@use` renames, by their new names
        self._text = IGNORED.sub(_blank, source)
        self._code = bytearray(source.translate(ONLY_LINE_ENDS))
        self._pieces: list[_Piece] = []
        self._absent: set[bytes] = set()
        self._waste = MAX_WASTE * len(source)
        self._scan()
        self._join_blocks()
        ending = b" "
        for piece in self._pieces:
            self._put(piece.start, ending)
            ending = piece.ending
        self.code = bytes(self._code) + ending

    def _put(self, at: int, text: bytes) -> None:
        self._code[at : at + len(text)] = text

    def _keep(self, start: int, end: int) -> None:
        self._put(start, self._text[start:end])

    def _find(self, closer: bytes, start: int) -> int:
        at = -1 if closer in self._absent else self._text.find(closer, start)
        if at < 0:
            self._absent.add(closer)
        return at

    def _scan(self) -> None:
        at, pattern, quote = 0, IN_TEXT, b""
        while mark := pattern.search(self._text, at):
            at, kind = mark.end(), mark.lastgroup
            if kind == "echo":
                at = self._echo(mark)
            elif kind == "php":
                at = self._php(mark)
            elif kind == "directive":
                at = self._directive(mark)
            elif kind == "tag":
                self._mark(mark.start(), TAG, mark["tag"])
                pattern = IN_TAG
            elif kind == "quote":
                quote = b"" if quote == mark[0] else quote or mark[0]
            elif kind == "end" and not quote:
                pattern = IN_TEXT
            elif not quote:
                at = self._attribute(mark)

    def _mark(self, start: int, kind: int, name: bytes, has_arguments: bool = False) -> None:
        self._put(start + 1, b"_")
        self.marks[start + 1] = Mark(kind, name.decode())
        self._pieces.append(_Piece(start, name.decode().lower() if kind == DIRECTIVE else "", has_arguments))

    def _echo(self, mark: re.Match[bytes]) -> int:
        """As an array, since `{{ $text, false }}` is two arguments of `e`."""
        closer = ECHO_ENDS[mark[0].removeprefix(b"@")]
        if (end := self._find(closer, mark.end())) < 0:
            return mark.end()
        if not mark[0].startswith(b"@"):
            self._pieces.append(_Piece(mark.start()))
            self._put(mark.start() + 1, b"[")
            self._put(mark.end(), self._text[mark.end() : end].rstrip().removesuffix(b";"))
            self._put(end, b"]")
        return end + len(closer)

    def _php(self, mark: re.Match[bytes]) -> int:
        closers = (token.start() for token in IN_CODE.finditer(self._text, mark.end()) if token[0] == b"?>")
        end = next(closers, len(self._text))
        self._statements(mark.start(), mark.end(), end)
        return end

    def _statements(self, opener: int, start: int, end: int) -> None:
        """A comment on the last line would swallow the pieces after it."""
        self._keep(start, end)
        last_line = self._text.rfind(b"\n", start, end)
        for token in IN_CODE.finditer(self._text, start, end):
            if token["comment"] and token.start() > last_line:
                self._put(token.start(), _blank(token))
        is_ended = self._code[start:end].rstrip().endswith((b":", b"{", b";"))
        self._pieces.append(_Piece(opener, ending=b" " if is_ended else b";"))

    def _attribute(self, mark: re.Match[bytes]) -> int:
        colon, quote = mark.start() + 1, mark.end() - 1
        if mark["short"]:
            self._mark(colon, ATTRIBUTE, mark["short"][1:])
            self._keep(colon + 1, mark.end())
            return mark.end()
        if (end := self._find(self._text[quote : mark.end()], mark.end())) < 0:
            return mark.end()
        self._mark(colon, ATTRIBUTE, mark["bound"])
        self._put(quote, b"(" + self._text[mark.end() : end] + b")")
        return end + 1

    def _directive(self, mark: re.Match[bytes]) -> int:
        name, start = mark["directive"].decode().lower(), mark.start()
        if name.startswith("@"):
            return mark.end()
        if name == "else" or name.startswith("end") or not (opening := OPENING.match(self._text, mark.end())):
            if name == "php" and (end := self._find(b"@endphp", mark.end())) >= 0:
                self._statements(start, mark.end(), end)
                return end + len(b"@endphp")
            self._pieces.append(_Piece(start, name))
            return mark.end()
        first = opening.end() - 1
        if name == "use" and (used := USE.match(self._text, first)):
            self._use(start, used)
            return used.end()
        end = self._end_of_arguments(first)
        if not end or (name not in BLOCKS and not self._are_arguments(first, end)):
            return mark.end()
        self._mark(start, DIRECTIVE, name.encode(), has_arguments=True)
        self._keep(first, end)
        return end

    def _use(self, start: int, used: re.Match[bytes]) -> None:
        self._pieces.append(_Piece(start))
        self._put(start + 1, b"use")
        self._keep(*used.span("name"))
        if used["alias"]:
            self.aliases[used["alias"].decode()] = used["name"].decode()

    def _end_of_arguments(self, start: int) -> int:
        """Zero if the bracket is never closed."""
        depth = 0
        for token in IN_CODE.finditer(self._text, start) if self._waste > 0 else ():
            depth += (token[0] == b"(") - (token[0] == b")")
            if not depth:
                return token.end()
        self._waste -= len(self._text) - start
        return 0

    def _are_arguments(self, start: int, end: int) -> bool:
        """A style sheet's `@media (...)` is none, and an application's own directive may take any text."""
        if not _parser().parse(b"_" + self._text[start:end] + b";").root_node.has_error:
            return True
        self._waste -= end - start
        return False

    def _join_blocks(self) -> None:
        """Only a block that is ended gets PHP's keywords, so that the code parses whatever other directives do."""
        names = {piece.directive for piece in self._pieces}
        blocks: list[list[int]] = []  # of each open one, the indexes of its opener and of its `@else` and the like
        for index, piece in enumerate(self._pieces):
            name, opener = piece.directive, self._pieces[blocks[-1][0]].directive if blocks else ""
            if name in BLOCKS and piece.has_arguments:
                self._spell(index, BLOCKS[name], b";")
                blocks.append([index])
            elif name == "empty" and not piece.has_arguments:
                continue
            elif name in CONDITIONS or (name and f"end{name}" in names and _may_be_condition(name)):
                blocks.append([index])
            elif name in ("else", "elseif") and blocks:
                blocks[-1].append(index)
            elif opener and (name == f"end{opener}" or _ends_any_condition(name, opener)):
                self._close(blocks.pop(), index)

    def _close(self, block: list[int], end: int) -> None:
        opener = self._pieces[block[0]].directive
        if opener not in BLOCKS:
            return
        keyword = BLOCKS[opener]
        self._spell(block[0], keyword, b":")
        for index in block[1:] if opener == "if" else ():
            piece = self._pieces[index]
            if piece.has_arguments or piece.directive == "else":
                self._spell(index, piece.directive, b":")
            if piece.directive == "else":
                break
        self._spell(end, f"end{keyword}", b";")

    def _spell(self, index: int, keyword: str, ending: bytes) -> None:
        piece = self._pieces[index]
        self._put(piece.start + 1, keyword.encode())
        self.marks.pop(piece.start + 1, None)
        self._pieces[index] = piece._replace(ending=ending)


def _may_be_condition(name: str) -> bool:
    """Of a directive that has an end. These also come in forms without one."""
    return name not in ("section", "slot", "push", "prepend", "php")


def _ends_any_condition(name: str, opener: str) -> bool:
    """All of them compile to `endif`."""
    is_condition = opener == "if" or opener not in BLOCKS
    return is_condition and (name == "endif" or (name.startswith("end") and name[3:] in CONDITIONS))
