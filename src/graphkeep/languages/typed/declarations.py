"""Types, functions and fields, and where their names become known."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Handler
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.native import all_of
from graphkeep.languages.scopes import BLOCK, CLASS, FUNCTION
from graphkeep.languages.syntax import comment_above, parts
from graphkeep.languages.typed.fields import DeclaringNodes, define_field, stands_for

COPY = "copy"
MAX_SPREAD = 8  # a variadic parameter that is not the last counts as this many optional ones
DOC_TAGS = re.compile(r"</?(?:summary|remarks|para|param|typeparam|returns|inheritdoc|p|c|code)\b[^>]*>")


class Parameter(NamedTuple):
    name: str
    type: int
    is_optional: bool = False
    is_variadic: bool = False  # `type` is that of each argument


def define(
    b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None, last: Node | None = None
) -> Definition:
    """`last` is where the declaration ends, if its grammar leaves that outside `node`."""
    first, doc = _header(b, node)
    start = _after_annotations(node) or node
    definition = b.define(name, kind, last or node, body=body, first=first, doc=doc, start=start)
    b.state(DeclaringNodes).append((b.symbols[-1], node))
    return definition


def _header(b: Builder, node: Node) -> tuple[Node, str]:
    first, doc = comment_above(b, node)
    return first, DOC_TAGS.sub("", doc).strip() if doc else ""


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


def function_kind(b: Builder) -> SymbolKind:
    return SymbolKind.METHOD if in_type(b) else SymbolKind.FUNCTION


def declare(b: Builder, name: str, definition: Definition, namespace: str | None = None) -> None:
    """Make a name known as a member, in its namespace, or locally, by where the walk is."""
    if in_type(b) and b.frame.owner is not None:
        b.add_member(b.frame.owner, name, b.defined(definition))
    elif b.scope is b.module:
        places.publish(b, name, definition, namespace)
    elif name.startswith(f.EXTENSION):
        places.publish(b, name, definition, file_namespace(b))
    else:
        b.bind(name, b.defined(definition), variable=False)


class _Hoisted(dict[int, Definition]):
    """By the id of the syntax node."""


def hoisted(b: Builder, node: Node, declare_it: Callable[[Builder, Node], Definition]) -> Definition:
    """Declare a function once, either when its block begins or when the walk reaches it."""
    known = b.state(_Hoisted)
    if node.id not in known:
        known[node.id] = declare_it(b, node)
    return known[node.id]


def definitions_behind(b: Builder, member: int) -> list[Definition]:
    """The overloads that a member's node stands for, in the order of the source."""
    node = b.nodes[member]
    if isinstance(node, f.Either):
        return [found for option in node.options for found in definitions_behind(b, option)]
    return list(filter(None, [b.definition_at(member)]))


def file_namespace(b: Builder) -> str:
    """Where the declarations go that are private to their file."""
    return f"/{b.path}"


@contextmanager
def type_header(b: Builder, definition: Definition, *, is_local: bool = False) -> Iterator[None]:
    """For a type's parameters and bases, which do not see its members."""
    with b.within(b.frame_of(definition, local=is_local), CLASS):
        yield


@contextmanager
def type_body(b: Builder, definition: Definition, *, has_companion: bool = False) -> Iterator[None]:
    b.frame.owner, b.frame.receiver = definition, b.add(f.Receiver(definition.key))
    b.bind("this", b.frame.receiver, variable=True)
    companion = b.defined(definition)
    with places.level(b, b.frame.receiver) as level:
        if has_companion:
            level.places.append(companion)
        yield


@contextmanager
def extension_body(b: Builder, receiver: int, label: str = "") -> Iterator[None]:
    """Code in which `this` is another value, unless that is NOTHING."""
    with places.level(b) as level:
        if receiver != NOTHING:
            b.bind("this", receiver, variable=True)
            b.bind(f"this@{label}", receiver, variable=True)
            level.places.append(receiver)
        yield


def anonymous_class(b: Builder, bases: list[int], body: Node | None) -> int:
    definition = b.anonymous(SymbolKind.CLASS)
    definition.bases += bases
    with type_header(b, definition, is_local=True), type_body(b, definition):
        b.visit(body)
    return own_type(b, definition)


def enum_constant(b: Builder, name: str, node: Node, arguments: Node | None, body: Node | None) -> int:
    instance = own_type(b, b.frame.owner) if b.frame.owner else UNKNOWN
    variable(b, name, instance, node, body)
    initial_value(b, name, instance, arguments, is_symbol=True)
    if body is not None:
        with b.within(b.under(name, holds=True)):
            anonymous_class(b, [instance], body)
    return UNKNOWN


