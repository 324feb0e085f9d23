"""Swift calls, whose labels choose among overloads, and the closures that they take."""

import re
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import TRAILING, UNKNOWN, UNLABELLED, Definition
from graphkeep.languages.native import standard
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.swift.expressions import is_implicit_member, member_name, owner_of, visit_as, waits_for_type
from graphkeep.languages.swift.statements import body_value
from graphkeep.languages.swift.types import INITIALISERS, named_type, type_in, types_in
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed.fields import use_through

HANDLERS = Handlers()

# The grammar reads `a + f(x)` as a call of `a + f`.
OPERATIONS = frozenset(
    f"{name}_expression"
    for name in "additive multiplicative comparison equality conjunction disjunction infix range open_start_range "
    "nil_coalescing ternary prefix try await".split()
) | {"bitwise_operation"}
MAKES_ASKED_TYPE = re.compile(r"\.(?:decode|decodeIfPresent|resolve)$")
SHORTHAND = re.compile(rb"\$(\d)")
LITERALS = {"array_literal": "Array", "dictionary_literal": "Dictionary"}

Argument = tuple[str, Node | None]  # with its label


class _Callee(NamedTuple):
    named: int = UNKNOWN
    takes: int = UNKNOWN  # the function that takes the arguments, which for a type is its initialiser
    made: int = UNKNOWN  # the result, if the syntax alone tells it


def arguments_of(b: Builder, suffix: Node | None) -> list[Argument]:
    """`f(a:)` names a function, and has labels alone."""
    found: list[Argument] = []
    for argument in parts(suffix and child_of_type(suffix, "value_arguments")):
        if labels := argument.children_by_field_name("reference_specifier"):
            found += [(b.text(label), None) for label in labels]
        else:
            label = b.text(child_of_type(argument, "value_argument_label")).strip("`")
            values = [value for value in argument.children_by_field_name("value") if value.is_named]
            found.append((label or UNLABELLED, next(iter(values), argument)))
    for before, part in pairwise([None, *parts(suffix)]):
        if part is not None and part.type == "lambda_literal":
            found.append((b.text(before) if before and before.type == "simple_identifier" else TRAILING, part))
    return found


@HANDLERS.on("call_expression", "constructor_expression")
def _call(b: Builder, node: Node) -> int:
    callee, suffix = parts(node)[0], parts(node)[-1]
    callee, arguments = _with_trailing_closure(b, callee, suffix)
    while callee.type in OPERATIONS and not is_implicit_member(callee) and parts(callee):
        *before, callee = parts(callee)
        for operand in before:
            b.visit(operand)
    return _subscript(b, callee, arguments) if _is_subscript(b, suffix) else _application(b, callee, arguments)


def _with_trailing_closure(b: Builder, callee: Node, suffix: Node) -> tuple[Node, list[Argument]]:
    """The callee and all its arguments. The grammar may split a trailing closure from the call that it ends."""
    arguments = arguments_of(b, suffix)
    if callee.type == "call_expression" and not child_of_type(suffix, "value_arguments"):
        inner = parts(callee)
        if not child_of_type(inner[-1], "lambda_literal") and not _is_subscript(b, inner[-1]):
            return inner[0], arguments_of(b, inner[-1]) + arguments
    return callee, arguments


def _subscript(b: Builder, node: Node, arguments: list[Argument]) -> int:
    owner = b.visit(node)
    for _, argument in arguments:
        visit_as(b, argument, UNKNOWN)
    is_slice = any(argument is not None and "range" in argument.type for _, argument in arguments)
    return owner if is_slice else b.member(owner, f.ITEM)


def _application(b: Builder, node: Node, arguments: list[Argument]) -> int:
    """The arguments that take their type from the parameter are visited once the overload is chosen."""
    labels, given = tuple([label for label, _ in arguments]), [argument for _, argument in arguments]
    waiting = [i for i, argument in enumerate(given) if argument is not None and waits_for_type(argument)]
    expected, b.frame.expected = b.frame.expected, UNKNOWN
    values = [_stand_in(b, argument) if i in waiting else b.visit(argument) for i, argument in enumerate(given)]
    b.frame.expected = expected
    is_reference = any(argument is None for argument in given)
    callee = _callee(b, node, f.REFERENCES if is_reference else f.CALLS, tuple(values), labels)
    if callee.takes != callee.named:
        _write_members(b, callee.takes, given)
    for index in waiting:
        wanted = UNKNOWN if callee.takes == UNKNOWN else b.add(f.ParameterOf(callee.takes, index, labels=labels))
        values[index] = visit_as(b, given[index], wanted)
    if is_reference or callee.named == UNKNOWN:
        return callee.made or callee.named
    return _result(b, node, callee, values, labels)


