"""Java as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import TYPE
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _marks(d: Dialect, node: Node) -> list[Term]:
    return d.inside(child_of_type(node, "modifiers"))


def _class(d: Dialect, node: Node) -> Term:
    return shapes.class_of(node, [], d.inside(node.child_by_field_name("body")), _marks(d, node))


def _function(d: Dialect, node: Node) -> Term:
    listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    each = [listed] if listed is not None and listed.type == "identifier" else parts(listed)
    parameters = [shapes.marked(shapes.parameter(p, p.child_by_field_name("name") or p), _marks(d, p)) for p in each]
    is_block = body is None or body.type in ("block", "constructor_body")
    statements = d.inside(body) if is_block else [shapes.returning(d.term(body))]
    returns = Term(t.PAIR, node, [d.field(node, "type")], name=TYPE)
    return shapes.function(node, parameters, [returns, *statements], _marks(d, node))


def _call(d: Dialect, node: Node) -> Term:
    has_receiver = node.child_by_field_name("object") is not None
    callee = shapes.member("object", "name")(d, node) if has_receiver else d.field(node, "name")
    # The grammar has no node for the method alone, and the call's node stands for its result.
    callee.node = callee.at
    return shapes.call_of(callee, node, d.inside(node.child_by_field_name("arguments")))


def _new(d: Dialect, node: Node) -> Term:
    call = shapes.call("type")(d, node)
    body = child_of_type(node, "class_body")
    return Term(t.OTHER, node, [call, d.term(body)]) if body else call


def _method_reference(d: Dialect, node: Node) -> Term:
    name = node.children[-1]
    return Term(t.MEMBER, node, name=spelled(name), head=d.term(first_part(node)), at=name)


def _declarator(d: Dialect, node: Node) -> Term:
    declared, declaration = shapes.binding(t.DECLARE, "name", "value")(d, node), node.parent or node
    declared.typed = spelled(declaration.child_by_field_name("type")).removeprefix("var")
    return shapes.marked(declared, _marks(d, declaration))


def _declarators(d: Dialect, node: Node) -> Term:
    return Term(t.OTHER, node, [d.term(part) for part in node.children_by_field_name("declarator")])


DIALECT = Dialect(
    {
        "identifier type_identifier this": shapes.name,
        "field_access": shapes.member("object", "field"),
        "scoped_identifier": shapes.member("scope", "name"),
        "annotation marker_annotation": shapes.call("name"),
        "method_invocation": _call,
        "object_creation_expression": _new,
        "method_reference": _method_reference,
        "element_value_pair": shapes.pair("key", "value"),
        "element_value_array_initializer": shapes.holding(t.LIST),
        "string_literal": shapes.string(),
        "binary_expression": shapes.binary(plus="+"),
        "ternary_expression": shapes.choice(1, 2),
        "parenthesized_expression expression_statement class_literal generic_type": shapes.through,
        "field_declaration constant_declaration local_variable_declaration": _declarators,
        "variable_declarator": _declarator,
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "return_statement": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "class_declaration interface_declaration record_declaration enum_declaration": _class,
        "method_declaration constructor_declaration lambda_expression": _function,
        "import_declaration package_declaration": shapes.skipped,
    },
    sees_fields=True,
)