def make_callable(interface: Definition, abstract_methods: list[str]) -> None:
    """A lambda stands for the one abstract method of an interface."""
    if len(abstract_methods) == 1 and abstract_methods[0] in interface.members:
        interface.members[f.CALL] = interface.members[abstract_methods[0]]


def primary_constructor(
    b: Builder, owner: Definition, taken: Sequence[Parameter], fields: dict[str, int], returns: int = UNKNOWN
) -> None:
    """`fields` are those that its parameters declare, by name."""
    stands_for(generated(b, owner, f.CONSTRUCT, taken, returns), fields.items())


def make_record(b: Builder, owner: Definition, taken: Sequence[Parameter], fields: dict[str, int]) -> None:
    """A class that can be copied and taken apart."""
    owner.members[f.FIELDS] = b.add(f.TupleOf(tuple([parameter.type for parameter in taken])))
    optional = [parameter._replace(is_optional=True) for parameter in taken]
    stands_for(generated(b, owner, COPY, optional, own_type(b, owner)), fields.items())


class _MethodNames(dict[int, set[str]]):
    """By the id of a type's body."""


def has_namesake(b: Builder, body: Node | None, name: str) -> bool:
    """Whether a method beside a field has its name, and so needs its id."""
    if body is None:
        return False
    known = b.state(_MethodNames)
    if body.id not in known:
        methods = [member for member in parts(body) if member.type.startswith(("method_", "function_"))]
        known[body.id] = {b.text(method.child_by_field_name("name")) for method in methods}
    return name in known[body.id]


def bind_type_parameters(
    b: Builder, declared: Sequence[tuple[str, Sequence[Node]]], read: Handler = Builder.visit
) -> tuple[str, ...]:
    """Each comes with its bounds, which may mention any of them."""
    for name, _ in declared:
        b.bind(name, b.add(f.TypeParameter(name)), variable=True)
    for name, bounds in declared:
        if bounds:
            b.bind(name, b.add(f.TypeParameter(name, intersection(b, [read(b, n) for n in bounds]))), variable=True)
    return tuple([name for name, _ in declared])


def intersection(b: Builder, types: list[int]) -> int:
    return all_of(b, types, SymbolKind.CLASS)


def named_tuple(b: Builder, items: Sequence[tuple[str, int]]) -> int:
    """A name may be empty."""
    positions = b.add(f.TupleOf(tuple([value for _, value in items])))
    if not any(name for name, _ in items):
        return positions
    definition = b.anonymous(SymbolKind.CLASS)
    # An item holds what a field holds, and is not that field.
    held = {name: b.fallback(value, value) for name, value in items if name}
    definition.members = {f.FIELDS: positions, **held}
    return own_type(b, definition)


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
    is_variadic = bool(parameters) and parameters[-1].is_variadic
    taken = [
        spread
        for p in parameters[:-1]
        for spread in ([p._replace(is_optional=True)] * MAX_SPREAD if p.is_variadic else [p])
    ] + list(parameters[-1:])
    definition.signatures.append(b.add(f.Signature(tuple([p.type for p in taken]), returns, is_variadic)))
    definition.labels = tuple([parameter.name for parameter in taken])
    definition.optional = sum(parameter.is_optional for parameter in taken)
    return definition


def generated(b: Builder, owner: Definition, name: str, parameters: Sequence[Parameter], returns: int) -> Definition:
    """A method that the compiler writes. It has a type but no symbol."""
    definition = sign(b, b.anonymous(SymbolKind.METHOD), parameters, returns)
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


def variable(
    b: Builder, name: str, held: int, node: Node, value: Node | None = None, kind: SymbolKind = SymbolKind.VARIABLE
) -> Definition:
    """A constant or a property, which unlike a field has its lines to itself."""
    definition = define(b, name, kind, node, value if node.end_point[0] > node.start_point[0] else None)
    definition.value = held
    declare(b, name, definition)
    return definition


def field(
    b: Builder,
    name: str,
    held: int,
    node: Node,
    value: Node | None = None,
    *,
    body: Node | None = None,
    overrides: bool = False,
) -> Definition:
    """`body` is that of the type, where a method there may have the field's name."""
    definition = define_field(
        b,
        name,
        node,
        held,
        value,
        has_namesake=has_namesake(b, body, name),
        overrides=overrides,
        header=_header(b, node),
        start=_after_annotations(node),
    )
    if b.frame.owner is not None:
        b.add_member(b.frame.owner, name, b.defined(definition))
    return definition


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
