"""What one file says about itself, in a form that every language fills and `link` evaluates.

Expressions and annotations are nodes in one flat table and name each other by position. Lexical scopes are
already applied: a use of a name points at the bindings that reach it, and only a name that the file does not
bind is left as `Free`. No node holds a line, so moving code changes no answer that another file relies on.
"""

import msgspec
from msgspec import Struct

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages.names import Family

# The first nodes of every table.
UNKNOWN = 0  # could be anything
NOTHING = 1  # None, null, nil: adds nothing to a union
PRIMITIVE = 2  # a number, string or other value of the language itself

# Members through which operators and statements reach a type. No source language can spell them.
CALL = "<call>"
CONSTRUCT = "<construct>"
ELEMENT = "<element>"  # what iterating gives
KEY = "<key>"  # the first of the two values that iterating gives, where a language has both
ITEM = "<item>"  # what a subscript gives
AWAITED = "<awaited>"
ENTERED = "<entered>"  # what `with` binds
FIELDS = "<fields>"  # the tuple that unpacking sees
DESCRIBED = "<described>"  # what reading a class's attribute gives, if it holds a descriptor
ANY_MEMBER = "<any>"  # stands in for every member that is not declared
COMPANION = "<companion>"  # the object that has the members which are reached through a type's name
POINTEE = "<pointee>"  # what a smart pointer or an iterator stands for
KEYED = "<keyed>"  # marks a type whose fields are reached by subscript
OPEN = "<open>"  # marks a type to which other files may add members
GETTER, SETTER = "<getter>", "<setter>"  # of a property that is made from functions
ON_MISSING, ON_WRITE = "<on missing>", "<on write>"  # the methods that run when a member is not found, or is set
RESERVED_MEMBERS = frozenset(
    {
        ON_MISSING,
        ON_WRITE,
        KEYED,
        OPEN,
        GETTER,
        SETTER,
        POINTEE,
        COMPANION,
        CALL,
        CONSTRUCT,
        ELEMENT,
        KEY,
        ITEM,
        AWAITED,
        ENTERED,
        FIELDS,
        DESCRIBED,
        ANY_MEMBER,
    }
)

SELF = "<self>"  # the type variable for the receiver of a member

WHOLE_MODULE = "<module>"  # the export that replaces the module itself, as `module.exports = f` does

# Follows the qualified name in the key of a definition that is not the first of that name, or has none.
KEY_SEPARATOR = "\t"

# What a site does with its node. Most become the edge of that name.
CALLS, CALLS_VARIABLE, REFERENCES, EXTENDS, IMPLEMENTS, IMPORTS, BINDS = range(7)
PASSES = 10  # refers to a member in an argument, from where it may get called
WRAPS = 11  # refers to what a wrapper is given, whose result is called at once
CALLS_BASE = 12  # calls the constructor of a base class, or else the class, if it declares none
WRITES = 13  # refers to a member in order to set it
INHERITS = 20  # implements an interface, extends anything else
USES = 21  # calls a method that needs no arguments, refers to anything else
# A framework calls what the node names, or hands it over. The site's name is the carrier.
CARRIES, INJECTS = 30, 31
MAY_CARRY = 29  # it calls one of those that the node names
OPERATES = 32  # syntax runs a method of the node's value: the first that it has of those in the site's name

# What tells a `Subject` from others: the definition that it names, its type, or its type if that is the project's.
BY_NAME, BY_TYPE, BY_OBJECT = range(3)

# What a `Label` is: a key of a literal, a keyword in a call of a class, or a key of a `KEYED` type.
AS_KEY, AS_ARGUMENT, AS_TYPED_KEY = range(3)

# What a `Lookup` may find. A language that keeps these apart asks for one of them.
TYPES, VALUES, FUNCTIONS = 1, 2, 4
ANYTHING = TYPES | VALUES | FUNCTIONS
GETTERS = 8  # methods of another language that this one reads as properties

