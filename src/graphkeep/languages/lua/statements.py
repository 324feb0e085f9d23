"""Lua statements: the scopes that they open, and what a file returns."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.lua.expressions import peek, table_literal
from graphkeep.languages.lua.fields import declare_fields
from graphkeep.languages.lua.tables import Names
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, block, child_of_type, first_part, parts

HANDLERS = Handlers()
HANDLERS.on("block")(block)


@HANDLERS.on("for_statement")
def _for(b: Builder, node: Node) -> int:
    clause = node.child_by_field_name("clause")
    if clause is None:
        return b.visit_children(node)
    if clause.type == "for_numeric_clause":
        names, values = parts(clause)[:1], [PRIMITIVE]
        for bound in parts(clause)[1:]:
            b.visit(bound)
    else:
        sources = parts(child_of_type(clause, "expression_list"))
        items = [b.visit(source) for source in sources]
        is_table = bool(sources) and b.text(sources[0].child_by_field_name("name")) in ("pairs", "ipairs")
        names, values = parts(first_part(clause)), [UNKNOWN, b.member(items[0], f.ELEMENT) if is_table else UNKNOWN]
    b.push_scope(BLOCK)
    for name, value in zip(names, values + [UNKNOWN] * len(names), strict=False):
        b.bind(b.text(name), value, variable=True)
    b.visit_field(node, "body")
    b.pop_scope()
    return UNKNOWN


@HANDLERS.on("repeat_statement")
def _repeat(b: Builder, node: Node) -> int:
    """The condition sees the body's locals."""
    b.push_scope(BLOCK)
    for statement in parts(node.child_by_field_name("body")):
        b.visit(statement)
    b.visit_field(node, "condition")
    b.pop_scope()
    return UNKNOWN


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    is_module = b.scope.function_scope() is b.module
    values = [_returned(b, value, is_module) for value in parts(first_part(node))]
    if is_module and values:
        b.facts.exports[f.WHOLE_MODULE] = b.either([b.facts.exports.get(f.WHOLE_MODULE, NOTHING), values[0]])
    b.frame.returns += values[:1]
    return UNKNOWN


def _returned(b: Builder, value: Node, is_module: bool) -> int:
    if value.type == "table_constructor":
        return table_literal(b, value, named=is_module or bool(b.frame.prefix))
    return peek(b, value) if is_module else b.visit(value)


def finish(b: Builder) -> None:
    declare_fields(b)
    b.finish()
    returned = b.facts.exports.get(f.WHOLE_MODULE)
    # A file that returns nothing is required for its globals. `default` would otherwise stand for the module.
    b.facts.exports |= b.state(Names).globals if returned is None else {"default": b.member(returned, "default")}
