"""Swift expressions other than calls: the sites in them and the values that they have."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.native import standard
from graphkeep.languages.swift.types import named_type, type_in
from graphkeep.languages.syntax import (
    Handlers,
    base_receiver,
    child_of_type,
    element_of,
    first_part,
    inner_value,
    parts,
)
from graphkeep.languages.typed.fields import assigned

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "nil_literal")
HANDLERS.constant(UNKNOWN, "comment", "multiline_comment", "value_argument_label", "statement_label")
HANDLERS.on("try_expression", "await_expression", "directly_assignable_expression")(inner_value)

CHAIN_LINKS = frozenset({"call_expression", "navigation_expression", "try_expression", "await_expression"})
LITERALS = {
    "integer_literal": "Int",
    "real_literal": "Double",
    "boolean_literal": "Bool",
    "line_string_literal": "String",
    "multi_line_string_literal": "String",
    **dict.fromkeys(("comparison_expression", "check_expression"), "Bool"),
    **dict.fromkeys(("conjunction_expression", "disjunction_expression"), "Bool"),
}


@HANDLERS.on(*LITERALS)
def _literal(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return standard(b, LITERALS[node.type])


@HANDLERS.on("equality_expression")
def _equality(b: Builder, node: Node) -> int:
    value = UNKNOWN
    for part in parts(node):
        value = visit_as(b, part, value)
    return standard(b, "Bool")


@HANDLERS.on("self_expression")
def _self(b: Builder, node: Node) -> int:
    return b.frame.receiver


HANDLERS.on("super_expression")(base_receiver)


@HANDLERS.on("simple_identifier")
def _name(b: Builder, node: Node) -> int:
    name = b.text(node)
    if name == "Self":
        return b.frame.receiver
    if name.startswith(("$", "_")) and not b.scope.bound_so_far(name, True) and not name[1:2].isalpha():
        return UNKNOWN
    _use_wrapped(b, node, None)
    return places.use(b, node, f.REFERENCES, f.ANYTHING)


def _use_wrapped(b: Builder, name: Node, owner: int | None) -> None:
    """`$total` is what the wrapper of `total` offers."""
    word = b.text(name)[1:] if b.source.startswith(b"$", name.start_byte) else ""
    if word[:1].isalpha() and (owner is not None or places.bound(b, word) is None):
        b.site(f.REFERENCES, places.look_up(b, word, f.VALUES, owner=owner), name)


def member_name(navigation: Node) -> Node | None:
    suffix = navigation.child_by_field_name("suffix")
    return suffix.child_by_field_name("suffix") if suffix is not None else None


def owner_of(b: Builder, navigation: Node) -> int:
    target = first_part(navigation)
    value = b.visit(target)
    return b.fallback(value, standard(b, "View")) if target is not None and _is_view(b, target) else value


def _is_view(b: Builder, node: Node) -> bool:
    """A chain of SwiftUI's modifiers is a view, whatever they were given."""
    head = b.text(chain_start(node)) if node.type == "call_expression" else ""
    is_broken_up = b.source[node.end_byte : node.end_byte + 1] == b"\n"
    return is_broken_up and (head[:1].isupper() or head in ("content", "self")) and b.mentions(b"import SwiftUI")


@HANDLERS.on("navigation_expression")
def _member(b: Builder, node: Node) -> int:
    owner, name = owner_of(b, node), member_name(node)
    if name is None or (owner == UNKNOWN and b.text(name) == "self"):
        return UNKNOWN
    if name.type == "integer_literal":
        return b.position(owner, int(b.text(name))) if b.text(name).isdecimal() else UNKNOWN
    if b.text(name) == "self":
        return b.add(f.ClassOf(b.add(f.InstanceOf(owner))))
    _use_wrapped(b, name, owner)
    return places.use(b, name, f.REFERENCES, f.ANYTHING, owner=owner)


