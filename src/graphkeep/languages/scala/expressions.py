"""Scala expressions: the sites in them and the values that they have."""

from functools import partial

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.scala.types import NAMED, use_type
from graphkeep.languages.syntax import (
    Handlers,
    base_receiver,
    child_of_type,
    first_part,
    first_value,
    inner_value,
    parts,
    type_arguments,
)
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed.declarations import anonymous_class, container
from graphkeep.languages.typed.expressions import Argument
from graphkeep.languages.typed.fields import assigned, assignment

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "null_literal", "unit")
HANDLERS.on("parenthesized_expression")(typed.only_part)
HANDLERS.on("prefix_expression")(inner_value)
HANDLERS.on("if_expression")(typed.conditional)
HANDLERS.on("throw_expression", "return_expression")(typed.never)
typed.literals(
    HANDLERS,
    {
        "String": "string",
        "Char": "character_literal",
        "Boolean": "boolean_literal",
        "Int": "integer_literal",
        "Double": "floating_point_literal",
    },
)

BLOCKS = frozenset({"block", "indented_block"})
NAMES = frozenset({"identifier", "operator_identifier", "field_expression", "stable_identifier"})
# An underscore in one of these makes a function of the whole argument.
AROUND_PLACEHOLDERS = NAMES | {"call_expression", "generic_function", "infix_expression", "prefix_expression"}


class _Placeholders(list[list[int]]):
    """For each function of underscores that the walk is in, the types of those still to come."""


def _owner_and_name(b: Builder, node: Node) -> tuple[int | None, Node]:
    pieces = parts(node)
    return (b.visit(pieces[0]), pieces[-1]) if len(pieces) > 1 else (None, node)


@HANDLERS.on(*NAMES)
def _name(b: Builder, node: Node, given: tuple[int, ...] = ()) -> int:
    """A method without parameters is called by naming it."""
    if node.type == "identifier" and (word := b.text(node)) in ("this", "super"):
        return b.frame.receiver if word == "this" else base_receiver(b, node)
    if node.type == "identifier" and word == "_root_":
        return places.namespace(b, "")
    owner, name = _owner_and_name(b, node)
    if owner is not None and b.text(name) in ("this", "asInstanceOf"):
        return given[0] if given else typed.receiver_named(b, b.text(first_part(node)))
    found = places.use(b, name, f.USES, f.ANYTHING, owner=owner)
    is_variable = owner is None and found == places.bound(b, b.text(name)) and not b.definition_at(found)
    return found if is_variable or found == UNKNOWN else b.add(f.Evaluated(found, given))


@HANDLERS.on("generic_function")
def _instantiated(b: Builder, node: Node) -> int:
    function, given = node.child_by_field_name("function"), type_arguments(b, node)
    if b.text(function) in ("classOf", "implicitly", "summon") and given:
        return container(b, "Class", *given) if b.text(function) == "classOf" else given[0]
    return _name(b, function, given) if function is not None and function.type in NAMES else b.visit(function)


@HANDLERS.on("method_value")
def _method_value(b: Builder, node: Node) -> int:
    owner, name = _owner_and_name(b, first_part(node) or node)
    return places.use(b, name, f.REFERENCES, f.FUNCTIONS, owner=owner)


@HANDLERS.on("interpolated_string_expression")
def _interpolated(b: Builder, node: Node) -> int:
    b.visit(child_of_type(node, "interpolated_string"))
    return container(b, "String") if b.text(node.child_by_field_name("interpolator")) in ("s", "f", "raw") else UNKNOWN


def _placeholders_in(node: Node) -> int:
    if node.type == "arguments":
        return sum(part.type == "wildcard" for part in parts(node))
    return sum(map(_placeholders_in, parts(node))) if node.type in AROUND_PLACEHOLDERS else int(node.type == "wildcard")


def _argument(b: Builder, node: Node) -> Argument:
    left = node.child_by_field_name("left") if node.type == "assignment_expression" else None
    if left is not None and left.type == "identifier":
        return _argument(b, node.child_by_field_name("right") or left).labelled(b, left)
    if node.type in BLOCKS and len(inner := parts(node)) == 1 and inner[0].type != "assignment_expression":
        return _argument(b, inner[0])
    if node.type in ("lambda_expression", "colon_argument", "case_block"):
        return Argument(node, len(_lambda_parameters(node)) or 1)
    count = _placeholders_in(node) if node.type != "wildcard" else 0
    return Argument(node, count, walk=partial(_of_placeholders, b, node, count)) if count else Argument(node)


