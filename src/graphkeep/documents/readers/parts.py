"""What a reader is given, and what it gives back."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, repeat
from operator import add
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind

# Nothing that is nested deeper is read.
MAX_DEPTH = 40
# A longer list holds data, and its items are no parts.
MAX_LIST_ITEMS = 200

# These match what is left open too, which keeps a search linear.
DOUBLE_QUOTED = r'"(?>[^"\\\n]|\\.)*+"?'
SINGLE_QUOTED = r"'(?>[^'\\\n]|\\.)*+'?"
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
QUOTED = f"{DOUBLE_QUOTED}|{SINGLE_QUOTED}"
SLASH_COMMENTS = f"//.*|{BLOCK_COMMENT}"


class Part(NamedTuple):
    steps: tuple[str, ...]  # the names of its owners, and its own
    kind: SymbolKind
    line: int
    end_line: int
    first_line: int = 0  # where more than a comment leads up to it


class Page:
    """A document's masked text, without the spaces at the ends of its lines."""

    def __init__(self, path: str, text_format: Format, lines: list[str]) -> None:
        self.path, self.format, self.lines = path, text_format, list(map(str.rstrip, lines))
        self.text = "\n".join(self.lines)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def part(self, steps: tuple[str, ...], kind: SymbolKind, start: int, end: int) -> Part:
        """The one between two offsets."""
        return Part(steps, kind, self.line_at(start), self.line_at(max(start, end - 1)))

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(add, map(len, self.lines), repeat(1)))]


def blank(text: str) -> str:
    """Spaces in its place, so that lines and offsets stay."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def without_comments(text: str, comments: str, strings: str) -> str:
    """What looks like a comment in a string stays."""
    pattern = f"({comments})|{strings}" if strings else f"({comments})"
    return re.sub(pattern, lambda found: blank(found[0]) if found[1] else found[0], text)
