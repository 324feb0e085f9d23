"""The plain data that the layers hand each other."""

from collections.abc import Callable
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, path_of, symbol_id
from graphkeep.core.kinds import ChangeKind, Confidence, EdgeKind, SymbolKind

# When an agent hears of a finding that it has added: after the edit, at its stop, or at one stop only.
ON_EDIT, ON_STOP, ONCE = "edit", "stop", "once"
# The column of an edge that a framework carries. Its target's name need stand nowhere in the caller.
NO_COLUMN = -1
# The carriers of an edge to a route's handler. A link, a form or a redirect runs it only if somebody goes there.
REQUEST, LINK = "HTTP request", "link"

# The receiver of an unresolved site that passes a member on as a value. No type has this id.
PASSED = "<passed>"
# The receiver of an unresolved site that reads a member, and that of a site or an edge that sets one.
READ, WRITTEN = "<read>", "<written>"
# The receiver of an edge that a language server gave. It named the target, and not the type that it was called on.
SERVED = "<served>"

# What a summary or a note may be about, besides a symbol or a file.
FOLDER, SUBSYSTEM = "folder", "subsystem"
SUBSYSTEM_PREFIX = "subsystem:"


class Symbol(NamedTuple):
    """One declaration. A name declared twice in one place gives two of them with one id."""

    path: str
    qualified_name: str
    name: str
    kind: SymbolKind
    line: int
    end_line: int
    first_line: int  # takes in the decorators and the comment above
    signature: str
    doc: str
    local: bool  # declared inside a function
    in_test: bool = False  # part of the tests that a file has beside its other code

    @property
    def id(self) -> SymbolId:
        return symbol_id(self.path, self.qualified_name)


class Edge(NamedTuple):
    kind: EdgeKind
    source: SymbolId
    target: SymbolId
    path: str
    line: int
    column: int
    confidence: Confidence
    receiver: str = ""  # for a call of an inherited method, the type that it was called on. Or WRITTEN.
    carrier: str = ""  # what takes the call there, such as "Django signal"


class Unresolved(NamedTuple):
    """A call, or a use of a member, whose target is not known to be inside or outside the project."""

    source: SymbolId
    name: str
    on_receiver: bool
    path: str
    line: int
    column: int
    # A type with a library base: the target is that base's member, or one of an heir. Or else PASSED, READ,
    # WRITTEN, or the callable that a wrapper was given.
    receiver: str = ""


class Settled(NamedTuple):
    """An unresolved site with a language server's answer."""

    site: Unresolved
    target: SymbolId  # empty for one outside the repository


# The kind, target, confidence and receiver of an edge.
EdgeEnd = tuple[EdgeKind, SymbolId, Confidence, str]
# The `name`, `on_receiver` and `receiver` of an unresolved site.
OpenEnd = tuple[str, bool, str]
# The source, line and column of each of some sites. It is a set that keeps its order.
Places = dict[tuple[SymbolId, int, int], None]


class Links(NamedTuple):
    """One file's edges and unresolved calls: where each leads, and the places that lead there."""

    path: str
    edges: dict[EdgeEnd, Places]
    unresolved: dict[OpenEnd, Places]
    carried: dict[tuple[EdgeEnd, str], Places]  # each end with its carrier. No import follows from these.
    routes: bytes = b""  # its part in the routes, encoded
    usage: bytes = b""  # what it brings in and uses, encoded


class Caller(NamedTuple):
    id: SymbolId
    path: str
    line: int
    carrier: str = REQUEST

    @property
    def kind(self) -> EdgeKind:
        """A function that builds a URL does not run its handler. A template calls whatever it names."""
        return EdgeKind.REFERENCES if self.carrier == LINK and self.id != self.path else EdgeKind.CALLS


class Route(NamedTuple):
    pattern: str  # in the spelling of `urls`
    method: str
    handler: SymbolId
    framework: str
    file: str  # where it is declared
    line: int
    inline_end: int  # the declaration's last line if the handler is only the code around it, else 0
    is_page: bool  # it is navigated to, never fetched
    callers: tuple[Caller, ...] = ()  # the requests in the code that reach it
    names: tuple[str, ...] = ()  # by which code and templates ask for its URL
    possible_callers: tuple[Caller, ...] = ()  # those that may mean another route. Queries read only their edges.


class Change(NamedTuple):
    """What one refresh did to one symbol."""

    symbol: SymbolId
    path: str
    how: ChangeKind
    former_users: tuple[SymbolId, ...] = ()  # their edges may be gone by now
    served_users: tuple[SymbolId, ...] = ()  # by a language server's word, which lapses with any change


class Finding(NamedTuple):
    rule: str
    severity: str
    path: str
    line: int
    subject: SymbolId
    related: tuple[SymbolId, ...]
    message: str  # why it is debt
    advice: str  # what to do
    # For each name or signature that those two quote from other files, the files that have it.
    quoted_from: tuple[tuple[str, ...], ...] = ()

    @property
    def files(self) -> list[str]:
        """Its own, and those of what is related to it."""
        return [self.path, *map(path_of, self.related)]


class Edited(NamedTuple):
    """A symbol against an earlier commit."""

    symbol: Symbol
    how: ChangeKind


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
