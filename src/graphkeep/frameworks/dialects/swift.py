"""Swift as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _member(d: Dialect, node: Node) -> Term:
    at = first_part(node.child_by_field_name("suffix"))
    return Term(t.MEMBER, node, name=spelled(at), head=d.field(node, "target"), at=at)


def _call(d: Dialect, node: Node) -> Term:
    """A trailing closure is the last argument, also where the grammar reads it as a call of its own."""
    callee, given = d.term(first_part(node)), parts(child_of_type(node, "call_suffix"))
    arguments = [
        term for part in given for term in (d.inside(part) if part.type == "value_arguments" else [d.term(part)])
    ]
    if callee.kind == t.CALL and given and given[0].type == "lambda_literal":
        callee.items = [*callee.items, *arguments]
        callee.node = node
        return callee
    return shapes.call_of(callee, node, arguments)


def _argument(d: Dialect, node: Node) -> Term:
    label, value = node.child_by_field_name("name"), d.field(node, "value")
    return Term(t.PAIR, node, [value], name=spelled(label)) if label else value


def _function(d: Dialect, node: Node) -> Term:
    parameters = []
    for part in [part for part in parts(node) if part.type == "parameter"]:
        own, *_, typed = [*part.children_by_field_name("name"), parts(part)[-1]]
        parameters.append(shapes.parameter(part, own, typed))
    return shapes.function(node, parameters, [d.field(node, "body")])


def _closure(d: Dialect, node: Node) -> Term:
    listed = parts(first_part(node.child_by_field_name("type")))
    parameters = [shapes.parameter(part, first_part(part)) for part in listed if part.type == "lambda_parameter"]
    body = d.term(child_of_type(node, "statements"))
    return Term(t.FUNCTION, node, [body], parameters=parameters or [Term(t.PARAMETER, node.children[0], name="$0")])


def _class(d: Dialect, node: Node) -> Term:
    return shapes.class_of(node, [], d.inside(node.child_by_field_name("body")))


DIALECT = Dialect(
    {
        "simple_identifier": shapes.name,
        "navigation_expression": _member,
        "call_expression": _call,
        "value_argument": _argument,
        "line_string_literal": shapes.string("interpolated_expression"),
        "additive_expression": shapes.binary(plus="+"),
        "array_literal": shapes.holding(t.LIST),
        "try_expression await_expression prefix_expression pattern": shapes.last_part,
        "property_declaration": shapes.binding(t.DECLARE, "name", "value"),
        "control_transfer_statement": shapes.holding(t.RETURN),
        "statements": shapes.holding(t.BLOCK),
        "function_declaration": _function,
        "lambda_literal": _closure,
        "class_declaration": _class,
        "import_declaration": shapes.skipped,
    },
    sees_fields=True,
)
