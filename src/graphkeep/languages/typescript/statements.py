"""TypeScript and JavaScript statements: the scopes that they open."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, block, first_part, parts
from graphkeep.languages.typescript.expressions import narrow_by
from graphkeep.languages.typescript.functions import visit_expecting
from graphkeep.languages.typescript.names import bind_pattern

HANDLERS = Handlers()

EXITS = frozenset({"return_statement", "throw_statement", "continue_statement", "break_statement"})
HANDLERS.on("statement_block", "for_statement", "switch_body")(block)


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    value = first_part(node)
    if value is not None:
        b.frame.returns.append(visit_expecting(b, value, b.frame.expected_return, named=b.frame.names_results))
    return UNKNOWN


@HANDLERS.on("if_statement")
def _if(b: Builder, node: Node) -> int:
    condition, body = node.child_by_field_name("condition"), node.child_by_field_name("consequence")
    b.visit(condition)
    for side, holds in ((body, True), (node.child_by_field_name("alternative"), False)):
        with b.branch():
            narrow_by(b, condition, holds=holds)
            b.visit(side)
    last = parts(body)[-1:] if body is not None and body.type == "statement_block" else [body]
    if any(statement is not None and statement.type in EXITS for statement in last):
        narrow_by(b, condition, holds=False)
    return UNKNOWN


@HANDLERS.on("for_in_statement")
def _for_in(b: Builder, node: Node) -> int:
    items = b.visit_field(node, "right")
    element = b.member(items, f.ELEMENT) if b.text(node.child_by_field_name("operator")) == "of" else PRIMITIVE
    bind_pattern(b, node.child_by_field_name("left"), element, b.push_scope(BLOCK))
    b.visit_field(node, "body")
    b.pop_scope()
    return UNKNOWN


@HANDLERS.on("catch_clause")
def _catch(b: Builder, node: Node) -> int:
    b.visit_field(node, "type")
    bind_pattern(b, node.child_by_field_name("parameter"), UNKNOWN, b.push_scope(BLOCK))
    b.visit_field(node, "body")
    b.pop_scope()
    return UNKNOWN
