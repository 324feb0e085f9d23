"""Kotlin expressions: the sites in them and the values that they have."""

import re
from functools import partial

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.kotlin.types import name_of, type_arguments, type_in, unpack
from graphkeep.languages.syntax import Handlers, base_receiver, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed import narrowing
from graphkeep.languages.typed.declarations import container, extension_body
from graphkeep.languages.typed.expressions import Argument
from graphkeep.languages.typed.fields import assigned, stepped

HANDLERS = Handlers()
HANDLERS.on("parenthesized_expression")(typed.only_part)
HANDLERS.on("annotated_expression", "labeled_expression")(inner_value)
typed.literals(
    HANDLERS,
    {
        "Char": "character_literal",
        "Int": "number_literal",
        "Double": "float_literal",
    },
)

OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
READABLE = f.VALUES | f.TYPES | f.GETTERS
NAME = re.compile(r"[^\W\d]\w*")


@HANDLERS.on("string_literal", "multiline_string_literal")
def _string(b: Builder, node: Node) -> int:
    """The grammar leaves `$name` as two pieces of text."""
    for part in node.named_children:
        if part.type != "string_content":
            b.visit(part)
        elif b.source.endswith(b"$", 0, part.start_byte) and not b.source.endswith(b"\\$", 0, part.start_byte):
            name = NAME.match(b.text(part))
            if name and places.bound(b, name[0]) is None:
                b.site(f.REFERENCES, places.look_up(b, name[0], READABLE), part)
    return container(b, "String")


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node) -> int:
    name = b.text(node)
    if name in ("null", "break", "continue"):
        return NOTHING
    return container(b, "Boolean") if name in ("true", "false") else places.use(b, node, f.REFERENCES, READABLE)


@HANDLERS.on("this_expression")
def _this(b: Builder, node: Node) -> int:
    label = name_of(b, node)
    labelled = places.bound(b, "this@" + label if label else "this")
    if labelled is not None:
        return labelled
    return typed.receiver_named(b, label) if label else b.frame.receiver


@HANDLERS.on("super_expression")
def _super(b: Builder, node: Node) -> int:
    chosen = b.nodes[b.visit(type_in(node))]
    return chosen.named if isinstance(chosen, f.InstanceOf) else base_receiver(b, node)


@HANDLERS.on("navigation_expression", "callable_reference")
def _member(b: Builder, node: Node) -> int:
    pieces = parts(node)
    owner = b.visit(pieces[0]) if len(pieces) > 1 or node.type == "navigation_expression" else None
    if child_of_type(node, "::") is None:
        return places.use(b, pieces[-1], f.REFERENCES, READABLE, owner=owner) if len(pieces) > 1 else UNKNOWN
    if b.text(node).endswith("::class"):
        return container(b, "KClass", b.add(f.InstanceOf(owner or UNKNOWN)))
    return places.use(b, pieces[-1], f.REFERENCES, f.ANYTHING, owner=owner) if pieces else UNKNOWN


def _argument(node: Node, *, is_trailing: bool = False) -> Argument:
    if node.type != "lambda_literal":
        return Argument(node)
    return Argument(node, len(parts(child_of_type(node, "lambda_parameters"))) or 1, is_trailing=is_trailing)


def arguments_in(b: Builder, listed: Node | None) -> list[Argument]:
    named = [(parts(argument), child_of_type(argument, "=") is not None) for argument in parts(listed)]
    return [
        _argument(pieces[-1]).labelled(b, pieces[0]) if has_label else _argument(pieces[-1])
        for pieces, has_label in named
        if pieces
    ]


@HANDLERS.on("call_expression")
def _call(b: Builder, node: Node) -> int:
    block = child_of_type(node, "annotated_lambda")
    trailing = [_argument(parts(block)[-1], is_trailing=True)] if parts(block) else []
    inner = first_part(node)
    # The grammar nests `f(a) { }` as a call of `f(a)`.
    if trailing and len(parts(node)) == 2 and inner is not None and inner.type == "call_expression":
        node = inner if child_of_type(inner, "annotated_lambda") is None else node
    arguments = arguments_in(b, child_of_type(node, "value_arguments")) + trailing
    return _call_of(b, first_part(node), arguments, type_arguments(b, node))