# Stand before a published name, or a member's.
EXTENSION = "."
PART = "+"
OPENED_FOR_PROJECT = "<opened>"  # the published name of definitions whose bases are such places
PROTOTYPES = "<prototypes>"  # the namespace in which a header publishes the functions that it only declares

# The labels of arguments. A parameter's label may have one of the marks after it.
UNLABELLED = "_"
TRAILING = "{"  # a closure after the parentheses, which leaves its label out
OPTIONAL_MARK, VARIADIC_MARK = "?", "*"

BY_KEYWORD = -1  # the position of a parameter that only a keyword reaches
ADDED, ASSIGNED = "<added>", "<assigned>"  # the keywords by which a `Passing` gives a field an item, or its value
ANY_TEXT = "*"
NAMELESS = ""  # what calls of variables and of other calls' results are filed under

# Where an `Item` is looked for. Each also stands before the name of a scope's member.
IN_TYPES, IN_VALUES, IN_MACROS, AS_METHOD, AS_FIELD = "::", "=", "!", "()", ""
PARENT, ROOT, OUTSIDE = "^", "/", "@"  # the module above, the top one, another package
RENAMED = "?"  # a type that is imported under another name, by its own
GLOB = "*"  # the member for the scopes whose items are all imported
PRIVATE, UNBUILT = "-", "~"  # stand before those marks; the default build leaves the second kind out
FILE_SCOPE = KEY_SEPARATOR
ANY_TYPE, TUPLE_NAME = "*", "()"  # what implementations for types without a name are published under


class Node(Struct, array_like=True, frozen=True, gc=False):
    pass


class Constant(Node, tag=0, frozen=True):
    """One of the three fixed nodes."""


class Free(Node, tag=1, frozen=True):
    name: str


class Defined(Node, tag=2, frozen=True):
    key: str


class Imported(Node, tag=3, frozen=True):
    specifier: str
    name: str = ""  # empty for the module itself


class Either(Node, tag=4, frozen=True):
    """Any of several nodes. The only node that may point forward, so every cycle passes through one."""

    options: tuple[int, ...]


class Member(Node, tag=5, frozen=True):
    owner: int
    name: str


class Call(Node, tag=6, frozen=True):
    callee: int
    arguments: tuple[int, ...] = ()
    type_arguments: tuple[int, ...] = ()
    constructs: bool = False


class InstanceOf(Node, tag=7, frozen=True):
    named: int
    arguments: tuple[int, ...] = ()
    may_be_interface: bool = False  # if it is a library's type, a value of the project may stand behind it


class ClassOf(Node, tag=8, frozen=True):
    instance: int


class Receiver(Node, tag=9, frozen=True):
    """`self` or `this` in a member of the definition."""

    key: str


class Super(Node, tag=10, frozen=True):
    key: str


class TypeParameter(Node, tag=11, frozen=True):
    name: str
    bound: int = UNKNOWN


class Signature(Node, tag=12, frozen=True):
    parameters: tuple[int, ...]
    returns: int
    variadic: bool = False  # the last parameter's type stands for all further arguments
    receiver: int = NOTHING  # what `this` is in a lambda of this type


class TupleOf(Node, tag=13, frozen=True):
    items: tuple[int, ...]


class Position(Node, tag=14, frozen=True):
    """One item of a tuple, or else any element."""

    owner: int
    index: int


class ParameterOf(Node, tag=15, frozen=True):
    """The type that a function expects at a position. Twice over, it types a callback's parameter."""

    function: int
    index: int  # from the end if negative
    label: str = ""  # the parameter's name, which then counts instead
    labels: tuple[str, ...] | None = None  # of the call's arguments, which `index` then counts
    type_arguments: tuple[int, ...] = ()


class Fallback(Node, tag=16, frozen=True):
    """The first node where it says something about the project's own types, else the second."""

    first: int
    second: int


