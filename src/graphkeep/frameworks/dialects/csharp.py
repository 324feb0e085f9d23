"""C# as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _member(d: Dialect, node: Node) -> Term:
    name = d.field(node, "name")
    return Term(t.MEMBER, node, name=name.name, head=d.term(first_part(node)), at=name.at)


def _argument(d: Dialect, node: Node) -> Term:
    label, value = node.child_by_field_name("name"), shapes.last_part(d, node)
    return Term(t.PAIR, node, [value], name=spelled(label)) if label else value


def _marks(d: Dialect, node: Node) -> list[Term]:
    """The attributes, and the modifiers too."""
    marks = [shapes.name(d, part) for part in parts(node) if part.type == "modifier"]
    for attribute in [each for part in parts(node) if part.type == "attribute_list" for each in parts(part)]:
        arguments = d.inside(child_of_type(attribute, "attribute_argument_list"))
        marks.append(mark := shapes.call_of(d.field(attribute, "name"), attribute, arguments))
        mark.name = mark.name.removesuffix("Attribute")
    return marks


def _function(d: Dialect, node: Node) -> Term:
    listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    each = [listed] if listed is not None and listed.type == "implicit_parameter" else parts(listed)
    parameters = [shapes.marked(shapes.parameter(p, p.child_by_field_name("name") or p), _marks(d, p)) for p in each]
    value = first_part(body) if body is not None and body.type == "arrow_expression_clause" else body
    statements = d.inside(body) if body is None or body.type == "block" else [shapes.returning(d.term(value))]
    return shapes.function(node, parameters, statements, _marks(d, node))


def _class(d: Dialect, node: Node) -> Term:
    bases, members = d.inside(child_of_type(node, "base_list")), d.inside(node.child_by_field_name("body"))
    return shapes.class_of(node, bases, members, _marks(d, node))


def _declarator(d: Dialect, node: Node) -> Term:
    value = shapes.last_part(d, node) if child_of_type(node, "=") else ABSENT
    return Term(t.DECLARE, node, [value], head=d.field(node, "name"))


DIALECT = Dialect(
    {
        "identifier": shapes.name,
        "member_access_expression qualified_name": _member,
        "invocation_expression": shapes.call("function"),
        "object_creation_expression": shapes.call("type"),
        "argument attribute_argument": _argument,
        "string_literal verbatim_string_literal": shapes.string(),
        "interpolated_string_expression": shapes.string("interpolation", delimiters=("interpolation_start",)),
        "binary_expression": shapes.binary(plus="+", either="??"),
        "initializer_expression collection_expression": shapes.holding(t.LIST),
        "implicit_array_creation_expression array_creation_expression": shapes.last_part,
        "parenthesized_expression expression_statement await_expression generic_name": shapes.through,
        "collection_element expression_element": shapes.through,
        "variable_declarator": _declarator,
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "return_statement": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "method_declaration constructor_declaration local_function_statement lambda_expression": _function,
        "class_declaration record_declaration struct_declaration": _class,
        "using_directive": shapes.skipped,
    },
    sees_fields=True,
    has_extensions=True,
)
