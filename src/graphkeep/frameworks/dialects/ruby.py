"""Ruby as terms. A call's block is its last argument."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import first_part, parts


def _call(d: Dialect, node: Node) -> Term:
    has_receiver = node.child_by_field_name("receiver") is not None
    callee = shapes.member("receiver", "method")(d, node) if has_receiver else d.field(node, "method")
    if has_receiver:
        callee.node = callee.at or node  # no node spans the receiver and the name alone
    call = shapes.call_of(callee, node, [*d.inside(node.child_by_field_name("arguments")), d.field(node, "block")])
    if call.name == "each" and (body := call.item(0)).kind == t.FUNCTION:
        return Term(t.LOOP, node, body.items, head=call.receiver, parameters=body.parameters[:1])
    if call.name in ("let", "let!") and call.item(0).kind == t.TEXT and (body := call.item(1)).kind == t.FUNCTION:
        # In a spec it declares a variable, which holds the block's last value.
        return Term(t.DECLARE, node, body.items[::-1], head=Term(t.NAME, call.item(0).node, name=call.item(0).name))
    return call


def _block(d: Dialect, node: Node) -> Term:
    listed = node.child_by_field_name("parameters")
    parameters = [shapes.parameter(part, part) for part in (listed.named_children if listed else ())]
    return shapes.function(node, parameters, d.inside(node.child_by_field_name("body")))


def _method(d: Dialect, node: Node) -> Term:
    """Its last statement gives its result."""
    listed = parts(node.child_by_field_name("parameters"))
    parameters = [shapes.parameter(part, part.child_by_field_name("name") or part) for part in listed]
    body = node.child_by_field_name("body")
    *statements, last = (d.inside(body) if body and body.type == "body_statement" else [d.term(body)]) or [t.ABSENT]
    return shapes.function(node, parameters, [*statements, last if last.kind == t.RETURN else shapes.returning(last)])


def _class(d: Dialect, node: Node) -> Term:
    bases, members = d.inside(node.child_by_field_name("superclass")), d.inside(node.child_by_field_name("body"))
    return shapes.class_of(node, bases, members)


def _symbol(d: Dialect, node: Node) -> Term:
    return Term(t.TEXT, node, name=spelled(node).removeprefix(":"))


def _pair(d: Dialect, node: Node) -> Term:
    """`"path" => "controller#action"` is two arguments, since its key may be any string."""
    key, value = d.field(node, "key"), d.field(node, "value")
    is_option = node.children[1].type == ":" or spelled(key.node).startswith(":")
    return Term(t.PAIR, node, [value], name=key.name) if is_option else Term(t.SPREAD, node, [key, value])


DIALECT = Dialect(
    {
        "identifier constant scope_resolution": shapes.name,
        "call": _call,
        "block do_block": _block,
        "method singleton_method": _method,
        "class module": _class,
        "return": lambda d, node: Term(t.RETURN, node, d.inside(first_part(node))),
        "conditional": shapes.choice(1, 2),
        "binary": shapes.binary(plus="+", either="||"),
        "string bare_string bare_symbol delimited_symbol": shapes.string("interpolation"),
        "simple_symbol hash_key_symbol": _symbol,
        "pair": _pair,
        "hash": shapes.holding(t.MAP),
        "array string_array symbol_array": shapes.holding(t.LIST),
        "parenthesized_statements": shapes.through,
        "assignment": shapes.binding(t.DECLARE, "left", "right"),
    }
)