@HANDLERS.on("key_path_expression")
def _key_path(b: Builder, node: Node) -> int:
    root = child_of_type(node, "type_identifier")
    return b.add(f.InstanceOf(places.use(b, root, f.REFERENCES, f.TYPES))) if root is not None else UNKNOWN


def is_implicit_member(node: Node) -> bool:
    """`.name`, which is a member of the type that the place expects."""
    return node.type == "prefix_expression" and node.children[0].type == "."


@HANDLERS.on("prefix_expression")
def _prefix(b: Builder, node: Node) -> int:
    target = parts(node)[-1] if parts(node) else None
    if not is_implicit_member(node):
        return assigned(b, target) if b.source.startswith(b"&", node.start_byte) else b.visit(target)
    if target is None or target.type != "simple_identifier":
        return UNKNOWN
    expected = b.frame.expected
    return b.fallback(places.use(b, target, f.REFERENCES, f.VALUES, owner=expected), expected)


@HANDLERS.on("postfix_expression")
def _postfix(b: Builder, node: Node) -> int:
    return b.visit_field(node, "target")


def chain_start(node: Node) -> Node:
    while node.type in CHAIN_LINKS and (head := node.child_by_field_name("expr") or node.named_child(0)) is not None:
        node = head
    return node


def waits_for_type(node: Node) -> bool:
    if node.type in ("array_literal", "ternary_expression"):
        return any(map(waits_for_type, parts(node)[-2:]))
    return (head := chain_start(node)).type == "lambda_literal" or is_implicit_member(head)


def visit_as(b: Builder, node: Node | None, expected: int) -> int:
    """Visit an expression in a place that expects a type."""
    outer, b.frame.expected = b.frame.expected, expected if node is not None and waits_for_type(node) else UNKNOWN
    value = b.visit(node)
    b.frame.expected = outer
    return value


@HANDLERS.on("as_expression")
def _cast(b: Builder, node: Node) -> int:
    b.visit_field(node, "expr")
    return type_in(b, node)


@HANDLERS.on("nil_coalescing_expression")
def _coalescing(b: Builder, node: Node) -> int:
    first, *rest = parts(node)
    value = b.visit(first)
    for other in rest:
        visit_as(b, other, value)
    return value


@HANDLERS.on("ternary_expression")
def _ternary(b: Builder, node: Node) -> int:
    expected = b.frame.expected
    return b.either([visit_as(b, part, expected if index else UNKNOWN) for index, part in enumerate(parts(node))][1:])


@HANDLERS.on("tuple_expression")
def _tuple(b: Builder, node: Node) -> int:
    items = tuple([b.visit(part) for part in node.children_by_field_name("value") if part.is_named])
    return items[0] if len(items) == 1 else b.add(f.TupleOf(items))


@HANDLERS.on("array_literal")
def _array(b: Builder, node: Node) -> int:
    expected = b.member(b.frame.expected, f.ELEMENT)
    return standard(b, "Array", element_of(b, [visit_as(b, part, expected) for part in parts(node)]))


@HANDLERS.on("dictionary_literal")
def _dictionary(b: Builder, node: Node) -> int:
    values = [b.visit(part) for part in parts(node)]
    return standard(b, "Dictionary", element_of(b, values[::2]), element_of(b, values[1::2]))


@HANDLERS.on("assignment")
def _assignment(b: Builder, node: Node) -> int:
    visit_as(b, parts(node)[-1], assigned(b, node.child_by_field_name("target")))
    return UNKNOWN


@HANDLERS.on("attribute")
def _attribute(b: Builder, node: Node) -> int:
    """A property wrapper, a result builder or an actor is a type."""
    name, *arguments = parts(node) or [node]
    if name.type == "user_type" and b.text(name)[:1].isupper():
        named_type(b, name)
        for argument in arguments:
            if argument.next_sibling is None or argument.next_sibling.type != ":":
                b.visit(argument)
    return UNKNOWN
