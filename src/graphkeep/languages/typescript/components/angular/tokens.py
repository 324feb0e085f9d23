"""Find in Angular's expressions what TypeScript's grammar does not know: pipes, and the clauses of `*ngFor`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from graphkeep.languages.fragments import Span

TOKEN = re.compile(
    rb"""'(?>\\.|[^'\\])*+'?|"(?>\\.|[^"\\])*+"?|`(?>\\.|[^`\\])*+`?|[\w$\x80-\xff]+|\|\|=?|\?\?|\?\.|[=!]=+|[<>]=|\S""",
    re.DOTALL,
)
SUBSTITUTION = re.compile(rb"\$\{([^{}]*)\}")
WORD = re.compile(rb"[A-Za-z_$\x80-\xff]")
OPERAND_END = re.compile(rb"""[\w$\x80-\xff)\]}'"`]""")
OPERATOR_WORDS = frozenset({b"in", b"instanceof", b"typeof", b"void"})
OPENING, CLOSING, SEPARATORS = frozenset({b"(", b"[", b"{"}), frozenset({b")", b"]", b"}"}), frozenset({b",", b";"})


class Token(NamedTuple):
    text: bytes
    start: int
    depth: int  # of the brackets around it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_word(self) -> bool:
        return WORD.match(self.text) is not None and self.text not in OPERATOR_WORDS


class Pipe(NamedTuple):
    """All of `input | name: argument`. Its input may be another."""

    input: Span
    bar: int
    name: Token
    arguments: list[Span]
    end: int


def tokens_in(source: bytes, span: Span) -> Iterator[Token]:
    depth = 0
    for match in TOKEN.finditer(source, *span):
        depth -= match[0] in CLOSING
        yield Token(match[0], match.start(), depth)
        depth += match[0] in OPENING


@dataclass
class _Operand:
    """What stands between two commas or brackets."""

    start: int
    open_conditions: int = 0  # the `?` that wait for their `:`
    pipe: list[Token] = field(default_factory=list)  # the bar, the name, and the colon before each argument

    def finished(self, end: int) -> list[Pipe]:
        if len(self.pipe) < 2:
            return []
        bar, name, *colons = self.pipe
        ends = [*(colon.start for colon in colons[1:]), end]
        arguments = [Span(colon.end, until) for colon, until in zip(colons, ends, strict=False)]
        return [Pipe(Span(self.start, bar.start), bar.start, name, arguments, end)]


def pipes_in(source: bytes, span: Span) -> list[Pipe]:
    """Each comes after those in its input and its arguments."""
    if source.find(b"|", *span) < 0:
        return []
    pipes, operands = [], [_Operand(span.start)]
    for token in tokens_in(source, span):
        operand, text = operands[-1], token.text
        if text in OPENING:
            operands.append(_Operand(token.end))
        elif text in CLOSING and len(operands) > 1:
            pipes += operands.pop().finished(token.start)
        elif text.startswith(b"`"):
            pipes += _pipes_in_string(source, token)
        elif text == b"|":
            pipes += operand.finished(token.start)
            operand.pipe = [token]
        elif text == b"?" or (text == b":" and operand.open_conditions):
            operand.open_conditions += 1 if text == b"?" else -1
        elif (text == b":" and operand.pipe) or (token.is_word and len(operand.pipe) == 1):
            operand.pipe.append(token)
        elif text in SEPARATORS or text == b":":
            pipes += operand.finished(token.start)
            operands[-1] = _Operand(token.end)
    return pipes + operands[0].finished(span.end)


def _pipes_in_string(source: bytes, string: Token) -> list[Pipe]:
    holes = SUBSTITUTION.finditer(source, string.start, string.end)
    return [pipe for hole in holes for pipe in pipes_in(source, Span(*hole.span(1)))]


def _expression_end(tokens: list[Token], at: int) -> int:
    """The index of the token after an expression. In `items as list` or `a else b`, nothing but a word shows it."""
    for index in range(at, len(tokens)):
        token = tokens[index]
        if token.depth:
            continue
        if token.text in SEPARATORS or (index > at and token.is_word and _ends_operand(tokens, index - 1, at)):
            return index
    return len(tokens)


def _ends_operand(tokens: list[Token], index: int, first: int) -> bool:
    while tokens[index].text == b"!" and index > first:
        index -= 1
    return OPERAND_END.match(tokens[index].text) is not None and tokens[index].text not in OPERATOR_WORDS


class Clause(NamedTuple):
    """`key expression as alias`, or `let alias = key`. Each part may be missing."""

    key: Token | None
    expression: Span | None
    alias: str


def clauses_in(source: bytes, span: Span, *, starts_with_key: bool = False) -> Iterator[Clause]:
    """The value of an attribute such as `*ngFor`, or the parameters of a block."""
    tokens, at = list(tokens_in(source, span)), 0

    def text(index: int) -> bytes:
        return tokens[index].text if index < len(tokens) else b""

    is_declaring = False
    while at < len(tokens):
        if text(at) in SEPARATORS:
            at += 1
        elif text(at) == b"let" or (is_declaring and text(at + 1) == b"="):
            at += text(at) == b"let"
            is_declaring, has_key = True, text(at + 1) == b"=" and at + 2 < len(tokens)
            yield Clause(tokens[at + 2] if has_key else None, None, text(at).decode())
            at += 3 if has_key else 1
        else:
            key = tokens[at] if (at or starts_with_key) and text(at) != b"as" else None
            at += (2 if text(at + 1) == b":" else 1) if key else 0
            end = at if text(at) == b"as" else _expression_end(tokens, at)
            expression = Span(tokens[at].start, tokens[end - 1].end) if end > at else None
            has_alias = text(end) == b"as"
            yield Clause(key, expression, text(end + 1).decode() if has_alias else "")
            at = end + 2 if has_alias else end
