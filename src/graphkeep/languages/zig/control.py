"""Blocks, branches and loops, and the values that their captures get."""

from functools import reduce

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import SAMPLED_ITEMS, Handlers, block, child_of_type, first_part, parts
from graphkeep.languages.zig.expressions import expecting

HANDLERS = Handlers()
HANDLERS.on("block")(block)


def _capture(b: Builder, payload: Node | None, values: list[int]) -> None:
    for index, name in enumerate(parts(payload)):
        b.bind(b.text(name), values[index] if index < len(values) else UNKNOWN, variable=True)


def _any_of(b: Builder, branches: list[int]) -> int:
    return reduce(b.fallback, list(dict.fromkeys(branches))[:SAMPLED_ITEMS], NOTHING)


@HANDLERS.on("if_statement", "if_expression", "if_type_expression", "while_statement", "while_expression")
@HANDLERS.on("for_statement", "for_expression")
def _branching(b: Builder, node: Node) -> int:
    """What stands in the parentheses is captured for the body, and an error for what follows `else`."""
    tested: list[int] = []
    results: list[int] = []
    values = tested
    b.push_scope(BLOCK)
    for child in node.children:
        if child.type == "payload":
            _capture(b, child, [b.member(value, f.ELEMENT) for value in tested] if "for" in node.type else tested)
        elif child.type in ("else", "else_clause"):
            b.pop_scope()
            b.push_scope(BLOCK)
            tested = []
        values = results if child.type == ")" else values
        if child.is_named and not child.is_extra and child.type != "payload":
            values.append(b.visit(child))
    b.pop_scope()
    # A condition that is known at compile time may choose between types or modules.
    return b.either(results) if node.type.startswith("if") and len(results) < 3 else UNKNOWN


@HANDLERS.on("else_clause", "errdefer_statement", "catch_expression")
def _on_error(b: Builder, node: Node) -> int:
    values = []
    with b.within(b.frame, BLOCK):
        for part in parts(node):
            if part.type == "payload":
                _capture(b, part, [])
            else:
                values.append(b.visit(part))
    return _any_of(b, values)


@HANDLERS.on("switch_expression")
def _switch(b: Builder, node: Node) -> int:
    value, results = b.visit(first_part(node)), []
    for case in [part for part in parts(node) if part.type == "switch_case"]:
        *tests, result = [part for part in parts(case) if part.type != "payload"] or [case]
        tag = tests[0].child_by_field_name("member") if tests and child_of_type(case, "inline") is None else None
        for test in tests:
            expecting(b, test, value)
        with b.within(b.frame, BLOCK):
            _capture(b, child_of_type(case, "payload"), [b.member(value, b.text(tag))] if tag is not None else [])
            results.append(b.visit(result) if result != case else NOTHING)
    return b.either(results) if len(results) <= SAMPLED_ITEMS else UNKNOWN


@HANDLERS.on("labeled_type_expression")
def _labelled_block(b: Builder, node: Node) -> int:
    outer, b.frame.yields = b.frame.yields, []
    b.visit_children(node)
    given, b.frame.yields = b.frame.yields, outer
    return _any_of(b, given[-1:]) if given else UNKNOWN


@HANDLERS.on("break_expression")
def _break(b: Builder, node: Node) -> int:
    b.frame.yields += [b.visit(part) for part in parts(node) if part.type != "break_label"]
    return NOTHING


@HANDLERS.on("return_expression")
def _return(b: Builder, node: Node) -> int:
    b.frame.returns.append(expecting(b, first_part(node), b.frame.expected_return))
    return NOTHING
