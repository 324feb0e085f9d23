"""Names, calls, lambdas and type tests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, first_part, parts
from graphkeep.languages.typed.declarations import COPY, container
from graphkeep.languages.typed.fields import assigned, use_through

TESTS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||", "===", "!=="})
LAST = -1  # the position of a lambda that follows the parentheses


class Argument(NamedTuple):
    node: Node
    lambda_parameters: int | None = None  # how many, if it is a lambda
    label: str = ""
    is_trailing: bool = False
    walk: Callable[[int], int] | None = None  # for a lambda with no node of its own; it takes the expected type
    label_node: Node | None = None
    is_written: bool = False  # the callee may assign to it

    def labelled(self, b: Builder, label: Node | None) -> "Argument":
        return self if label is None else self._replace(label=b.text(label), label_node=label)


def literals(handlers: Handlers, types: dict[str, str]) -> None:
    """`types` has the node types for each of the language's types. A string may have code inside."""
    for name, node_types in types.items():

        def literal(b: Builder, node: Node, name: str = name) -> int:
            if node.named_child_count:
                b.visit_children(node)
            return container(b, name)

        handlers.on(*node_types.split())(literal)


def dotted(b: Builder, names: Sequence[Node], action: int, *, owner: int | None = None, count: int = 0) -> int:
    """A type by its simple or qualified name, with `count` type arguments."""
    for name in names[:-1]:
        owner = places.look_up(b, b.text(name), f.TYPES, owner=owner)
    return places.use(b, names[-1], action, f.TYPES, owner=owner, type_arguments=count) if names else UNKNOWN


def call(
    b: Builder,
    find: Callable[[tuple[int, ...]], int],
    arguments: Sequence[Argument],
    type_arguments: tuple[int, ...] = (),
    constructs: bool = False,
    copies: bool = False,
) -> int:
    """`find` gives the callee for the arguments. Lambdas are walked last, when it is known what they are given.

    `copies` says that the labels of the arguments may be fields even if the callee is unknown.
    """
    values = [_before_lookup(b, argument) for argument in arguments]
    # An argument with a label may stand at any position.
    placed = tuple([UNKNOWN if argument.label else value for argument, value in zip(arguments, values, strict=True)])
    callee = taker = find(placed)
    if constructs and any(argument.lambda_parameters is not None for argument in arguments):
        taker = places.look_up(b, f.CONSTRUCT, f.FUNCTIONS, owner=callee, arguments=placed)
    for index, (node, lambda_parameters, label, is_trailing, walk, label_node, _) in enumerate(arguments):
        if label_node is not None:
            use_through(b, callee, label_node, possible=label if copies else "")
        if lambda_parameters is not None:
            expected = (
                UNKNOWN
                if taker == UNKNOWN
                else b.add(f.ParameterOf(taker, LAST if is_trailing else index, label, type_arguments=type_arguments))
            )
            values[index] = walk(expected) if walk else b.visit_expecting(node, expected)
        values[index] = UNKNOWN if label else values[index]
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, tuple(values), type_arguments, constructs))


def _before_lookup(b: Builder, argument: Argument) -> int:
    """An argument's value. Of a lambda, only the count of its parameters is known yet."""
    if argument.lambda_parameters is not None:
        return b.add(f.Signature((UNKNOWN,) * argument.lambda_parameters, UNKNOWN))
    if argument.is_written:
        return assigned(b, argument.node)
    return b.frame.receiver if argument.node.type == "this" else b.visit(argument.node)


def call_name(
    b: Builder,
    at: Node,
    owner: int | None,
    arguments: Sequence[Argument],
    type_arguments: tuple[int, ...] = (),
    wants: int = f.ANYTHING,
) -> int:
    def find(given: tuple[int, ...]) -> int:
        return places.use(b, at, f.CALLS, wants, owner=owner, arguments=given, type_arguments=len(type_arguments))

    return call(b, find, arguments, type_arguments, copies=owner is not None and b.text(at) == COPY)


def construct(b: Builder, made: int, arguments: Sequence[Argument], type_arguments: tuple[int, ...] = ()) -> int:
    return call(b, lambda _: made, arguments, type_arguments, constructs=True)


def operator(b: Builder, at: Node, name: str, owner: int, arguments: tuple[int, ...]) -> int:
    """An operator is a call of a method. Most are the language's own, so one that is not found is passed over."""
    method = places.look_up(b, name, f.FUNCTIONS, owner=owner, arguments=arguments)
    if method == UNKNOWN:
        return UNKNOWN
    b.site(f.CALLS, method, at)
    return b.add(f.Call(method, arguments))


