"""Rust as terms. Test modules are left out, as test files are."""

import re

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.facts import IN_VALUES
from graphkeep.languages.rust.context import item
from graphkeep.languages.syntax import child_of_type, first_part, parts

TEST_ATTRIBUTE = re.compile(r"cfg\(test\)|(?:\w+::)*test\b.*", re.DOTALL)
# These give back the same text.
CONVERSIONS = ("as_str", "to_string", "to_owned", "into", "clone")


def _attributes(node: Node) -> list[Node]:
    found = []
    previous = node.prev_named_sibling
    while previous is not None and (previous.type == "attribute_item" or previous.is_extra):
        found += parts(previous) if previous.type == "attribute_item" else []
        previous = previous.prev_named_sibling
    return found[::-1]


def _is_test(node: Node) -> bool:
    return any(TEST_ATTRIBUTE.fullmatch(spelled(attribute)) for attribute in _attributes(node))


def _tokens(d: Dialect, tree: Node | None) -> list[Term]:
    """The arguments of a macro or attribute: each a path, a literal, or `name = literal`."""
    groups: list[list[Node]] = [[]]
    for token in tree.children[1:-1] if tree is not None else ():
        if token.type == ",":
            groups.append([])
        elif not token.is_extra:
            groups[-1].append(token)
    return [_macro_argument(d, group) for group in groups if group]


def _macro_argument(d: Dialect, tokens: list[Node]) -> Term:
    # A path goes by its last name, whatever type arguments follow.
    angles = [index for index, token in enumerate(tokens) if token.type == "<" and tokens[index - 1].type == "::"]
    tokens = tokens[: angles[0] - 1] if angles and angles[0] > 1 else tokens
    first, last = tokens[0], tokens[-1]
    if len(tokens) == 1:
        return d.term(last)
    if len(tokens) == 3 and tokens[1].type == "=":
        return Term(t.PAIR, first, [d.term(last)], name=spelled(first))
    return Term(t.MEMBER, last, name=spelled(last), at=last)


def _attribute(d: Dialect, node: Node) -> Term:
    return shapes.call_of(d.term(first_part(node)), node, _tokens(d, node.child_by_field_name("arguments")))


def _macro(d: Dialect, node: Node) -> Term:
    name, arguments = d.field(node, "macro").name, _tokens(d, child_of_type(node, "token_tree"))
    if name != "format" or not arguments:
        return Term(t.SUM if name == "concat" else t.LIST, node, arguments)
    template, *given = arguments
    pieces = []
    for index, piece in enumerate(re.split(r"(?<!\{)(\{\w*\})(?!\})", template.name)):
        if index % 2 == 0:
            pieces.append(Term(t.TEXT, node, name=piece.replace("{{", "{").replace("}}", "}")))
        else:
            pieces.append(given.pop(0) if piece == "{}" and given else Term(t.NAME, template.node, name=piece[1:-1]))
    return Term(t.SUM, node, pieces)


def _call(d: Dialect, node: Node) -> Term:
    call = shapes.call("function")(d, node)
    return call.receiver if call.name in CONVERSIONS and call.receiver and not call.items else call


def _body(d: Dialect, body: Node | None) -> list[Term]:
    if body is None or body.type != "block":
        return [shapes.returning(d.term(body))]
    *statements, last = parts(body) or [body]
    is_value = last is not body and not last.type.endswith(("statement", "declaration", "item"))
    return [*map(d.term, statements), shapes.returning(d.term(last)) if is_value else d.term(last)]


def _function(d: Dialect, node: Node) -> Term:
    if _is_test(node):
        return ABSENT
    listed = [part for part in parts(node.child_by_field_name("parameters")) if part.type != "self_parameter"]
    parameters = [shapes.parameter(part, part.child_by_field_name("pattern") or part) for part in listed]
    marks = [_attribute(d, attribute) for attribute in _attributes(node)]
    return shapes.function(node, parameters, _body(d, node.child_by_field_name("body")), marks)


def _module(d: Dialect, node: Node) -> Term:
    return ABSENT if _is_test(node) else Term(t.BLOCK, node, d.inside(node.child_by_field_name("body")))


def _for(d: Dialect, node: Node) -> Term:
    return shapes.loop(node, node.child_by_field_name("pattern"), d.field(node, "value"), [d.field(node, "body")])


DIALECT = Dialect(
    {
        "identifier type_identifier field_identifier": shapes.name,
        "scoped_identifier scoped_type_identifier": shapes.member("path", "name"),
        "field_expression": shapes.member("value", "field"),
        "call_expression": _call,
        "macro_invocation": _macro,
        "string_literal raw_string_literal": shapes.string(),
        "array_expression tuple_expression": shapes.holding(t.LIST),
        "parenthesized_expression expression_statement try_expression await_expression": shapes.through,
        "generic_function generic_type": shapes.through,
        "reference_expression": shapes.last_part,
        "let_declaration": shapes.binding(t.DECLARE, "pattern", "value"),
        "const_item static_item field_declaration": shapes.binding(t.DECLARE, "name", "value"),
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "return_expression": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "for_expression": _for,
        "function_item closure_expression": _function,
        "mod_item": _module,
        "use_declaration attribute_item macro_definition": shapes.skipped,
    },
    look_up=lambda b, name: item(b, IN_VALUES, name),
)
