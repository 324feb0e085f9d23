"""Blocks, branches and loops: the scopes that they open, and the values that they give."""

import re
from contextlib import nullcontext
from functools import reduce

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.rust.context import item_scope, name_of
from graphkeep.languages.rust.expressions import call
from graphkeep.languages.rust.paths import element
from graphkeep.languages.rust.patterns import bind_pattern
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import SAMPLED_ITEMS, Handlers, block, first_part, inner_value, parts

HANDLERS = Handlers()
HANDLERS.on("unsafe_block", "async_block", "const_block", "else_clause")(inner_value)
HANDLERS.on("while_expression")(block)

LEAVES_TYPES_OUT = re.compile(r"\b_\b")
EMPTY = re.compile(r"None|vec!\[\]|(?:\w+::)*(?:Vec|VecDeque|\w+Map|\w+Set)::(?:new|default|with_capacity)\(.*\)|")
DECLARATIONS = ("use_declaration", "macro_definition")


@HANDLERS.on("block")
def _block(b: Builder, node: Node) -> int:
    statements = parts(node)
    has_items = any(
        s.type in DECLARATIONS or (s.type.endswith("_item") and s.type != "attribute_item") for s in statements
    )
    with item_scope(b) if has_items else nullcontext(), b.within(b.frame, BLOCK):
        values = [b.visit(statement) for statement in statements]
    return values[-1] if values else NOTHING


@HANDLERS.on("expression_statement")
def _statement(b: Builder, node: Node) -> int:
    value = inner_value(b, node)
    return NOTHING if b.source.endswith(b";", 0, node.end_byte) else value


@HANDLERS.on("return_expression", "break_expression", "continue_expression")
def _jump(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return NOTHING


@HANDLERS.on("let_declaration", "let_condition")
def _let(b: Builder, node: Node) -> int:
    pattern, typed, value = (node.child_by_field_name(field) for field in ("pattern", "type", "value"))
    declared = b.visit(typed)
    given = call(b, value, typed) if value is not None and value.type == "call_expression" else b.visit(value)
    b.visit_field(node, "alternative")
    if typed is not None:
        given = b.fallback(declared, given) if LEAVES_TYPES_OUT.search(b.text(typed)) else declared
    bind_pattern(b, pattern, UNKNOWN if given == NOTHING else given)
    if typed is None and EMPTY.fullmatch(b.text(value)):
        b.scope.declared[name_of(b, pattern)] = given
    return NOTHING


def _best_of(b: Builder, branches: list[int]) -> int:
    """All branches have one type, so the one that says most about it will do."""
    known = [value for value in dict.fromkeys(branches) if value not in (UNKNOWN, NOTHING)]
    return reduce(b.fallback, known[:SAMPLED_ITEMS]) if known else min(branches, default=NOTHING)


@HANDLERS.on("if_expression")
def _if(b: Builder, node: Node) -> int:
    with b.within(b.frame, BLOCK):
        b.visit_field(node, "condition")
        first = b.visit_field(node, "consequence")
    return _best_of(b, [first, b.visit_field(node, "alternative")])


@HANDLERS.on("match_expression")
def _match(b: Builder, node: Node) -> int:
    value, results = b.visit_field(node, "value"), []
    for arm in parts(node.child_by_field_name("body")):
        with b.within(b.frame, BLOCK):
            bind_arm(b, arm, value)
            results.append(b.visit_field(arm, "value") if arm.type == "match_arm" else b.visit(arm))
    return _best_of(b, results)


def bind_arm(b: Builder, arm: Node, value: int) -> None:
    if (head := arm.child_by_field_name("pattern")) is not None:
        guard = head.child_by_field_name("condition")
        bind_pattern(b, first_part(head) if first_part(head) != guard else None, value)
        b.visit(guard)


@HANDLERS.on("for_expression")
def _for(b: Builder, node: Node) -> int:
    items = b.visit_field(node, "value")
    with b.within(b.frame, BLOCK):
        bind_pattern(b, node.child_by_field_name("pattern"), element(b, items))
        b.visit_field(node, "body")
    return NOTHING
