"""Find the places where files spell a name, and have a worker trace them."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct

from graphkeep.index.altered import written
from graphkeep.index.pool import index_files
from graphkeep.languages.mention import Mention

# The worker finds the names in this file, beside the tree.
NAMES_FILE = "names"


class Extent(Struct):
    """Where a declaration stands, in bytes of the text as it is indexed."""

    qualified_name: str
    line: int
    first: int  # takes in its decorators and its comment
    start: int
    end: int


class Traced(Struct):
    mentions: list[Mention] = []
    extents: list[Extent] = []
    literal_lines: list[int] = []  # those that begin inside a string, so that their indentation is data
    comments: dict[int, int] = {}  # where each starts and ends, in bytes
    error_lines: list[int] = []
    facts: bytes = b""  # encoded
    failure: str = ""


class Occurrence(NamedTuple):
    name: str
    line: int
    column: int
    start: int  # in characters of the text


def occurrences(text: str, names: Collection[str], *, any_case: bool = False) -> list[Occurrence]:
    """The names as whole words, in a text whose lines end in a newline alone."""
    if not names:
        return []
    words = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found, line, seen = [], 1, 0
    for match in re.finditer(rf"(?<!\w)(?:{words})(?!\w)", text, re.IGNORECASE if any_case else 0):
        start = match.start()
        line, seen = line + text.count("\n", seen, start), start
        column = len(text[text.rfind("\n", 0, start) + 1 : start].encode())
        found.append(Occurrence(match[0], line, column, start))
    return found


def trace(contents: Mapping[str, bytes], names: Collection[str]) -> dict[str, Traced]:
    with written(contents) as root:
        (root.parent / NAMES_FILE).write_text("\n".join(names), "utf-8")
        return {
            record.path: msgspec.msgpack.decode(record.facts, type=Traced)
            if record.facts
            else Traced(failure=record.skipped)
            for record in index_files(root, sorted(contents), "graphkeep.edit.worker")
        }