class Without(Node, tag=18, frozen=True):
    """A value that has failed a test for a type."""

    value: int
    tested: int


class Lookup(Node, tag=30, frozen=True):
    """A name that is searched for in places, with the overload that fits its arguments."""

    name: str
    places: int  # a TupleOf, innermost first
    wants: int
    owner: int | None = None  # what stands before the dot
    arguments: tuple[int, ...] | None = None  # None unless it is called
    type_arguments: int = 0  # how many
    labels: tuple[str, ...] | None = None
    local: int = NOTHING  # a variable of this name, which is meant if it can be called


class Namespace(Node, tag=31, frozen=True):
    name: str


class Common(Node, tag=33, frozen=True):
    """The nearest type that all of these have."""

    options: tuple[int, ...]


class OpenedForProject(Node, tag=37, frozen=True):
    """The places that any file of a project may open for all of them."""


class Implicit(Node, tag=38, frozen=True):
    """The receiver, or else the one unnamed parameter, of a lambda that is expected to be this function."""

    function: int
    is_receiver: bool
    otherwise: int = NOTHING  # if the function has none


class Evaluated(Node, tag=39, frozen=True):
    """The result of a method that needs no arguments. Anything else is itself."""

    named: int
    type_arguments: tuple[int, ...] = ()


class Alias(Node, tag=32, frozen=True):
    """A place that an import opens for one name."""

    owner: int
    name: str


class Through(Node, tag=60, frozen=True):
    """What an operator gives: a reserved member, or the value itself if it has none, as a plain pointer has not."""

    owner: int
    name: str


class Item(Node, tag=70, frozen=True):
    """A name in a tree of modules, or a member that implementations give a type."""

    space: str
    name: str
    scope: str  # the key of the scope that it is used in
    owner: int | None = None
    argument: int = UNKNOWN  # the first of a call, which tells implementations apart
    caller: str = ""  # the qualified name of the method around it, if that has the same name


class Constrained(Node, tag=71, frozen=True):
    """A trait with some of its associated types given by name."""

    trait: int
    names: tuple[str, ...]
    arguments: tuple[int, ...]


class Group(Node, tag=61, frozen=True):
    """A group of files in any languages, whose exports are its members."""

    name: str


class Named(Node, tag=80, frozen=True):
    """What files of any language or format have shared under a name, as a template or a filter is found."""

    space: str
    name: str
    takes_all: bool = False  # and not just the nearest by path
    member: str = ""  # a variable of the template whose context this is: see `link/contexts.py`


class Label(Node, tag=90, frozen=True):
    """The field that a key or a keyword names, if it names one."""

    owner: int
    name: str
    role: int


class Subject(Node, tag=91, frozen=True):
    """What a sender and a listener must agree on: a signal, an event's type, a name, an emitter."""

    node: int
    how: int
    text: str = ""  # if it is a string


class Message(Node, tag=92, frozen=True):
    """The handlers of the listeners that it reaches: see `link/wiring/channels.py`."""

    channel: str
    subjects: tuple[int, ...]  # UNKNOWN for one that is left out
    unless: int = UNKNOWN  # a message whose handlers it does not reach


class Listener(Node, tag=93, frozen=True):
    """It is shared in its channel under the name of its first subject."""

    subjects: tuple[int, ...]
    handler: int


class Parameter(Node, tag=100, frozen=True):
    """What the calls of a function give a parameter that has no type, or only that of a callable."""

    function: str  # its key
    position: int  # among those after the receiver, or BY_KEYWORD
    name: str
    required: int = 0  # a call with fewer arguments goes through a decorator that adds some
    declared: int = UNKNOWN


class Added(Node, tag=101, frozen=True):
    """What code outside a class adds to the container in one of its fields."""

    owner: str  # the key of the class
    name: str


class Listed(Node, tag=102, frozen=True):
    """Any item of a long literal. They are the alternatives of the value of an anonymous definition."""

    key: str


