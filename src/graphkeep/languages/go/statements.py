"""Go statements: the scopes that they open and the variables that they declare."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.go.expressions import assign_to
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, block, child_of_type, parts

HANDLERS = Handlers()
HANDLERS.on("block", "if_statement", "for_statement", "expression_switch_statement")(block)
HANDLERS.on("expression_case", "default_case", "communication_case")(block)


def values_for(b: Builder, count: int, right: Node | None) -> list[int]:
    """A value for each name on the left, where one call may give them all."""
    expressions = parts(right) if right is None or right.type == "expression_list" else [right]
    values = [b.visit(expression) for expression in expressions]
    if len(values) == 1 < count and expressions[0].type in ("call_expression", "type_conversion_expression"):
        return [b.position(values[0], index) for index in range(count)]
    return (values + [UNKNOWN] * count)[:count]


def _declare(b: Builder, node: Node, values: list[int]) -> None:
    names = parts(node.child_by_field_name("left"))
    if child_of_type(node, ":=") is None:
        assign_to(b, node.child_by_field_name("left"))
        return
    for name, value in zip(map(b.text, names), values, strict=False):
        # Declaring a name again in its own scope only assigns to it.
        if name not in b.scope.bindings:
            b.bind(name, value, variable=True)


@HANDLERS.on("short_var_declaration", "receive_statement")
def _short_declaration(b: Builder, node: Node) -> int:
    _declare(b, node, values_for(b, len(parts(node.child_by_field_name("left"))), node.child_by_field_name("right")))
    return UNKNOWN


@HANDLERS.on("assignment_statement")
def _assignment(b: Builder, node: Node) -> int:
    assign_to(b, node.child_by_field_name("left"))
    b.visit_field(node, "right")
    return UNKNOWN


@HANDLERS.on("inc_statement", "dec_statement")
def _step(b: Builder, node: Node) -> int:
    assign_to(b, node)
    return UNKNOWN


@HANDLERS.on("range_clause")
def _range(b: Builder, node: Node) -> int:
    items = b.visit_field(node, "right")
    _declare(b, node, [b.member(items, f.KEY), b.member(items, f.ELEMENT)])
    return UNKNOWN


@HANDLERS.on("type_switch_statement")
def _type_switch(b: Builder, node: Node) -> int:
    b.push_scope(BLOCK)
    b.visit_field(node, "initializer")
    value, alias = b.visit_field(node, "value"), b.text(node.child_by_field_name("alias"))
    for case in (part for part in parts(node) if part.type in ("type_case", "default_case")):
        tested = [b.visit(typed) for typed in case.children_by_field_name("type") if typed.is_named]
        b.push_scope(BLOCK)
        b.bind(alias, tested[0] if len(tested) == 1 else value, variable=True)
        b.visit(child_of_type(case, "statement_list"))
        b.pop_scope()
    b.pop_scope()
    return UNKNOWN