def _of_placeholders(b: Builder, node: Node, count: int, expected: int) -> int:
    taken = [b.parameter_of(expected, index) for index in range(count)]
    b.state(_Placeholders).append(list(taken))
    value = b.visit(node)
    b.state(_Placeholders).pop()
    return b.add(f.Signature(tuple(taken), value))


@HANDLERS.on("wildcard")
def _placeholder(b: Builder, node: Node) -> int:
    waiting = (b.state(_Placeholders) or [[]])[-1]
    return waiting.pop(0) if waiting else UNKNOWN


def arguments_in(b: Builder, listed: Node | None) -> list[Argument]:
    return [_argument(b, part) for part in ([listed] if listed and listed.type != "arguments" else parts(listed))]


@HANDLERS.on("call_expression")
def _call(b: Builder, node: Node) -> int:
    function, arguments = node.child_by_field_name("function"), arguments_in(b, node.child_by_field_name("arguments"))
    given: tuple[int, ...] = ()
    if function is not None and function.type == "generic_function":
        given, function = type_arguments(b, function), function.child_by_field_name("function")
    if function is not None and function.type == "identifier" and b.text(function) == "this":
        return typed.call_other_constructor(b, function, arguments, of_base=False)
    if function is None or function.type not in NAMES:
        callee = b.visit(function)
        return typed.call(b, lambda _: callee, arguments, given)
    owner, name = _owner_and_name(b, function)
    return typed.call_name(b, name, owner, arguments, given)


@HANDLERS.on("infix_expression")
def _infix(b: Builder, node: Node) -> int:
    left, operator, right = (node.child_by_field_name(name) for name in ("left", "operator", "right"))
    if left is None or operator is None or right is None:
        return b.visit_children(node)
    if operator.type == "identifier":
        given = parts(right) if right.type in ("tuple_expression", "parenthesized_expression") else [right]
        return typed.call_name(b, operator, b.visit(left), [_argument(b, part) for part in given])
    name = b.text(operator)
    is_assignment = name.endswith("=") and not name.startswith("=") and name not in typed.TESTS
    sides = [assigned(b, left) if is_assignment else b.visit(left), b.visit(right)]
    owner, argument = reversed(sides) if name.endswith(":") else sides
    return typed.operator(b, operator, name, owner, (argument,))


HANDLERS.on("assignment_expression")(assignment)


def _lambda_parameters(node: Node) -> list[Node]:
    listed = node.children_by_field_name("parameters") + node.children_by_field_name("lambda_start")
    return [one for part in listed if part.is_named for one in (parts(part) if part.type == "bindings" else [part])]


@HANDLERS.on("lambda_expression", "colon_argument")
def _lambda(b: Builder, node: Node) -> int:
    listed, arrow = _lambda_parameters(node), child_of_type(node, "=>")
    declared = [
        (
            b.text(part.child_by_field_name("name") or part),
            b.visit(t) if (t := part.child_by_field_name("type")) else None,
        )
        for part in listed
    ]
    with typed.closure(b, node) as expected:
        taken = typed.bind_lambda_parameters(b, expected, declared)
        body = [part for part in parts(node) if arrow is None or part.start_byte >= arrow.end_byte]
        value = [NOTHING, *[b.visit_expecting(part, UNKNOWN if arrow else expected) for part in body]][-1]
        return b.add(f.Signature(taken, value)) if arrow else value


@HANDLERS.on("instance_expression")
def _new(b: Builder, node: Node) -> int:
    body, listed = child_of_type(node, "template_body"), [part for part in parts(node) if part.type == "arguments"]
    first, *mixins = _types_after_new(node, body) or [node]
    if first.type == "applied_constructor_type":
        first, *listed = parts(first)
    base = instance = UNKNOWN
    if first.type in NAMED:
        given = type_arguments(b, first)
        made = use_type(b, first_part(first) or first if given else first, f.CALLS, len(given))
        instance = typed.construct(b, made, arguments_in(b, listed[0] if listed else None), given)
        base = b.add(f.InstanceOf(made, given))
    for later in listed[1:]:
        b.visit(later)
    bases = [*reversed([b.visit(mixin) for mixin in mixins]), base]
    return anonymous_class(b, bases, body) if body is not None or mixins else instance


def _types_after_new(node: Node, body: Node | None) -> list[Node]:
    named = [part for part in parts(node) if part != body and part.type != "arguments"]
    return [one for part in named for one in (parts(part) if part.type == "compound_type" else [part])]


@HANDLERS.on("ascription_expression")
def _ascription(b: Builder, node: Node) -> int:
    value, declared = b.visit(first_part(node)), node.child_by_field_name("type")
    return value if declared is None or declared.type == "repeated_parameter_type" else b.visit(declared)


HANDLERS.on("try_expression")(first_value)