class Matching(Node, tag=103, frozen=True):
    """Any method whose name fits a pattern."""

    owner: int
    pattern: str  # with ANY_TEXT for its open parts


class Fixture(Node, tag=140, frozen=True):
    """A function whose result the test runner hands to whoever asks for the name: see `link/wiring/fixtures.py`."""

    key: str
    name: str
    needs: tuple[str, ...]
    is_automatic: bool


class Requested(Node, tag=141, frozen=True):
    """The fixtures that a test or a fixture gets for some names."""

    asker: str  # its key
    names: tuple[str, ...]
    hidden: tuple[str, ...] | None = None  # for all that a test gets: the names that it gives values itself


class Invoked(Node, tag=142, frozen=True):
    """The commands that a command line runs: see `link/wiring/commands.py`."""

    program: int
    words: tuple[str, ...]
    gives_last: bool = False  # only the command or group at which the words end


class Vouched(Node, tag=150, frozen=True):
    """A value that holds unless most of the witnesses name no definition."""

    value: int
    witnesses: int  # a TupleOf


AnyNode = (
    Constant
    | Free
    | Defined
    | Imported
    | Either
    | Member
    | Call
    | InstanceOf
    | ClassOf
    | Receiver
    | Super
    | TypeParameter
    | Signature
    | TupleOf
    | Position
    | ParameterOf
    | Fallback
    | Without
    | Lookup
    | Namespace
    | Alias
    | Common
    | Through
    | Group
    | Item
    | Constrained
    | Implicit
    | Evaluated
    | OpenedForProject
    | Named
    | Label
    | Subject
    | Message
    | Listener
    | Fixture
    | Requested
    | Invoked
    | Vouched
    | Parameter
    | Added
    | Listed
    | Matching
)


class Definition(Struct, array_like=True):
    """A function, type, variable or object literal, as other code sees it."""

    key: str
    kind: SymbolKind
    members: dict[str, int] = {}
    bases: list[int] = []
    type_parameters: tuple[str, ...] = ()
    signatures: list[int] = []  # several for overloads
    value: int = UNKNOWN  # of a variable or property, or the type that an alias names
    is_alias: bool = False
    line: int = 0
    labels: tuple[str, ...] = ()  # the names of the parameters
    optional: int = 0  # how many parameters a call may leave out
    is_static: bool = False
    is_private: bool = False
    hides: bool = False  # it overrides no method of a base class, though it may implement an interface's
    extends: int = NOTHING  # the type that an extension or a part is for
    open_as: str = ""  # the full name of a type that other declarations may add to
    selector: tuple[str, ...] | None = None  # the labels of its parameters, where they are part of its name
    owner: str = ""  # the key of a field's type
    takes_instance: bool = False  # as its first argument, where it is called through its class
    decorators: tuple[int, ...] = ()  # each is called with the function


class Passing(Struct, array_like=True, frozen=True, gc=False):
    """The arguments of a call, for the callee's parameters that have no type."""

    callee: int
    arguments: tuple[int, ...]
    keywords: tuple[str, ...] = ()  # of the last arguments


class Site(Struct, array_like=True, gc=False):
    """A place that may become an edge."""

    action: int
    node: int
    source: str  # qualified name of the symbol around it; empty at the top of the file
    line: int
    column: int
    name: str = ""  # the called name, after a dot if it was called on a receiver


