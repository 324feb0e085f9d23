"""What the editors of JSON, YAML and TOML share."""

from collections.abc import Callable
from typing import Any, NamedTuple

Place = tuple[str | int, ...]
Span = tuple[int, int]


class Unusable(Exception):
    """A text that cannot be edited. Whoever knows the file's name makes a message of it."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Syntax(NamedTuple):
    """Nested objects and lists. `remove` undoes `add`, but for how an empty container was spelt."""

    parse: Callable[[str], Any]
    span: Callable[[str, Place], Span]
    add: Callable[[str, Place, str | None, object], str]  # under a key, or with None to a list
    remove: Callable[[str, Place], str]
    has_comments: Callable[[str], bool]
    empty_document: str


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def newline_of(text: str) -> str:
    """After a lone carriage return, a plain newline would read as one line ending with it."""
    return "\r\n" if "\r\n" in text or text.endswith("\r") else "\n"