def call_other_constructor(
    b: Builder, at: Node, arguments: Sequence[Argument], *, of_base: bool, base: int | None = None
) -> int:
    """`this(...)` or `super(...)`. Like any construction, it is a call of the class. `base` is the first by default."""
    owner = b.frame.owner
    target = UNKNOWN if owner is None else b.defined(owner)
    if of_base:
        if base is None:
            base = owner.bases[0] if owner and owner.bases else UNKNOWN
        above = b.nodes[base]
        target = above.named if isinstance(above, f.InstanceOf) else UNKNOWN
    if target != UNKNOWN:
        b.site(f.CALLS, target, at)
    return construct(b, target, arguments)


def receiver(b: Builder, _node: Node) -> int:
    return b.frame.receiver


def receiver_named(b: Builder, name: str) -> int:
    """The instance of an enclosing type, as in `Outer.this`."""
    nodes = [(place, b.nodes[place]) for level in reversed(b.levels) for place in level.places]
    receivers = [(place, f.qualified_name(node.key)) for place, node in nodes if isinstance(node, f.Receiver)]
    return next((place for place, key in receivers if key.rpartition(".")[2] == name), UNKNOWN)


@contextmanager
def closure(b: Builder, node: Node) -> Iterator[int]:
    """The body of a lambda. Yields the type that it is expected to have."""
    with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True), FUNCTION):
        yield b.expected(node)


def bind_lambda_parameters(b: Builder, expected: int, parameters: Sequence[tuple[str, int | None]]) -> tuple[int, ...]:
    """Each has its declared type, or None."""
    types = [b.parameter_of(expected, index) if typed is None else typed for index, (_, typed) in enumerate(parameters)]
    for (name, _), typed in zip(parameters, types, strict=True):
        b.bind(name, typed, variable=True)
    return tuple(types)


def lambda_value(b: Builder, node: Node, parameters: Sequence[tuple[str, int | None]], body: Node | None) -> int:
    """A lambda whose body is an expression, or a `block` that has to `return` its value."""
    with closure(b, node) as expected:
        taken = bind_lambda_parameters(b, expected, parameters)
        return b.add(f.Signature(taken, result(b, body, is_expression=body is None or body.type != "block")))


def returned(b: Builder, node: Node) -> int:
    """The handler for a `return`."""
    values = parts(node)[-1:]
    b.frame.returns += [b.visit_expecting(value, b.frame.expected_return) for value in values]
    return NOTHING


def result(b: Builder, body: Node | None, *, is_expression: bool) -> int:
    """Walk a function's body, and give what it returns."""
    value = b.visit_expecting(body, b.frame.expected_return)
    return agreed(b, [*b.frame.returns, value] if is_expression else b.frame.returns)


def agreed(b: Builder, values: Sequence[int]) -> int:
    """The one type of an expression with several branches."""
    distinct = tuple([value for value in dict.fromkeys(values) if value != NOTHING])
    if len(distinct) < 2:
        return distinct[0] if distinct else NOTHING
    return UNKNOWN if UNKNOWN in distinct else b.add(f.Common(distinct))


def conditional(b: Builder, node: Node) -> int:
    b.visit_field(node, "condition")
    branches = [node.child_by_field_name("consequence"), node.child_by_field_name("alternative")]
    return agreed(b, [b.visit_expecting(branch, b.expected(node)) for branch in branches if branch is not None])


def never(b: Builder, node: Node) -> int:
    """The handler for an expression that gives no value, such as `throw`."""
    b.visit_children(node)
    return NOTHING


def last_value(b: Builder, node: Node) -> int:
    """The handler for a block that has the value of its last expression."""
    with scope(b):
        return ([NOTHING] + [b.visit(part) for part in parts(node)])[-1]


def only_part(b: Builder, node: Node) -> int:
    """The handler for parentheses and the like, through which an expected type passes."""
    return b.visit_expecting(first_part(node), b.expected(node))


@contextmanager
def scope(b: Builder, tested: Sequence[tuple[str, int]] = ()) -> Iterator[None]:
    """A block, in which some names have the types that a test has shown."""
    b.push_scope(BLOCK)
    for name, typed in tested:
        b.bind(name, typed, variable=True)
    with places.level(b, *[typed for name, typed in tested if name == "this"]):
        yield
    b.pop_scope()
