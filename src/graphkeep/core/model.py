"""The plain data that the layers hand each other. Imports nothing of ours."""

from collections.abc import Callable
from typing import NamedTuple

EXACT = "exact"  # scopes and imports prove it
INFERRED = "inferred"  # declared or inferred types give it
GUESS = "guess"  # only the name matches

# From a file to a symbol that it imports by name. It tells what a removal breaks, and is no part of the public graph.
BINDS = "binds"

# When an agent hears of a finding that it has added: after the edit, at its stop, or at one stop only.
ON_EDIT, ON_STOP, ONCE = "edit", "stop", "once"
# The column of an edge from an HTTP request to its handler, whose name stands nowhere in the caller.
NO_COLUMN = -1

# The receiver of an unresolved site that passes a member on as a value. No type has this id.
PASSED = "<passed>"
# The receiver of an edge that a language server gave. It named the target, and not the type that it was called on.
SERVED = "<served>"

# Stands between a name and a number in the id of a namesake from another scope.
NAMESAKE_MARK = "~"

# What a summary or a note may be about, besides a symbol or a file.
FOLDER, SUBSYSTEM = "folder", "subsystem"
SUBSYSTEM_PREFIX = "subsystem:"

CALLABLE_KINDS = frozenset({"function", "method", "constructor"})
CLASS_KINDS = frozenset({"class", "struct"})
TYPE_KINDS = CLASS_KINDS | {"interface", "type", "enum", "module"}


def symbol_id(path: str, qualified_name: str) -> str:
    """The file itself has the empty name."""
    return f"{path}::{qualified_name}" if qualified_name else path


def plain_name(qualified_name: str) -> str:
    """The last name as the source spells it."""
    name = qualified_name.rpartition(".")[2]
    if NAMESAKE_MARK not in name:
        return name
    head, _, number = name.rpartition(NAMESAKE_MARK)
    return head if head and number.isdecimal() else name


class Symbol(NamedTuple):
    """One declaration. A name declared twice in one place gives two of them with one id."""

    path: str
    qualified_name: str
    name: str
    kind: str
    line: int
    end_line: int
    first_line: int  # takes in the decorators and the comment above
    signature: str
    doc: str
    local: bool  # declared inside a function
    in_test: bool = False  # part of the tests that a file has beside its other code

    @property
    def id(self) -> str:
        return symbol_id(self.path, self.qualified_name)


class Edge(NamedTuple):
    kind: str
    source: str
    target: str
    path: str
    line: int
    column: int
    confidence: str
    receiver: str = ""  # for a call of an inherited method, the type that it was called on


class Unresolved(NamedTuple):
    """A call whose target is not known to be inside or outside the project."""

    source: str
    name: str
    on_receiver: bool
    path: str
    line: int
    column: int
    # A type with a library base: the target is that base's member, or one of an heir. Or else PASSED, or the
    # callable that a wrapper was given.
    receiver: str = ""


class Settled(NamedTuple):
    """An unresolved site with a language server's answer."""

    site: Unresolved
    target: str  # empty for one outside the repository


class Links(NamedTuple):
    """One file's edges and unresolved calls: each a source, a line, a column, and what many sites have in common."""

    path: str
    edges: list[tuple[str, int, int, tuple[str, str, str, str]]]  # kind, target, confidence, receiver
    unresolved: list[tuple[str, int, int, tuple[str, bool, str]]]  # name, on_receiver, receiver
    routes: bytes = b""  # its part in the routes, encoded


class Caller(NamedTuple):
    id: str
    path: str
    line: int


class Route(NamedTuple):
    pattern: str  # in the spelling of `urls`
    method: str
    handler: str
    framework: str
    file: str  # where it is declared
    line: int
    inline_end: int  # the declaration's last line if the handler is only the code around it, else 0
    is_page: bool  # it is navigated to, never fetched
    callers: tuple[Caller, ...] = ()  # the requests in the code that reach it


class Change(NamedTuple):
    """What one refresh did to one symbol."""

    symbol: str
    path: str
    how: str  # "body", "signature" or "removed"
    former_users: tuple[str, ...] = ()  # their edges may be gone by now
    served_users: tuple[str, ...] = ()  # by a language server's word, which lapses with any change


class Finding(NamedTuple):
    rule: str
    severity: str
    path: str
    line: int
    subject: str
    related: tuple[str, ...]
    message: str  # why it is debt
    advice: str  # what to do

    @property
    def files(self) -> list[str]:
        """Its own, and those of what is related to it."""
        return [name.partition("::")[0] for name in (self.path, *self.related)]


class Edited(NamedTuple):
    """A symbol against an earlier commit."""

    symbol: Symbol
    how: str  # "added", "body", "signature", "removed" or "unknown"; empty for one that is only asked about


class Match(NamedTuple):
    symbol: Symbol
    score: float


# How long work reports on itself: the step's name, how many files it has done, and of how many.
Progress = Callable[[str, int, int], None]


def quiet(step: str, done: int, total: int) -> None:
    pass


def folders_of(path: str) -> list[str]:
    """From the root down, each with its final slash."""
    return ["", *(path[: end + 1] for end, mark in enumerate(path) if mark == "/")]
