"""Dart expressions. The grammar gives `a.b(c)` as three siblings, which are folded here from left to right."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.dart.types import TYPE_PIECES, parameters, spelled_types, type_of, types_in
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, base_receiver, child_of_type, first_part, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed import narrowing
from graphkeep.languages.typed.declarations import container, named_tuple
from graphkeep.languages.typed.expressions import Argument
from graphkeep.languages.typed.fields import mark_written

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "null_literal")
HANDLERS.constant(UNKNOWN, "label", "symbol_literal", "comment", "documentation_comment", "break_statement")
HANDLERS.on("this")(lambda b, _node: places.bound(b, "this") or UNKNOWN)
HANDLERS.on("super")(base_receiver)
typed.literals(
    HANDLERS,
    {
        "String": "string_literal",
        "bool": "true false",
        "int": "decimal_integer_literal hex_integer_literal",
        "double": "decimal_floating_point_literal",
    },
)

MEMBERS = frozenset({"unconditional_assignable_selector", "conditional_assignable_selector", "cascade_selector"})
SUFFIXES = MEMBERS | {"selector", "argument_part", "cascade_section"}


def operands(nodes: Sequence[Node]) -> list[list[Node]]:
    """Each expression among some siblings, with the selectors that follow it."""
    found: list[list[Node]] = []
    for node in nodes:
        if found and node.type in SUFFIXES:
            found[-1].append(node)
        elif (
            node.type not in TYPE_PIECES and node.type != "label" and not node.type.endswith(("_operator", "_builtin"))
        ):
            found.append([node])
    return found


def values_of(b: Builder, nodes: Sequence[Node], expected: int = UNKNOWN) -> list[int]:
    return [chain(b, operand, expected) for operand in operands(nodes)]


def value_of(b: Builder, nodes: Sequence[Node], expected: int = UNKNOWN) -> int:
    return [UNKNOWN, *values_of(b, nodes, expected)][-1]


def pieces(b: Builder, node: Node) -> int:
    """The handler for every node that has no other. It has the value of its last expression."""
    if not node.named_child_count:
        return UNKNOWN
    inner = parts(node)
    for spelled in spelled_types(inner):
        type_of(b, spelled)
    return value_of(b, inner, b.expected(node))


def chain(b: Builder, operand: Sequence[Node], expected: int = UNKNOWN) -> int:
    head = operand[0]
    steps = [step for node in operand[1:] for step in (parts(node) if node.type == "selector" else [node])]
    if head.type == "identifier":
        return _follow(b, None, [head, *steps])
    if head.type == "function_expression":
        return b.visit_expecting(head, expected)
    if head.type == "dot_shorthand":
        return _follow(b, UNKNOWN if expected == UNKNOWN else b.add(f.ClassOf(expected)), [head, *steps])
    return _follow(b, b.visit_expecting(head, UNKNOWN if steps else expected), steps)


def _follow(b: Builder, value: int | None, steps: list[Node]) -> int:
    """`value` is None before a bare name."""
    index = 0
    while index < len(steps):
        step, after = steps[index], steps[index + 1] if index + 1 < len(steps) else None
        name = step if step.type == "identifier" else child_of_type(step, "identifier")
        if step.type == "cascade_section":
            rest = list(takewhile(lambda later: later.type != "cascade_section", steps[index + 1 :]))
            _cascade(b, value, step, rest)
            index += len(rest)
        elif name is not None and after is not None and after.type == "argument_part":
            value = typed.call_name(b, name, value, arguments_in(b, after), _type_arguments(b, after))
            index += 1
        else:
            value = _select(b, value, step, name)
        index += 1
    return value or UNKNOWN


def _cascade(b: Builder, owner: int | None, section: Node, rest: list[Node]) -> None:
    """`..name`, the selectors after it, and what may be assigned to that."""
    first, *assigned = operands(parts(section)) or [[]]
    target = _follow(b, owner, first + rest)
    if assigned and first:
        mark_written(b, first[-1])
    value_of(b, [node for operand in assigned for node in operand], target)


def _select(b: Builder, value: int | None, step: Node, name: Node | None) -> int | None:
    """The value after one selector: a name, arguments, a subscript or type arguments."""
    if name is not None and b.text(name) != "new":
        return places.use(b, name, f.REFERENCES, f.ANYTHING, owner=value)
    if step.type == "argument_part":
        return _call_value(b, value or UNKNOWN, step)
    if step.type in MEMBERS and name is None:
        pieces(b, step)
        return b.member(value or UNKNOWN, f.ITEM)
    if step.type == "type_arguments":
        types_in(b, step)
    return value


def _call_value(b: Builder, callee: int, part: Node) -> int:
    return typed.call(b, lambda _: callee, arguments_in(b, part), _type_arguments(b, part))


def _type_arguments(b: Builder, node: Node) -> tuple[int, ...]:
    return tuple(types_in(b, child_of_type(node, "type_arguments")))


def arguments_in(b: Builder, around: Node) -> list[Argument]:
    found = []
    for argument in parts(child_of_type(around, "arguments")):
        function, label = child_of_type(argument, "function_expression"), child_of_type(argument, "label")
        count = len(parts(function.child_by_field_name("parameters"))) if function is not None else None
        found.append(Argument(argument, count).labelled(b, first_part(label)))
    return found


@HANDLERS.on("identifier", "identifier_dollar_escaped")
def _name(b: Builder, node: Node) -> int:
    return places.use(b, node, f.REFERENCES, f.ANYTHING)


@HANDLERS.on("new_expression", "const_object_expression", "constructor_invocation")
def _new(b: Builder, node: Node) -> int:
    """Of `a.b`, either may be the class: the other is a prefix or a named constructor."""
    *path, name = [part for part in parts(node) if part.type in ("type_identifier", "identifier")] or [node]
    owner = None
    for step in path:
        owner = places.use(b, step, f.REFERENCES, f.VALUES | f.TYPES, owner=owner)
    return typed.call_name(b, name, owner, arguments_in(b, node), _type_arguments(b, node))


@HANDLERS.on("annotation", "qualified")
def _dotted(b: Builder, node: Node) -> int:
    owner = None
    for part in [one for p in parts(node) for one in (parts(p) if p.type == "scoped_identifier" else [p])]:
        is_name = part.type.endswith("identifier")
        owner = places.use(b, part, f.REFERENCES, f.ANYTHING, owner=owner) if is_name else b.visit(part)
    return owner or UNKNOWN


@HANDLERS.on("function_expression")
def _lambda(b: Builder, node: Node) -> int:
    taken = parameters(b, node.child_by_field_name("parameters"))
    body = node.child_by_field_name("body")
    declared = [(parameter.name, parameter.type if is_typed else None) for parameter, is_typed in taken]
    return typed.lambda_value(b, node, declared, body and (child_of_type(body, "block") or body))


@HANDLERS.on("function_expression_body")
def _lambda_body(b: Builder, node: Node) -> int:
    """The grammar ends `(a) => a..b()` before its last parentheses."""
    inner, following = parts(node), node.parent and node.parent.next_named_sibling
    while following is not None and following.type in SUFFIXES:
        inner.append(following)
        following = following.next_named_sibling
    return value_of(b, inner, b.expected(node))


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    b.frame.returns += values_of(b, parts(node), b.frame.expected_return)
    return NOTHING


@HANDLERS.on("throw_expression")
def _throw(b: Builder, node: Node) -> int:
    pieces(b, node)
    return NOTHING


@HANDLERS.on("await_expression")
def _await(b: Builder, node: Node) -> int:
    return b.member(pieces(b, node), f.AWAITED)


@HANDLERS.on("assignable_expression")
def _assigned(b: Builder, node: Node) -> int:
    value = pieces(b, node)
    mark_written(b, node)
    return value


@HANDLERS.on("assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    target, *assigned = parts(node)
    return value_of(b, assigned, b.visit(target))


@HANDLERS.on("if_null_expression")
def _if_null(b: Builder, node: Node) -> int:
    return typed.agreed(b, values_of(b, parts(node), b.expected(node)))


@HANDLERS.on("conditional_expression")
def _conditional(b: Builder, node: Node) -> int:
    condition, *branches = operands(parts(node)) or [[node]]
    if not branches:
        return UNKNOWN
    chain(b, condition)
    values = []
    for branch, tested in zip(branches, narrowing.shown_by(b, condition[0]), strict=False):
        with typed.scope(b, tested):
            values.append(chain(b, branch, b.expected(node)))
    return typed.agreed(b, values)


@HANDLERS.on("additive_expression", "multiplicative_expression")
def _arithmetic(b: Builder, node: Node) -> int:
    return [*values_of(b, parts(node)), UNKNOWN][0]


@HANDLERS.on("equality_expression", "relational_expression")
def _comparison(b: Builder, node: Node) -> int:
    pieces(b, node)
    return container(b, "bool")


@HANDLERS.on("logical_and_expression", "logical_or_expression")
def _junction(b: Builder, node: Node) -> int:
    walks = [(operand[0], partial(chain, b, operand)) for operand in operands(parts(node))]
    narrowing.junction(b, node, walks, is_and=node.type == "logical_and_expression")
    return container(b, "bool")


@HANDLERS.on("type_test_expression")
def _type_test(b: Builder, node: Node) -> int:
    *subject, test = parts(node)
    name = b.text(subject[0]) if len(subject) == 1 else ""
    tested = narrowing.narrowed(b, name, value_of(b, subject), b.visit(test))
    narrowing.note_test(b, node, tested, is_negated="!" in b.text(first_part(test)))
    return container(b, "bool")


@HANDLERS.on("list_literal", "set_or_map_literal")
def _collection(b: Builder, node: Node) -> int:
    given, items = _type_arguments(b, node), values_of(b, parts(node))
    if len(given) == 2 or child_of_type(node, "pair") is not None:
        return container(b, "Map", *(given or (UNKNOWN, typed.agreed(b, items[:4]))))
    is_plain = items and not any(part.type.endswith("_element") for part in parts(node))
    kind = "List" if node.type == "list_literal" else "Set"
    if given:
        return container(b, kind, given[0])
    return container(b, kind, typed.agreed(b, items[:4]) if is_plain else UNKNOWN)


@HANDLERS.on("record_literal")
def _record(b: Builder, node: Node) -> int:
    return named_tuple(b, [("", value) for value in values_of(b, parts(node))])
