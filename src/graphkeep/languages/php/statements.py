"""PHP statements: which assignments and type tests reach a use of a variable."""

from collections.abc import Callable

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.php.expressions import assign, narrow, visit_where
from graphkeep.languages.php.types import declared_type, tags
from graphkeep.languages.syntax import Handlers, comment_above, first_part, inner_value, parts

HANDLERS = Handlers()

EXITS = (b"return", b"throw", b"continue", b"break")


class Directives(dict[int, Callable[[Node], None]]):
    """What reads a statement that stands for a template's directive, by its first byte."""


@HANDLERS.on("if_statement", "else_if_clause", "while_statement")
def _conditional(b: Builder, node: Node) -> int:
    test, body = node.child_by_field_name("condition"), node.child_by_field_name("body")
    b.visit(test)
    visit_where(b, body, test, True)
    for alternative in node.children_by_field_name("alternative"):
        visit_where(b, alternative, test, False)
    statements = parts(body) if body is not None and body.type in ("compound_statement", "colon_block") else [body]
    last = statements[-1] if statements and node.type == "if_statement" else None
    if last is not None and b.source.startswith(EXITS, last.start_byte):
        narrow(b, test, False)
    return UNKNOWN


@HANDLERS.on("case_statement", "default_statement", "for_statement")
def _optional(b: Builder, node: Node) -> int:
    with b.branch():
        return b.visit_children(node)


@HANDLERS.on("foreach_statement")
def _foreach(b: Builder, node: Node) -> int:
    if len(pieces := parts(node)) < 2:
        return b.visit_children(node)
    items, target, *body = pieces
    element = b.member(b.visit(items), f.ELEMENT)
    *keys, value = parts(target) if target.type == "pair" else [target]
    with b.branch():
        for key in keys:
            assign(b, key, UNKNOWN)
        assign(b, value, element)
        _apply_comment(b, node, "")
        for statement in body:
            b.visit(statement)
    return UNKNOWN


@HANDLERS.on("catch_clause")
def _catch(b: Builder, node: Node) -> int:
    with b.branch():
        assign(b, node.child_by_field_name("name"), declared_type(b, node.child_by_field_name("type")))
        return b.visit_field(node, "body")


@HANDLERS.on("comment")
def _comment(b: Builder, node: Node) -> int:
    """`/** @var Cart $cart */` types a variable from there on."""
    if b.source.find(b"@var", node.start_byte, node.end_byte) >= 0:
        _bind_stated(b, tags(b, b.text(node).removesuffix("*/"), "var"))
    return UNKNOWN


@HANDLERS.on("expression_statement")
def _statement(b: Builder, node: Node) -> int:
    expression, directives = first_part(node), b.state(Directives)
    if directives and expression is not None and (read := directives.get(node.start_byte)):
        read(expression)
        return UNKNOWN
    b.visit(expression)
    if expression is not None and expression.type == "assignment_expression":
        _apply_comment(b, node, b.text(expression.child_by_field_name("left")))
    return UNKNOWN


def _apply_comment(b: Builder, statement: Node, assigned: str) -> None:
    """The comment above a statement is about the values that the statement gives."""
    stated = tags(b, comment_above(b, statement)[1], "var")
    _bind_stated(b, {assigned: stated[""]} if stated.keys() == {""} else stated)


def _bind_stated(b: Builder, stated: dict[str, int]) -> None:
    for name, value in stated.items():
        if name[1:].isidentifier() and value != UNKNOWN:
            b.bind(name, value, variable=True)


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    b.frame.returns.append(inner_value(b, node))
    return UNKNOWN
