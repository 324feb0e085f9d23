"""The rules in which a framework's file says what it carries. They are plain data, and load no parser.

A rule finds calls by name, decorators and annotations included, and picks their parts with functions from a term.
`carrier` is what an edge says that it is carried by. `library` is a pattern that the imported name must match, as in
`Code.is_library`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.languages import facts as f

if TYPE_CHECKING:
    from graphkeep.frameworks.routing.terms import Term

Part = Callable[["Term"], "Term"]

# As a `method`: the part counts only if it is or holds a function, so `socket.connect(address)` has no listener.
FUNCTION = "()"


class About(NamedTuple):
    """A part of a call that a sender and a listener must agree on. A list stands for each of its items."""

    part: Callable[["Term"], "Term | str"]
    how: int


class Sends(NamedTuple):
    """The call runs each listener of the channel that agrees on all subjects. One that is left out agrees with any."""

    carrier: str
    calls: str  # names, with spaces between them
    channel: str
    about: tuple[About, ...]
    library: str = ""


class Listens(NamedTuple):
    """The call makes a function a listener, or the method of this name of a class or an object."""

    calls: str
    channel: str
    about: tuple[About, ...]
    handler: Part
    method: str = ""
    library: str = ""


class Handles(NamedTuple):
    """A class with one of these bases listens with its method, for the base's first type argument."""

    bases: str
    channel: str
    method: str


class Runs(NamedTuple):
    """The call runs a function that it names, or the method of this name of a class or an object."""

    carrier: str
    calls: str
    target: Part
    method: str = ""
    library: str = ""


class Hooks(NamedTuple):
    """A library's base class runs methods of its heirs, however far below it they are.

    Where it runs a method that the heir leaves to the library, the rules for that method apply in turn.
    """

    carrier: str
    base: str  # a pattern for its name: `forms.Form`, or `Form` where the library is described
    runs: str = ""  # a pattern for the methods' names
    when: str = ""  # the base's members that do so. With none, the edges start at the heir itself.
    sends: str = ""  # the events that it also sends in `channel`. Their subjects are the name and the heir's type.
    through: str = ""  # members such as `Meta.model`, whose classes take the heir's place
    channel: str = ""
    is_inherited: bool = False  # the events also reach those that listen for an ancestor of the heir


Rule = Sends | Listens | Handles | Runs | Hooks


def named(part: Callable[["Term"], "Term | str"]) -> About:
    """A string, or the variable, constant or function that the part names."""
    return About(part, f.BY_NAME)


def type_of(part: Part) -> About:
    """The class that the part names or is an instance of. A listener for an ancestor is reached too."""
    return About(part, f.BY_TYPE)


def object_of(part: Callable[["Term"], "Term | str"]) -> About:
    """An object of one of the project's classes, or else the variable that holds a library's."""
    return About(part, f.BY_OBJECT)


def argument(index: int, *names: str) -> Part:
    return lambda call: call.item(index, *names)


def receiver(call: "Term") -> "Term":
    return call.receiver


def decorated(call: "Term") -> "Term":
    return call.decorated


def first_parameter(call: "Term") -> "Term":
    """Of the function that the call decorates."""
    return next(iter(call.decorated.parameters), call.get())
