"""What one file says about routes.

A router is made at one place, flows to others, and is mounted on further routers. A place is a variable, field,
parameter or result, named by the symbol that it belongs to, or else an expression. Statements name their places,
texts and handlers by position in three tables, which are all that the linker has to resolve.
"""

import msgspec
from msgspec import Struct

from graphkeep.core.ids import NO_SYMBOL, SymbolId
from graphkeep.core.model import REQUEST
from graphkeep.frameworks.routing.texts import Applied
from graphkeep.frameworks.routing.texts import Constant as Constant
from graphkeep.frameworks.routing.texts import Text as Text

TOP = 0  # the first entry of the places: the server itself, which needs no router

APP = 0  # serves at the root unless it is mounted
PART = 1  # is meant to be mounted; if nothing is seen to do so, its prefix is not known
INNER = 2  # serves only through a parent or a mount

PLAIN, ARGUMENT, RESULT = range(3)

# What follows a symbol's id in the name of a place.
RETURNED = "()"

# With a platform, the group of files whose methods may request what a subclass's members say.
BASE_CLIENTS = "base clients:"

# In a path, RESTART drops all that came before it, back to the last ANCHOR. In a name, it drops every prefix.
RESTART, ANCHOR = "\3", "\4"

# Before a route's name in a URL: its handler runs whatever the method, as in a test of a controller.
DIRECTLY = "\6"
# The framework of a link that a front end's own router follows, so that it leads to a page or nowhere.
NAVIGATION = "navigation"
# The framework of the routers that stand for clients.
CLIENT = "client"


def parameter_suffix(position_or_name: int | str) -> str:
    return f"({position_or_name})"


def slot(name: str, default: str = "") -> str:
    """A part of a prefix that each endpoint under it may fill in its own way."""
    return f"\1{name}\2{default}\1"


class Fact(Struct, array_like=True, frozen=True):
    pass


class Ref(Fact, frozen=True):
    """The id of whatever a node names, with a suffix. Without a node, the suffix is the place's whole name."""

    node: int
    suffix: str = ""
    inherits: bool = False  # also the same place of each ancestor


class Choice(Fact, frozen=True):
    """Something that may be the handler."""

    node: int
    must_be_callable: bool = False
    library_base: str = ""  # it counts only as a class with an ancestor in a library whose name matches this


class Handler(Fact, frozen=True):
    choices: tuple[Choice, ...]  # the first that names something of the project's wins
    otherwise: SymbolId = NO_SYMBOL  # with none, there is no route


class Router(Fact, frozen=True):
    framework: str
    place: int
    kind: int
    prefix: int
    parent: int | None = None  # the router that it was derived from; a mount overrules it
    is_assumed: bool = False  # only a declared type shows it, so it yields to any router that flows there


class Prefix(Fact, frozen=True):
    """One that is set after the router was made. Several join in the order of their ranks."""

    framework: str
    router: int
    text: int
    rank: int = 0
    exempt: tuple[int, ...] = ()  # paths that go without it
    is_of_names: bool = False  # it comes before the routes' names, as `desk:` or `admin.` does, and not their paths


class Flow(Fact, frozen=True):
    source: int
    target: int
    how: int = PLAIN
    call: str = ""  # tells one call of a function from another
    framework: str = ""  # if given, only its routers pass


class Mount(Fact, frozen=True):
    framework: str
    parent: int
    child: int
    prefix: int
    replaces_prefix: bool = False
    name_prefixes: tuple[int, ...] = ()  # each may stand for the child's own


class Endpoint(Fact, frozen=True):
    framework: str
    router: int
    methods: tuple[str, ...] | None  # with None, the path may start with one
    path: int
    handler: int
    line: int
    end_line: int
    is_page: bool = False  # it is navigated to, never fetched
    unless_router: int | None = None  # with a router at this place, it was a mount after all
    slots: tuple[tuple[str, str], ...] = ()
    names: tuple[int, ...] = ()


class Request(Fact, frozen=True):
    framework: str
    client: int  # a router, whose prefix is the base URL
    method: str  # empty if it is not known. A wrapper's may be a parameter.
    url: int
    source: SymbolId
    line: int
    carrier: str = REQUEST
    is_assumed: bool = False  # a name shows it to be a client, so it counts too if no router is at its place
    is_outgoing: bool = False  # a server's own code makes it, so an unknown host is most often someone else's
    through: Applied | None = None  # the call. If that is of a project's wrapper, what this sends counts instead.


class Statements(Struct, array_like=True):
    routers: list[Router] = []
    prefixes: list[Prefix] = []
    flows: list[Flow] = []
    mounts: list[Mount] = []
    endpoints: list[Endpoint] = []
    requests: list[Request] = []


class Marker(Fact, frozen=True):
    """A file that must exist for a place to count. If it is a manifest, the pattern must be found in it."""

    place: int
    alternatives: tuple[tuple[str, str], ...]


class RouteFacts(Struct, array_like=True):
    statements: Statements
    places: list[tuple[Ref, ...]]
    texts: list[Text]
    handlers: list[Handler]
    markers: list[Marker]
    constants: dict[str, Text]  # by qualified name


class LinkedRoutes(Struct, array_like=True):
    statements: Statements
    places: list[list[str]]
    texts: list[str]
    handlers: list[tuple[SymbolId, bool]]  # each id, and whether it was one of the choices


encode = msgspec.msgpack.Encoder().encode
decode_route_facts = msgspec.msgpack.Decoder(RouteFacts).decode
decode_linked_routes = msgspec.msgpack.Decoder(LinkedRoutes).decode
