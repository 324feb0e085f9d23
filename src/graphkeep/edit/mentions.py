"""Each place where a file spells a name, with what its language made of the name there."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct

from graphkeep.index.altered import written
from graphkeep.index.pool import index_files

# The worker finds the names in this file, beside the tree.
NAMES_FILE = "names"
CODE, STRING, COMMENT = "code", "string", "comment"
NO_SCOPE = -1


class Mention(Struct):
    name: str
    line: int
    column: int  # in bytes of UTF-8, as in an edge
    place: str = CODE
    nodes: list[int] = []  # what it names, in the file's facts
    declares: str = ""  # a qualified name
    announces: str = ""  # the name of a prototype, after that of its type
    scope: int = NO_SCOPE  # the one that binds it: namesakes with one scope are one variable
    binds: bool = False
    is_local: bool = False  # a variable that is no symbol, whatever it holds
    member_of: str = ""  # the key of the definition that it gives a member
    is_path: bool = False  # a part of where an import leads, or another word that names no symbol
    is_label: bool = False  # of an argument or a field
    is_doc_type: bool = False
    in_markup: bool = False  # of a component, outside its scripts
    syntax: str = ""  # as in `pair.key identifier`: the type of its node's parent, the field, and its node's type

    @property
    def is_unread(self) -> bool:
        return not (self.nodes or self.declares or self.binds or self.member_of or self.scope != NO_SCOPE)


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
