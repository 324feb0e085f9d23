"""Java as terms, as far as annotations and constants need it."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import child_of_type


def _class(d: Dialect, node: Node) -> Term:
    members = d.inside(node.child_by_field_name("body"))
    return shapes.class_of(node, [], members, d.inside(child_of_type(node, "modifiers")))


def _method(d: Dialect, node: Node) -> Term:
    return shapes.function(node, [], [], d.inside(child_of_type(node, "modifiers")))


DIALECT = Dialect(
    {
        "identifier": shapes.name,
        "field_access": shapes.member("object", "field"),
        "scoped_identifier": shapes.member("scope", "name"),
        "annotation marker_annotation": shapes.call("name"),
        "element_value_pair": shapes.pair("key", "value"),
        "element_value_array_initializer": shapes.holding(t.LIST),
        "string_literal": shapes.string(),
        "binary_expression": shapes.binary(plus="+"),
        "parenthesized_expression": shapes.through,
        "variable_declarator": shapes.binding(t.DECLARE, "name", "value"),
        "class_declaration interface_declaration record_declaration": _class,
        "method_declaration constructor_declaration": _method,
        "import_declaration": shapes.skipped,
    },
    sees_fields=True,
)
