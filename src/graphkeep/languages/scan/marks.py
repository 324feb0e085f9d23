"""The `graphkeep:entry` and `graphkeep:ignore` comments of a file, and what each stands before."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import ENTRY, IGNORE, Import, Mark

MARK = r"(?m)(?:#|//|/\*+|--|^\s*\*)\s*graphkeep:\s?(entry|ignore)\b[ \t:]*([\w-]+(?:, ?[\w-]+)*)?(.*)"


def marks_in(file: Parsed) -> list[Mark]:
    return [mark for comment in file.comments_with(b"graphkeep:") for mark in _marks(file, comment)]


def _marks(file: Parsed, comment: Node) -> Iterator[Mark]:
    text = file.text(comment)
    for match in re.finditer(MARK, text):
        line = comment.start_point[0] + 1 + text.count("\n", 0, match.start(1))
        kind, rules, rest = match[1], match[2] or "", match[3].strip().removesuffix("*/")
        if kind == ENTRY:
            symbol = "" if _opens_file(file, comment) else _next_thing(file, line, [])[0]
            yield Mark(ENTRY, "", f"{rules} {rest}".strip(" -:"), line, symbol)
        else:
            marked = _next_thing(file, line, file.mentions.imports)
            yield from (Mark(IGNORE, rule, rest.strip(" -:"), line, *marked) for rule in re.split(", ?", rules))


def _opens_file(file: Parsed, comment: Node) -> bool:
    """It comes before every symbol, and does not touch the first."""
    return all(symbol.first_line > comment.end_point[0] + 1 for symbol in file.symbols)


def _next_thing(file: Parsed, line: int, imports: list[Import]) -> tuple[str, int, str]:
    """A symbol's name, or an import's line and specifier. With neither after it, a mark is about the body around it."""
    around = [symbol for symbol in file.symbols if symbol.line < line <= symbol.end_line]
    inner = max(around, key=lambda symbol: symbol.line, default=None)
    ahead = range(line, (inner.end_line if inner else file.root.end_point[0] + 1) + 1)
    symbol = min(((s.line, s.qualified_name) for s in file.symbols if s.line in ahead), default=None)
    item = min((item for item in imports if item.line in ahead), key=lambda item: item.line, default=None)
    if item and (symbol is None or item.line <= symbol[0]):
        return "", item.line, item.specifier
    if symbol:
        return symbol[1], 0, ""
    return inner.qualified_name if inner else "", 0, ""