class FileFacts(Struct, array_like=True):
    nodes: list[AnyNode] = []
    definitions: dict[str, Definition] = {}
    sites: list[Site] = []  # while the file is read. Once it is stored, ask `all_sites`.
    exports: dict[str, int] = {}
    public: list[str] | None = None  # the names that a wildcard import takes, if the file lists them
    opened: list[int] = []  # modules whose names are all in scope here
    reexported: list[int] = []  # modules whose names this one passes on
    self_named: list[int] = []  # imports that bind whatever name the imported package gives itself
    package: str = ""  # the name that this file gives its package
    namespace: str = ""  # the group of files that share their top-level names with this one
    groups: list[str] = []  # further groups through which other files find this one
    sees_globals: tuple[str, ...] = ()  # the namespaces in which a name that nothing binds may be published
    variant: str = ""  # the build condition of a file that the default build leaves out
    routes: bytes = b""  # encoded, since few files have any: see `frameworks/routing/model.py`
    part_of: int = NOTHING  # a definition in the file whose wildcard imports hold here too
    shared: dict[str, list[int]] = {}  # by `shared_group`: the nodes that others find there
    published: dict[str, list[tuple[str, str]]] = {}  # by name: the namespace and key of each definition
    test_lines: list[tuple[int, int]] = []  # the first and last line of each run of tests among other code
    is_header: bool = False
    family: Family = Family.NONE  # where the path does not tell it: a script's, or the one that renders a template
    mentions: bytes = b""  # encoded, since only the file's own linking reads them: see `scan/record.py`
    is_run: bool = False  # a text that names it has it run, and reads nothing from it
    is_untyped: bool = False  # its values take their types from the project's calls: see `link/deferred.py`
    passings: dict[str, list[Passing]] = {}  # by the called name
    encoded_sites: bytes = b""  # they are the bulk of a file's facts, and a file that is only asked needs none

    def all_sites(self) -> list[Site]:
        return _decode_sites(self.encoded_sites) if self.encoded_sites else self.sites


def qualified_name(key: str) -> str:
    return key.partition(KEY_SEPARATOR)[0]


def plain_key(key: str) -> str:
    """The last name in a key."""
    return qualified_name(key).rpartition(".")[2]


def file_name(path: str) -> str:
    """What a module that is itself a function or a class goes by."""
    return path.rpartition("/")[2].partition(".")[0]


def alternatives(nodes: list[AnyNode], index: int) -> list[int]:
    """The nodes that a node may be, none of them an Either."""
    node = nodes[index]
    if type(node) is not Either:
        return [index]
    if len(node.options) == 1 and type(nodes[node.options[0]]) is not Either:
        return [node.options[0]]
    found, waiting, seen = [], [index], {index}
    while waiting:
        node = nodes[current := waiting.pop()]
        if type(node) is Either:
            waiting += [option for option in reversed(node.options) if option not in seen]
            seen.update(node.options)
        else:
            found.append(current)
    return found


def labelled_name(name: str, labels: tuple[str, ...]) -> str:
    """The name under which a method is a member for another language, which spells it differently."""
    return f"{name}({':'.join(labels)})"


def virtual_mark(name: str) -> str:
    """A type has this member beside a method that subclasses can override, where that has to be said."""
    return f"<virtual {name}>"


def is_among(line: int, spans: list[tuple[int, int]]) -> bool:
    return any(first <= line <= last for first, last in spans)


def name_group(platform: str, name: str) -> str:
    """The files that publish a name, in whichever namespace."""
    return f"{platform} name:{name}"


def shared_group(space: str, name: str) -> str:
    """The files that answer to a `Named` node."""
    return f"{space}:{name}"


def callers_group(family: Family, name: str) -> str:
    """The files that pass something to a function, class or field of this name."""
    return f"{family} call:{name}"


def heirs_group(family: Family, name: str) -> str:
    """The files that extend a class of this name."""
    return f"{family} heir:{name}"


def interface_group(method: str) -> str:
    """The files with an interface that any type with this method might satisfy."""
    return f"interface:{method}"


def encode_facts(facts: FileFacts) -> bytes:
    return _encode(msgspec.structs.replace(facts, sites=[], encoded_sites=_encode(facts.sites)))


_encode = msgspec.msgpack.Encoder().encode
_decode_sites = msgspec.msgpack.Decoder(list[Site]).decode
decode_facts = msgspec.msgpack.Decoder(FileFacts).decode
