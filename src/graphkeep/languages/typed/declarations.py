"""Types, functions and fields, and where their names become known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.scopes import BLOCK, CLASS, FUNCTION
from graphkeep.languages.syntax import comment_above

DOC_TAGS = re.compile(r"</?(?:summary|remarks|para|param|typeparam|returns|inheritdoc|p|c|code)\b[^>]*>")


class Parameter(NamedTuple):
    name: str
    type: int
    is_optional: bool = False
    is_variadic: bool = False  # `type` is that of each argument


def define(b: Builder, name: str, kind: str, node: Node, body: Node | None, last: Node | None = None) -> Definition:
    """`last` is where the declaration ends, if its grammar leaves that outside `node`."""
    first, doc = comment_above(b, node)
    doc = DOC_TAGS.sub("", doc).strip()
    return b.define(name, kind, last or node, body=body, first=first, doc=doc, start=_after_annotations(node) or node)


def _after_annotations(node: Node) -> Node | None:
    for child in node.children:
        if child.type == "modifiers":
            if found := _after_annotations(child):
                return found
        elif not child.type.endswith(("annotation", "attribute_list", "comment")):
            return child
    return None


def in_type(b: Builder) -> bool:
    return b.scope.kind == CLASS


def function_kind(b: Builder) -> str:
    return "method" if in_type(b) else "function"


def declare(b: Builder, name: str, definition: Definition, namespace: str | None = None) -> None:
    """Make a name known as a member, in its namespace, or locally, by where the walk is."""
    if in_type(b) and b.frame.owner is not None:
        b.add_member(b.frame.owner, name, b.defined(definition))
    elif b.scope is b.module:
        places.publish(b, name, definition, namespace)
    else:
        b.bind(name, b.defined(definition), variable=False)


def file_namespace(b: Builder) -> str:
    """Where the declarations go that are private to their file."""
    return f"/{b.path}"


@contextmanager
def type_header(b: Builder, definition: Definition) -> Iterator[None]:
    """For a type's parameters and bases, which do not see its members."""
    with b.within(b.frame_of(definition, local=not f.qualified_name(definition.key)), CLASS):
        yield


@contextmanager
def type_body(b: Builder, definition: Definition) -> Iterator[places.Level]:
    b.frame.owner, b.frame.receiver = definition, b.add(f.Receiver(definition.key))
    with places.level(b, b.frame.receiver) as level:
        yield level


def bind_type_parameters(b: Builder, declared: Sequence[tuple[str, Sequence[Node]]]) -> tuple[str, ...]:
    """Each comes with its bounds, which may mention any of them."""
    for name, _ in declared:
        b.bind(name, b.add(f.TypeParameter(name)), variable=True)
    for name, bounds in declared:
        if bounds:
            b.bind(name, b.add(f.TypeParameter(name, intersection(b, [b.visit(n) for n in bounds]))), variable=True)
    return tuple([name for name, _ in declared])


def intersection(b: Builder, types: list[int]) -> int:
    if len(types) < 2:
        return types[0] if types else UNKNOWN
    both = b.anonymous("class")
    both.bases = types
    return b.add(f.InstanceOf(b.defined(both)))


def own_type(b: Builder, definition: Definition) -> int:
    variables = tuple([b.add(f.TypeParameter(name)) for name in definition.type_parameters])
    return b.add(f.InstanceOf(b.defined(definition), variables))


@contextmanager
def function(b: Builder, definition: Definition) -> Iterator[None]:
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        yield


def bind_parameters(b: Builder, parameters: Iterable[Parameter], array: str) -> None:
    """`array` is the prelude's type for what a variadic parameter holds."""
    for name, typed, _, is_variadic in parameters:
        b.bind(name, container(b, array, typed) if is_variadic else typed, variable=True)


def sign(b: Builder, definition: Definition, parameters: Sequence[Parameter], returns: int) -> Definition:
    is_variadic = any(parameter.is_variadic for parameter in parameters)
    taken = [p for p in parameters if not p.is_variadic] + [p for p in parameters if p.is_variadic]
    definition.signatures.append(b.add(f.Signature(tuple([p.type for p in taken]), returns, is_variadic)))
    definition.labels = tuple([parameter.name for parameter in taken])
    definition.optional = sum(parameter.is_optional for parameter in parameters)
    return definition


def generated(b: Builder, owner: Definition, name: str, parameters: Sequence[Parameter], returns: int) -> Definition:
    """A method that the compiler writes. It has a type but no symbol."""
    definition = sign(b, b.anonymous("method"), parameters, returns)
    b.add_member(owner, name, b.defined(definition))
    return definition


def complete_enum(b: Builder, definition: Definition, array: str) -> None:
    instance = own_type(b, definition)
    definition.bases.append(container(b, "Enum"))
    generated(b, definition, "values", [], container(b, array, instance))
    generated(b, definition, "valueOf", [Parameter("", container(b, "String"))], instance)


def container(b: Builder, name: str, *arguments: int) -> int:
    """An instance of a type of the language's own, whatever the project declares under that name."""
    named = b.add(f.Lookup(name, b.add(f.TupleOf(())), f.TYPES, type_arguments=len(arguments)))
    return b.add(f.InstanceOf(named, arguments))


def initial_value(b: Builder, name: str, declared: int | None, value: Node | None, *, is_symbol: bool) -> int:
    """What a field holds. The parameters of a primary constructor are in scope for it."""
    with b.within(b.under(name, holds=is_symbol)), initialiser(b):
        given = b.visit_expecting(value, UNKNOWN if declared is None else declared)
    return given if declared is None else declared


def field(b: Builder, name: str, held: int, symbol: Node | None = None, value: Node | None = None) -> None:
    """With the node of its declaration, it is a symbol too."""
    if symbol is not None:
        is_long = symbol.end_point[0] > symbol.start_point[0]
        definition = define(b, name, "variable", symbol, value if is_long else None)
        definition.value = held
        declare(b, name, definition)
    elif b.frame.owner is not None:
        b.add_member(b.frame.owner, name, held)


@contextmanager
def initialiser(b: Builder) -> Iterator[None]:
    parameters = b.scope.declared if in_type(b) else {}
    b.push_scope(BLOCK)
    for name, typed in parameters.items():
        b.bind(name, typed, variable=True)
    yield
    b.pop_scope()


def local_variable(b: Builder, name: str, declared: int | None, value: Node | None) -> None:
    given = b.visit_expecting(value, UNKNOWN if declared is None else declared)
    b.bind(name, given if declared is None else declared, variable=True)
