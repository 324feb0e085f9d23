"""What the code at some point of a Ruby file has around it: `self`, the nesting of constants, and where `def` puts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Definition

# Members that no method can be named. One holds the namespaces of a class and its ancestors.
CONSTANTS, CLASS_METHODS = "<constants>", "<class methods>"


class Context(NamedTuple):
    nesting: tuple[str, ...] = ()  # full names with dots, innermost first
    owner: Definition | None = None  # the class or module
    target: Definition | None = None  # takes the methods: the owner, or its singleton class
    selves: tuple[int, ...] = ()  # what `self` may be, likeliest first
    method: str = ""  # what `super` calls
    is_class_level: bool = False  # `self` is the class


class File:
    def __init__(self) -> None:
        self.context = Context()
        self.main: Definition | None = None
        self.module_functions: set[str] = set()  # the keys of the modules in which `module_function` is in force


def context(b: Builder) -> Context:
    return b.state(File).context


@contextmanager
def entering(b: Builder, inner: Context) -> Iterator[None]:
    file = b.state(File)
    outer, file.context = file.context, inner
    yield
    file.context = outer


def main_object(b: Builder) -> Definition:
    """It has the methods at the top of the file, which all its code can call."""
    file = b.state(File)
    file.main = file.main or b.anonymous(SymbolKind.OBJECT)
    return file.main


def object_of(b: Builder, definition: Definition) -> int:
    return b.add(f.InstanceOf(b.defined(definition)))


def self_in(b: Builder, owner: Definition, is_class_level: bool) -> int:
    receiver = b.add(f.Receiver(owner.key))
    return b.add(f.ClassOf(receiver)) if is_class_level else receiver


def singleton_of(b: Builder, owner: Definition) -> Definition:
    """The class's own methods are the members of a second definition."""
    node = b.nodes[owner.members[f.COMPANION]] if f.COMPANION in owner.members else None
    singleton = b.definition_at(node.named) if isinstance(node, f.InstanceOf) else None
    if singleton is None:
        singleton = (
            b.twin(f.qualified_name(owner.key), SymbolKind.CLASS) if owner.open_as else b.anonymous(SymbolKind.CLASS)
        )
        singleton.line = owner.line
        owner.members[f.COMPANION] = object_of(b, singleton)
    return singleton
