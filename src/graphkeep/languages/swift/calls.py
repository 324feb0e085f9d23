"""Swift calls, whose labels choose among overloads, and the closures that they take."""

import re
from itertools import pairwise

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

HANDLERS = Handlers()

# The grammar reads `a + f(x)` as a call of `a + f`.
OPERATIONS = frozenset(
    f"{name}_expression"
    for name in "additive multiplicative comparison equality conjunction disjunction infix range open_start_range "
    "nil_coalescing ternary prefix try await".split()
) | {"bitwise_operation"}
MAKES_ASKED_TYPE = re.compile(r"\.(?:decode|decodeIfPresent|resolve)$")
SHORTHAND = re.compile(rb"\$(\d)")


def arguments_of(b: Builder, suffix: Node | None) -> list[tuple[str, Node | None]]:
    """Each with its label. `f(a:)` names a function, and has labels alone."""
    found: list[tuple[str, Node | None]] = []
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
    arguments = arguments_of(b, suffix)
    # The grammar may split a trailing closure from the call that it ends.
    if callee.type == "call_expression" and not child_of_type(suffix, "value_arguments"):
        inner = parts(callee)
        if not child_of_type(inner[-1], "lambda_literal") and not _is_subscript(b, inner[-1]):
            callee, arguments = inner[0], arguments_of(b, inner[-1]) + arguments
    while callee.type in OPERATIONS and not is_implicit_member(callee) and parts(callee):
        *before, callee = parts(callee)
        for operand in before:
            b.visit(operand)
    if _is_subscript(b, suffix):
        owner = b.visit(callee)
        for _, argument in arguments:
            visit_as(b, argument, UNKNOWN)
        return owner if any(a is not None and "range" in a.type for _, a in arguments) else b.member(owner, f.ITEM)

    labels = tuple([label for label, _ in arguments])
    waiting = {i for i, (_, argument) in enumerate(arguments) if argument is not None and waits_for_type(argument)}
    expected, b.frame.expected = b.frame.expected, UNKNOWN
    values = [_stand_in(b, a) if i in waiting else b.visit(a) for i, (_, a) in enumerate(arguments)]
    b.frame.expected = expected
    is_reference = any(argument is None for _, argument in arguments)
    function, takes, made = _callee(b, callee, f.REFERENCES if is_reference else f.CALLS, tuple(values), labels)
    for index in sorted(waiting):
        wanted = UNKNOWN if takes == UNKNOWN else b.add(f.ParameterOf(takes, index, labels=labels))
        values[index] = visit_as(b, arguments[index][1], wanted)
    if is_reference or function == UNKNOWN:
        return made or function
    result = made or b.add(f.Call(function, tuple(values)))
    if labels == ("of",) and b.text(callee) == "type":
        return values[0]
    if not made and takes != function:
        # An alias and an enum are no classes, yet are called to make a value.
        return b.fallback(result, b.add(f.InstanceOf(function)))
    if values and isinstance(asked := b.nodes[values[0]], f.ClassOf) and MAKES_ASKED_TYPE.search(b.text(callee)):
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


def _callee(b: Builder, node: Node, action: int, values: tuple[int, ...], labels: tuple[str, ...]) -> tuple[int, ...]:
    """What is called, the function that takes the arguments, and the result if the syntax alone tells it."""

    def initialiser(instance: int) -> int:
        return places.look_up(b, "init", f.FUNCTIONS, owner=instance, arguments=values, labels=labels)

    if node.type in ("array_literal", "dictionary_literal"):
        kind = "Array" if node.type == "array_literal" else "Dictionary"
        return UNKNOWN, UNKNOWN, standard(b, kind, *[b.add(f.InstanceOf(b.visit(part))) for part in parts(node)])
    if node.type.endswith("_type"):
        made = named_type(b, node, action) if node.type == "user_type" else b.visit(node)
        return UNKNOWN, initialiser(made), made
    if node.type == "navigation_expression":
        owner, name = owner_of(b, node), member_name(node)
    elif is_implicit_member(node):
        owner, name = b.frame.expected, first_part(node)
    else:
        owner, name = None, node
    if name is None or name.type != "simple_identifier":
        return (value := b.visit(name)), value, UNKNOWN
    word = b.text(name)
    delegates = word == "init" and b.text(first_part(node)) in ("self", "super")
    if word in ("init", "Self") and not delegates:
        made = b.add(f.InstanceOf(b.frame.receiver if owner is None else owner))
        b.site(action, b.add(f.ClassOf(made)), name)
        return UNKNOWN, initialiser(made), made
    is_type = word[:1].isupper()
    b.levels.insert(0, places.Level([places.namespace(b, INITIALISERS)] * (is_type and owner is None)))
    found = places.use(b, name, action, f.ANYTHING, owner=owner, arguments=values, labels=labels)
    del b.levels[0]
    if is_type and found != UNKNOWN:
        return found, b.fallback(initialiser(found), found), UNKNOWN
    return found, found, UNKNOWN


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
            given = UNKNOWN if expected == UNKNOWN else b.add(f.ParameterOf(expected, index))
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
