"""Python as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import first_part, parts


def decorators(d: Dialect, node: Node) -> list[Term]:
    return [d.term(first_part(part)) for part in parts(node) if part.type == "decorator"]


def _decorated(d: Dialect, node: Node) -> Term:
    return shapes.marked(d.field(node, "definition"), decorators(d, node))


def _function(d: Dialect, node: Node) -> Term:
    listed = parts(node.child_by_field_name("parameters"))
    parameters = [shapes.parameter(part, first_part(part) or part) for part in listed]
    return shapes.function(node, [p for p in parameters if p.name not in ("self", "cls")], [d.field(node, "body")])


def _class(d: Dialect, node: Node) -> Term:
    bases, body = node.child_by_field_name("superclasses"), node.child_by_field_name("body")
    return shapes.class_of(node, d.inside(bases), d.inside(body))


def _for(d: Dialect, node: Node) -> Term:
    return shapes.loop(node, node.child_by_field_name("left"), d.field(node, "right"), [d.field(node, "body")])


DIALECT = Dialect(
    {
        "identifier": shapes.name,
        "attribute": shapes.member("object", "attribute"),
        "call": shapes.call("function"),
        "keyword_argument": shapes.pair("name", "value"),
        "pair": shapes.pair("key", "value"),
        "string": shapes.string("interpolation", delimiters=("string_start", "string_end")),
        "concatenated_string": shapes.holding(t.SUM),
        "binary_operator boolean_operator": shapes.binary(plus="+", either="or"),
        "conditional_expression": shapes.choice(0, 2),
        "list tuple set expression_list": shapes.holding(t.LIST),
        "list_splat": shapes.holding(t.SPREAD),
        "dictionary": shapes.holding(t.MAP),
        "parenthesized_expression expression_statement await": shapes.through,
        "assignment": shapes.binding(t.ASSIGN, "left", "right"),
        "augmented_assignment": shapes.binding(t.EXTEND, "left", "right"),
        "return_statement": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "for_statement": _for,
        "decorated_definition": _decorated,
        "function_definition lambda": _function,
        "class_definition": _class,
        "import_statement import_from_statement": shapes.skipped,
    },
    assignment_declares=True,
)
