"""Go as terms."""

from itertools import zip_longest

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.syntax import child_of_type, parts


def _names(node: Node) -> list[Node]:
    return [name for name in node.children_by_field_name("name") if name.is_named]


def _function(d: Dialect, node: Node) -> Term:
    listed = parts(node.child_by_field_name("parameters"))
    parameters = [shapes.parameter(part, name) for part in listed for name in _names(part) or [part]]
    return shapes.function(node, parameters, d.inside(node.child_by_field_name("body")))


def _bindings(d: Dialect, node: Node) -> Term:
    targets = parts(node.child_by_field_name("left")) or _names(node)
    values = d.inside(node.child_by_field_name("right") or node.child_by_field_name("value"))
    kind = t.DECLARE
    if node.type == "assignment_statement":
        kind = t.ASSIGN if child_of_type(node, "=") else t.EXTEND
    typed = spelled(node.child_by_field_name("type"))
    pairs = zip_longest(map(d.term, targets), values, fillvalue=ABSENT)
    return Term(t.OTHER, node, [Term(kind, node, [value], head=target, typed=typed) for target, value in pairs])


def _literal(d: Dialect, node: Node) -> Term:
    items = d.inside(node.child_by_field_name("body") or node)
    if fields := _row_fields(node):
        rows = [_row(item.item(0) if item.kind == t.PAIR else item, fields) for item in items]
        return Term(t.LIST, node, rows, head=d.field(node, "type"))
    is_keyed = any(item.kind == t.PAIR for item in items)
    return Term(t.MAP if is_keyed else t.LIST, node, items, head=d.field(node, "type"))


def _row_fields(literal: Node) -> list[str]:
    """Of a table that declares its rows' struct in place, as a test's slice or map of cases does."""
    table = literal.child_by_field_name("type")
    row = child_of_type(table, "struct_type") if table else None
    declared = parts(child_of_type(row, "field_declaration_list")) if row else []
    return [spelled(name) for field in declared for name in _names(field) or [field]]


def _row(row: Term, fields: list[str]) -> Term:
    return Term(t.MAP, row.node, named=dict(zip(fields, row.items, strict=False))) if row.kind == t.LIST else row


def _for(d: Dialect, node: Node) -> Term:
    clause = child_of_type(node, "range_clause")
    variables = parts(clause.child_by_field_name("left")) if clause else []
    if clause is None or len(variables) != 2:
        return shapes.other(d, node)
    return shapes.loop(node, variables[1], d.field(clause, "right"), [d.field(node, "body")])


def _type(d: Dialect, node: Node) -> Term:
    return shapes.class_of(node, [], d.inside(node.child_by_field_name("type")))


DIALECT = Dialect(
    {
        "identifier field_identifier type_identifier package_identifier": shapes.name,
        "selector_expression": shapes.member("operand", "field"),
        "qualified_type": shapes.member("package", "name"),
        "call_expression": shapes.call("function"),
        "interpreted_string_literal raw_string_literal": shapes.string(),
        "binary_expression": shapes.binary(plus="+"),
        "composite_literal literal_value": _literal,
        "keyed_element": shapes.pair("key", "value"),
        "parenthesized_expression unary_expression literal_element expression_list": shapes.through,
        "short_var_declaration assignment_statement var_spec const_spec field_declaration": _bindings,
        "return_statement": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "for_statement": _for,
        "function_declaration method_declaration func_literal": _function,
        "type_spec": _type,
        "import_declaration": shapes.skipped,
    }
)
