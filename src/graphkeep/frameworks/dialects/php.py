"""PHP as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _method_call(d: Dialect, node: Node) -> Term:
    callee = shapes.member("scope" if node.type.startswith("scoped") else "object", "name")(d, node)
    callee.node = callee.at or node  # no node spans the receiver and the name alone
    return shapes.call_of(callee, node, d.inside(node.child_by_field_name("arguments")))


def _entry(d: Dialect, node: Node) -> Term:
    """An argument or an item of an array, either of which may have a key before it."""
    *key, value = d.inside(node) or [t.ABSENT]
    return Term(t.PAIR, node, [value], name=key[0].name if key[0].kind != t.MEMBER else "") if key else value


def _array(d: Dialect, node: Node) -> Term:
    items = d.inside(node)
    return Term(t.MAP if any(item.kind == t.PAIR for item in items) else t.LIST, node, items)


def _class_constant(d: Dialect, node: Node) -> Term:
    return Term(t.MEMBER, node, name=spelled(node).rpartition(":")[2], head=d.term(first_part(node)))


def _function(d: Dialect, node: Node) -> Term:
    listed = parts(node.child_by_field_name("parameters"))
    parameters = [shapes.parameter(part, part.child_by_field_name("name")) for part in listed]
    body = d.field(node, "body")
    body = shapes.returning(body) if node.type == "arrow_function" else body
    return shapes.function(node, parameters, [body], _attributes(d, node))


def _class(d: Dialect, node: Node) -> Term:
    bases, members = d.inside(child_of_type(node, "base_clause")), d.inside(node.child_by_field_name("body"))
    return shapes.class_of(node, bases, members, _attributes(d, node))


def _attributes(d: Dialect, node: Node) -> list[Term]:
    listed = [attribute for group in parts(node.child_by_field_name("attributes")) for attribute in parts(group)]
    return [shapes.call_of(d.term(first_part(a)), a, d.inside(a.child_by_field_name("parameters"))) for a in listed]


def _declared_member(d: Dialect, node: Node) -> Term:
    name, *value = d.inside(node)
    return Term(t.DECLARE, node, value, head=name)


def _conditional(d: Dialect, node: Node) -> Term:
    """The last branch stands for the usual case. `a ?: b` has no middle."""
    return Term(t.EITHER, node, [d.field(node, "body") or d.field(node, "condition"), d.field(node, "alternative")])


def _require(d: Dialect, node: Node) -> Term:
    return Term(t.CALL, node, d.inside(node), name="require")


DIALECT = Dialect(
    {
        "name qualified_name variable_name": shapes.name,
        "member_call_expression scoped_call_expression": _method_call,
        "function_call_expression": shapes.call("function"),
        "member_access_expression": shapes.member("object", "name"),
        "class_constant_access_expression": _class_constant,
        "argument array_element_initializer": _entry,
        "array_creation_expression": _array,
        "string encapsed_string": shapes.string(
            "variable_name", "member_access_expression", "member_call_expression", "subscript_expression"
        ),
        "conditional_expression": _conditional,
        "return_statement": shapes.holding(t.RETURN),
        "class_declaration trait_declaration": _class,
        "property_element const_element": _declared_member,
        "binary_expression": shapes.binary(plus=".", either="??"),
        "parenthesized_expression expression_statement": shapes.through,
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "compound_statement": shapes.holding(t.BLOCK),
        "anonymous_function arrow_function function_definition method_declaration": _function,
        "require_expression require_once_expression include_expression include_once_expression": _require,
        "namespace_use_declaration": shapes.skipped,
    },
    assignment_declares=True,
)
