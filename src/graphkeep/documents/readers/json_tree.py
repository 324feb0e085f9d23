"""JSON, also with comments, trailing commas and bare keys. The standard parser takes none, and tells no lines."""

import re

from graphkeep.documents.readers.keys import Node, parts_of
from graphkeep.documents.readers.parts import MAX_DEPTH, QUOTED, SLASH_COMMENTS, Page, Part

TOKEN = re.compile(
    rf"{SLASH_COMMENTS}|(?P<open>[{{\[])|(?P<close>[}}\]])"
    rf"""|(?P<scalar>{QUOTED}|[^\s"'{{}}\[\],:/]++)(?P<key>\s*+:)?"""
)


def read(page: Page) -> list[Part]:
    top = Node(None, 1, 1)
    stack, line = [top], 1
    keyed: Node | None = None  # a key that waits for its value
    for token in TOKEN.finditer(page.text):
        form = token.lastgroup
        if form is None:
            continue
        line = page.line_at(token.start())
        if form == "close":
            keyed = None
            if len(stack) > 1:
                stack.pop().end_line = line
            continue
        if keyed is None or form == "key":
            node = Node(_unquoted(token["scalar"]) if form == "key" else None, line, line)
            stack[-1].children.append(node)
        else:
            node = keyed
        keyed = node if form == "key" else None
        if form == "scalar":
            node.scalar, node.end_line = _unquoted(token[0]), line
        elif form == "open":
            stack.append(node)
        if len(stack) > MAX_DEPTH:
            break
    for node in stack:
        node.end_line = line
    return parts_of(page, top.children)


def _unquoted(scalar: str) -> str:
    return scalar[1:].removesuffix(scalar[0]) if scalar[0] in "\"'" else scalar