def _write_members(b: Builder, initialiser: int, arguments: list[Node | None]) -> None:
    """Each label of a memberwise initialiser is a property."""
    for argument in arguments:
        around = argument.parent if argument is not None else None
        if around is not None and (label := child_of_type(around, "value_argument_label")) is not None:
            use_through(b, initialiser, first_part(label) or label)


def _result(b: Builder, node: Node, callee: _Callee, values: list[int], labels: tuple[str, ...]) -> int:
    result = b.add(f.Call(callee.named, tuple(values)))
    if labels == ("of",) and b.text(node) == "type":
        return values[0]
    if callee.takes != callee.named:
        # An alias and an enum are no classes, yet are called to make a value.
        return b.fallback(result, b.add(f.InstanceOf(callee.named)))
    if values and isinstance(asked := b.nodes[values[0]], f.ClassOf) and MAKES_ASKED_TYPE.search(b.text(node)):
        return b.fallback(result, asked.instance)
    return result


def _is_subscript(b: Builder, suffix: Node) -> bool:
    return b.source[suffix.start_byte : suffix.start_byte + 1] == b"["


def _stand_in(b: Builder, argument: Node | None) -> int:
    """What is known of an argument before the overload is chosen."""
    if argument is not None and argument.type == "lambda_literal":
        return b.add(f.Signature((UNKNOWN,) * len(_closure_parameters(b, argument)), UNKNOWN))
    name = re.match(r"\.\w+", b.text(argument))
    return standard(b, name[0]) if name else UNKNOWN


def _callee(b: Builder, node: Node, action: int, values: tuple[int, ...], labels: tuple[str, ...]) -> _Callee:
    def initialiser(instance: int) -> int:
        return places.look_up(b, "init", f.FUNCTIONS, owner=instance, arguments=values, labels=labels)

    if node.type in LITERALS:
        items = [b.add(f.InstanceOf(b.visit(part))) for part in parts(node)]
        return _Callee(made=standard(b, LITERALS[node.type], *items))
    if node.type.endswith("_type"):
        made = named_type(b, node, action) if node.type == "user_type" else b.visit(node)
        return _Callee(takes=initialiser(made), made=made)
    owner, name = _owner_and_name(b, node)
    if name is None or name.type != "simple_identifier":
        value = b.visit(name)
        return _Callee(value, value)
    word = b.text(name)
    delegates = word == "init" and b.text(first_part(node)) in ("self", "super")
    if word in ("init", "Self") and not delegates:
        made = b.add(f.InstanceOf(b.frame.receiver if owner is None else owner))
        b.site(action, b.add(f.ClassOf(made)), name)
        return _Callee(takes=initialiser(made), made=made)
    is_type, initialisers = word[:1].isupper(), places.namespace(b, INITIALISERS)
    b.levels.insert(0, places.Level([initialisers] if is_type and owner is None else []))
    found = places.use(b, name, action, f.ANYTHING, owner=owner, arguments=values, labels=labels)
    del b.levels[0]
    return _Callee(found, b.fallback(initialiser(found), found) if is_type else found)


def _owner_and_name(b: Builder, node: Node) -> tuple[int | None, Node | None]:
    if node.type == "navigation_expression":
        return owner_of(b, node), member_name(node)
    if is_implicit_member(node):
        return b.frame.expected, first_part(node)
    return None, node


def _closure_parameters(b: Builder, node: Node) -> list[tuple[str, Node | None]]:
    head = node.child_by_field_name("type")
    if head is not None:
        listed = parts(child_of_type(head, "lambda_function_type_parameters"))
        return [(b.text(part.child_by_field_name("name")), part) for part in listed]
    used = [int(digit) for digit in SHORTHAND.findall(b.source, node.start_byte, node.end_byte)]
    return [(f"${index}", None) for index in range(max(used, default=-1) + 1)]


@HANDLERS.on("lambda_literal")
def _closure(b: Builder, node: Node) -> int:
    expected, declared = b.frame.expected, _closure_parameters(b, node)
    with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True), FUNCTION) as frame:
        for capture in parts(node.child_by_field_name("captures")):
            if (value := capture.child_by_field_name("value")) is not None:
                b.bind(b.text(capture.child_by_field_name("name")), b.visit(value), variable=True)
        values = []
        for index, (name, part) in enumerate(declared):
            given = b.parameter_of(expected, index)
            if len(declared) > 1 and expected != UNKNOWN:
                # One parameter that is a tuple may be taken apart.
                given = b.fallback(b.position(_only_tuple(b, expected), index), given)
            values.append(type_in(b, part) if types_in(part) else given)
            b.bind(name, values[-1], variable=True)
        frame.expected_return = type_in(b, node.child_by_field_name("type"))
        returns = body_value(b, child_of_type(node, "statements"))
    return b.add(f.Signature(tuple(values), frame.expected_return or returns))


def _only_tuple(b: Builder, function: int) -> int:
    return b.member(b.add(f.ParameterOf(function, 0)), f.FIELDS)