def _call_of(b: Builder, function: Node | None, arguments: list[Argument], given: tuple[int, ...]) -> int:
    # The grammar binds a prefix such as `!` more tightly than the call.
    if function is not None and function.type == "unary_expression" and not function.children[0].is_named:
        return _call_of(b, function.child_by_field_name("argument"), arguments, given)
    if function is not None and function.type == "identifier":
        return typed.call_name(b, function, None, arguments, given)
    if function is not None and function.type == "navigation_expression" and len(pieces := parts(function)) > 1:
        return typed.call_name(b, pieces[-1], b.visit(pieces[0]), arguments, given)
    callee = b.visit(function)
    return typed.call(b, lambda _: callee, arguments, given)


@HANDLERS.on("infix_expression")
def _infix(b: Builder, node: Node) -> int:
    if len(pieces := parts(node)) != 3:
        return b.visit_children(node)
    return typed.call_name(b, pieces[1], b.visit(pieces[0]), [_argument(pieces[2])], wants=f.FUNCTIONS)


@HANDLERS.on("lambda_literal")
def _lambda(b: Builder, node: Node) -> int:
    listed = child_of_type(node, "lambda_parameters")
    with typed.closure(b, node) as expected:
        taken = [unpack(b, part, b.parameter_of(expected, index)) for index, part in enumerate(parts(listed))]
        if listed is None:
            b.bind("it", b.add(f.Implicit(expected, False, places.bound(b, "it") or UNKNOWN)), variable=True)
        outer = places.bound(b, "this") or b.frame.receiver
        with extension_body(b, b.add(f.Implicit(expected, True))):
            b.bind("this", b.add(f.Implicit(expected, True, outer)), variable=True)
            values = [b.visit(part) for part in parts(node) if part != listed]
        return b.add(f.Signature(tuple(taken), typed.agreed(b, b.frame.returns + values[-1:])))


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, right, token = (node.child_by_field_name(name) for name in ("left", "right", "operator"))
    if left is None or right is None or token is None:
        return b.visit_children(node)
    if token.type in ("&&", "||"):
        narrowing.junction(b, node, [(n, partial(b.visit, n)) for n in (left, right)], is_and=token.type == "&&")
        return container(b, "Boolean")
    if token.type == ">" and (misread := misread_generic_call(node)):
        function, named, given = misread
        arguments = [_argument(argument, is_trailing=argument == right) for argument in given]
        return _call_of(b, function, arguments, (b.add(f.InstanceOf(b.visit(named))),))
    sides = b.visit(left), b.visit(right)
    if token.type in OPERATORS:
        return typed.operator(b, token, OPERATORS[token.type], sides[0], sides[1:])
    return typed.agreed(b, sides) if token.type == "?:" else container(b, "Boolean")


def misread_generic_call(node: Node) -> tuple[Node, Node, list[Node]] | None:
    """The function, type and arguments of `f<T> { }` or `f<T>(a)`, which the grammar reads as two comparisons."""
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None or not child_of_type(node, ">") or not child_of_type(left, "<"):
        return None
    function, named = left.child_by_field_name("left"), left.child_by_field_name("right")
    if function is None or named is None or named.start_byte != function.end_byte + 1:
        return None
    if right.type not in ("lambda_literal", "parenthesized_expression"):
        return None
    return function, named, parts(right) if right.type == "parenthesized_expression" else [right]


@HANDLERS.on("unary_expression")
def _unary(b: Builder, node: Node) -> int:
    operand = node.child_by_field_name("argument")
    value = stepped(b, node, operand)
    if b.text(node.child_by_field_name("operator")) == "!":
        narrowing.note_negation(b, node, operand)
    return value


@HANDLERS.on("index_expression")
def _index(b: Builder, node: Node) -> int:
    owner, *indexes = [b.visit(part) for part in parts(node)] or [UNKNOWN]
    is_assigned = node.parent is not None and node.parent.type == "assignment" and node.prev_sibling is None
    name, given = ("set", (*indexes, UNKNOWN)) if is_assigned else ("get", tuple(indexes))
    return typed.operator(b, child_of_type(node, "[") or node, name, owner, given)


@HANDLERS.on("as_expression")
def _cast(b: Builder, node: Node) -> int:
    b.visit_field(node, "left")
    return b.visit_field(node, "right")


@HANDLERS.on("assignment")
def _assignment(b: Builder, node: Node) -> int:
    b.visit_expecting(node.child_by_field_name("right"), assigned(b, node.child_by_field_name("left")))
    return NOTHING
