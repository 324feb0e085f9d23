"""Kotlin as terms."""

import re

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import THIS, TYPE, TYPE_ARGUMENT
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.kotlin.expressions import misread_generic_call
from graphkeep.languages.kotlin.types import TYPES, type_in
from graphkeep.languages.syntax import child_of_type, first_part, parts

MAKES_LIST = ("listOf", "setOf", "arrayOf")


def _marks(d: Dialect, node: Node) -> list[Term]:
    """The grammar may read the annotations of a class as an expression before it."""
    marks, stray = d.inside(child_of_type(node, "modifiers")), node.prev_named_sibling
    while stray is not None and stray.type == "annotated_expression" and len(parts(stray)) == 2:
        annotation, stray = parts(stray)
        given = [d.term(stray)] if stray.type == "parenthesized_expression" else []
        marks.append(shapes.call_of(mark, annotation, given) if (mark := d.term(annotation)).kind != t.CALL else mark)
    return marks


def _parameter(d: Dialect, node: Node, modifiers: Node | None) -> Term:
    parameter = shapes.parameter(node, child_of_type(node, "identifier"), type_in(node))
    if declared := d.term(type_in(node)):
        parameter.named = {TYPE: declared}
    return shapes.marked(parameter, [d.term(part) for part in parts(modifiers) if part.type == "annotation"])


def _class(d: Dialect, node: Node) -> Term:
    defined = shapes.class_of(node, [], d.inside(child_of_type(node, "class_body")), _marks(d, node))
    listed = child_of_type(child_of_type(node, "primary_constructor") or node, "class_parameters")
    defined.parameters = [_parameter(d, part, child_of_type(part, "modifiers")) for part in parts(listed)]
    return defined


def _function(d: Dialect, node: Node) -> Term:
    """What an extension is called on is its first parameter."""
    name, parameters = node.child_by_field_name("name") or node, []
    types = [part for part in parts(node) if part.type in TYPES]
    if types and types[0].end_byte <= name.start_byte:
        extended = types.pop(0)
        receiver = Term(t.PARAMETER, extended, name=THIS, typed=spelled(extended))
        parameters.append(shapes.marked(receiver, [Term(t.NAME, extended, name=THIS)]))
    for part in parts(child_of_type(node, "function_value_parameters")):
        if part.type == "parameter":
            before = part.prev_named_sibling
            parameters.append(_parameter(d, part, before if before and before.type == "parameter_modifiers" else None))
    body = first_part(child_of_type(node, "function_body"))
    statements = d.inside(body) if body is None or body.type == "block" else [shapes.returning(d.term(body))]
    returns = Term(t.PAIR, node, [d.term(each) for each in types], name=TYPE)
    return shapes.function(node, parameters, [returns, *statements], _marks(d, node))


def _lambda(d: Dialect, node: Node) -> Term:
    listed = child_of_type(node, "lambda_parameters")
    parameters = [_parameter(d, part, None) for part in parts(listed)]
    return shapes.function(node, parameters, [d.term(part) for part in parts(node) if part != listed])


def _call(d: Dialect, node: Node) -> Term:
    """The grammar nests `f(a) { }` as a call of `f(a)`."""
    block, inner, called = child_of_type(node, "annotated_lambda"), first_part(node), node
    if block and inner and inner.type == "call_expression" and not child_of_type(inner, "annotated_lambda"):
        called = inner
    arguments = [*d.inside(child_of_type(called, "value_arguments")), shapes.last_part(d, block) if block else ABSENT]
    given = type_in(first_part(child_of_type(called, "type_arguments")))
    if (function := first_part(called)) and function.type == "identifier" and spelled(function) in MAKES_LIST:
        return Term(t.LIST, node, arguments)
    return _call_of(d, node, function, given, arguments)


def _call_of(d: Dialect, node: Node, function: Node | None, given: Node | None, arguments: list[Term]) -> Term:
    type_argument = [Term(t.PAIR, given, [d.term(given)], name=TYPE_ARGUMENT)] if given else []
    return shapes.call_of(d.term(function), node, [*type_argument, *arguments])


def _binary(d: Dialect, node: Node) -> Term:
    if misread := misread_generic_call(node):
        function, given, arguments = misread
        return _call_of(d, node, function, given, list(map(d.term, arguments)))
    return shapes.binary(plus="+", either="?:")(d, node)


def _type(d: Dialect, node: Node) -> Term:
    name = [part for part in parts(node) if part.type == "identifier"][-1:] or [node]
    return Term(t.NAME, node, name=spelled(name[0]), at=name[0])


def _argument(d: Dialect, node: Node) -> Term:
    value = shapes.last_part(d, node)
    return Term(t.PAIR, node, [value], name=spelled(first_part(node))) if child_of_type(node, "=") else value


def _member(d: Dialect, node: Node) -> Term:
    """`Type::class` and `Type::class.java` stand for the type."""
    name, owner = shapes.last_part(d, node), first_part(node)
    if name.name == "class" or (name.name == "java" and spelled(owner).endswith("::class")):
        return d.term(owner)
    return Term(t.MEMBER, node, name=name.name, head=d.term(owner), at=name.at)


def _string(d: Dialect, node: Node) -> Term:
    """The grammar leaves `$name` as text."""
    pieces = re.split(r"(?<!\\)\$(\w+|\{[^}]*\})", spelled(node).strip('"'))
    inner = {spelled(part)[1:]: part for part in parts(node) if part.type == "interpolation"}
    items = []
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            items.append(Term(t.TEXT, node, name=piece))
        elif piece in inner:
            items.append(d.term(first_part(inner[piece])))
        else:
            items.append(Term(t.NAME, node, name=piece))
    return items[0] if len(items) == 1 else Term(t.SUM, node, items)


def _property(d: Dialect, node: Node) -> Term:
    variable, delegate = child_of_type(node, "variable_declaration"), child_of_type(node, "property_delegate")
    value = shapes.last_part(d, node) if child_of_type(node, "=") or delegate else ABSENT
    declared = Term(t.DECLARE, node, [value], head=d.term(first_part(variable)), typed=spelled(type_in(variable)))
    return shapes.marked(declared, d.inside(child_of_type(node, "modifiers")))


def _for(d: Dialect, node: Node) -> Term:
    variable, *rest = parts(node) or [node]
    return shapes.loop(
        node, first_part(variable), d.term(rest[0] if rest else None), [d.term(part) for part in rest[1:]]
    )


DIALECT = Dialect(
    {
        "identifier this_expression": shapes.name,
        "user_type": _type,
        "navigation_expression": _member,
        "call_expression constructor_invocation": _call,
        "value_argument": _argument,
        "collection_literal": shapes.holding(t.LIST),
        "string_literal": _string,
        "binary_expression": _binary,
        "annotation parenthesized_expression nullable_type": shapes.last_part,
        "property_declaration": _property,
        "assignment": shapes.binding(t.ASSIGN, "left", "right"),
        "return_expression": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "for_statement": _for,
        "class_declaration object_declaration": _class,
        "function_declaration": _function,
        "lambda_literal": _lambda,
        "import package_header annotated_expression": shapes.skipped,
    },
    sees_fields=True,
    has_extensions=True,
)
