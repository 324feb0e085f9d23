"""Read which fields a GraphQL text selects and declares. It may be broken, or have holes where code fills it in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

ROOTS = {"query": "Query", "mutation": "Mutation", "subscription": "Subscription"}
KEYWORDS = frozenset({*ROOTS, "fragment", "type", "interface", "input", "enum", "schema"})
MAX_DEPTH = 16

TOKEN = re.compile(
    r'''[$#]\{[^{}]*+\}|\#.*|"""(?s:.*?)(?:"""|\Z)|"(?>[^"\\\n]|\\.)*+"?|\$\w++'''
    r"|(?P<kept>@?\w++(?:\s*+:)?|\.\.\.|[{}()])"
)


class Token(NamedTuple):
    text: str
    line: int


class Selected(NamedTuple):
    type: str
    path: tuple[str, ...]  # the fields that lead from the type to this one, which is the last
    line: int


class Declared(NamedTuple):
    type: str
    field: str
    result: str


class Block(NamedTuple):
    """An operation, a fragment or a type."""

    keyword: str
    name: str
    selected: list[Selected]
    spreads: list[Token]
    declared: list[Declared]


def read_blocks(text: str, first_line: int = 1) -> Iterator[Block]:
    tokens = _tokens(text, first_line)
    head: list[str] = []
    for token in tokens:
        # A keyword may also be the name that follows one.
        if token.text in KEYWORDS and not (len(head) == 1 and head[0] in KEYWORDS):
            head = [token.text]
        elif token.text != "{":
            head.append(token.text)
        else:
            yield _block([word for word in head if word[0] != "@"] or ["query"], _body(tokens))
            head = []


def _tokens(text: str, line: int) -> Iterator[Token]:
    """Without arguments. A name keeps the colon after it."""
    position = depth = 0
    for found in TOKEN.finditer(text):
        kept = found["kept"]
        if kept in ("(", ")"):
            depth = depth + 1 if kept == "(" else max(depth - 1, 0)
        elif kept and not depth:
            line += text.count("\n", position, found.start())
            position = found.start()
            yield Token("".join(kept.split()), line)


def _body(tokens: Iterator[Token]) -> list[Token]:
    body, depth = [], 1
    for token in tokens:
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if not depth:
            break
        body.append(token)
    return body


def _block(head: list[str], body: list[Token]) -> Block:
    block = Block(head[0], head[1] if len(head) > 1 else "", [], [], [])
    if block.keyword in ROOTS or block.keyword == "fragment":
        _select(block, ROOTS.get(block.keyword, head[-1]), body)
    elif block.keyword in ("type", "interface"):
        # Each field is followed by the one name in its type.
        names = [token.text.removesuffix(":") for token in body if token.text[0] != "@"]
        block.declared.extend(Declared(block.name, *pair) for pair in zip(names[::2], names[1::2], strict=False))
    return block


def _select(block: Block, root: str, body: list[Token]) -> None:
    around = [Selected(root, (), 0)]
    latest, before = around[0], ["", ""]
    for token in body:
        text = token.text
        if text == "{":
            around.append(latest)
        elif text == "}":
            around.pop()
        elif text == "...":
            latest = around[-1]
        elif text == "@client" and block.selected and block.selected[-1] is latest:
            # Apollo answers this field from its cache.
            block.selected.pop()
            latest = Selected("", (), token.line)
        elif before == ["...", "on"]:
            latest = Selected(text, (), token.line)
        elif before[1] == "..." and text.isidentifier():
            if text != "on":
                block.spreads.append(token)
        elif text.isidentifier() and len(around) <= MAX_DEPTH:
            latest = Selected(around[-1].type, (*around[-1].path, text), token.line)
            block.selected.append(latest)
        before = [before[1], text]
