"""Functions and object literals, which take their names and parameter types from where they stand."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fields import declare_field, use_label
from graphkeep.languages.names import Family
from graphkeep.languages.passings import file_passings, note_passing
from graphkeep.languages.scopes import FUNCTION, Scope
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typescript import jsdoc
from graphkeep.languages.typescript.names import (
    FUNCTIONS,
    after_decorators,
    bind_pattern,
    computed_label,
    declare,
    property_name,
    unwrapped,
)
from graphkeep.languages.typescript.namesakes import distinct_name
from graphkeep.languages.typescript.signs import Signs
from graphkeep.languages.typescript.types import bind_type_parameters, is_this_parameter

HANDLERS = Handlers()

UNTYPED_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs")
PARAMETER_PROPERTY_MARKS = frozenset({"accessibility_modifier", "readonly", "override_modifier"})


class PassedProperties(dict[Scope, dict[str, str]]):
    """For a named function, the parameters that it takes out of an object, each with its key."""


def visit_expecting(b: Builder, node: Node | None, expected: int, *, named: bool = False) -> int:
    """Evaluate an expression where a type is expected. With `named`, an object literal's functions are symbols."""
    if node is None:
        return UNKNOWN
    kind = node.type
    if kind in FUNCTIONS:
        return function_body(b, node, Definition("", SymbolKind.FUNCTION), expected=expected)
    if kind == "object":
        return object_literal(b, node, expected, named=named)
    if kind == "parenthesized_expression" and len(parts(node)) == 1:
        return b.fallback(jsdoc.type_before(b, node), visit_expecting(b, first_part(node), expected, named=named))
    if kind in ("as_expression", "satisfies_expression"):
        return _cast(b, node, expected, named=named)
    if kind == "ternary_expression":
        b.visit_field(node, "condition")
        sides = ("consequence", "alternative")
        return b.either([visit_expecting(b, node.child_by_field_name(side), expected) for side in sides])
    return b.visit_expecting(node, expected) if kind in ("array", "binary_expression") else b.visit(node)


def _cast(b: Builder, node: Node, expected: int, *, named: bool) -> int:
    typed = b.visit(parts(node)[1]) if len(parts(node)) > 1 else None
    value = visit_expecting(b, first_part(node), expected if typed is None else typed, named=named)
    if typed is None or node.type == "satisfies_expression":
        return value
    # A cast of a variable picks one of its types, even a library's.
    is_picked = (operand := first_part(node)) is not None and operand.type in ("identifier", "member_expression")
    return typed if typed == UNKNOWN or is_picked else b.fallback(typed, value)


@HANDLERS.on(*FUNCTIONS, "object", "as_expression", "satisfies_expression", "ternary_expression")
def _without_expectation(b: Builder, node: Node) -> int:
    return visit_expecting(b, node, UNKNOWN)


@HANDLERS.on("function_declaration", "generator_function_declaration", "function_signature")
def _declaration(b: Builder, node: Node) -> int:
    name = b.text(node.child_by_field_name("name"))
    definition, is_first = overloadable(b, name, SymbolKind.FUNCTION, node)
    if is_first:
        b.bind(name, b.defined(definition), variable=False, merges=True)
    function_body(b, node, definition)
    return UNKNOWN


def overloadable(b: Builder, name: str, kind: SymbolKind, node: Node) -> tuple[Definition, bool]:
    """Define a function, or continue the signatures before it. Also says whether it is the first."""
    previous, body = b.overloads_of(distinct_name(b, name, node)), node.child_by_field_name("body")
    definition = declare(b, name, kind, node, body)
    if previous:
        definition = b.join_overload(previous, definition)
    b.open_overloads = definition if body is None else None
    return definition, previous is None


def named_function(
    b: Builder,
    name: str,
    kind: SymbolKind,
    around: Node,
    function: Node,
    expected: int = UNKNOWN,
    owner: Definition | None = None,
    receiver: int = UNKNOWN,
) -> int:
    """A function that `around` gives a name to."""
    definition = declare(b, name, kind, around, function.child_by_field_name("body"))
    function_body(b, function, definition, expected=expected, owner=owner, receiver=receiver)
    return b.defined(definition)


def function_body(
    b: Builder,
    node: Node,
    definition: Definition,
    *,
    expected: int = UNKNOWN,
    owner: Definition | None = None,
    receiver: int = UNKNOWN,
) -> int:
    """Walk a function and give it its signature, which is returned."""
    frame = b.frame_of(definition, local=bool(definition.key))
    if owner is not None:
        frame.owner, frame.receiver = owner, receiver
    elif node.type != "arrow_function":
        frame.owner, frame.receiver = _own_this(b, definition, expected, receiver)
    frame.names_results = bool(definition.key or b.frame.holder)
    with b.within(frame, FUNCTION):
        _bind_own_name(b, node, definition)
        type_parameters = bind_type_parameters(b, node)
        doc = b.state(jsdoc.Docs).get(definition.key)
        stated = jsdoc.stated_types(b, doc) if doc else {}
        frame.receiver = stated.get(jsdoc.RECEIVER, frame.receiver) if frame.owner is None else frame.receiver
        parameters, variadic = _bind_parameters(b, node, definition.key, expected, stated)
        if definition.key or b.frame.names_results:
            _note_properties(b)
        returns = _walk_body(b, node, expected)
    if jsdoc.RESULT in stated:
        returns = b.fallback(stated[jsdoc.RESULT], returns)
    signature = b.add(f.Signature(parameters, returns, variadic))
    # Callers see the overloads, not the signature of the body behind them.
    if not definition.signatures or node.child_by_field_name("body") is None:
        definition.signatures.append(signature)
        definition.type_parameters = max(definition.type_parameters, type_parameters, key=len)
    if definition.kind == SymbolKind.PROPERTY:
        definition.value = returns
    return signature


def _own_this(b: Builder, function: Definition, expected: int, receiver: int) -> tuple[Definition | None, int]:
    """The owner and receiver in a `function` that is no member. One whose name has a capital is a constructor."""
    if function.key.rpartition(".")[2][:1].isupper():
        return function, b.add(f.Receiver(function.key))
    return None, receiver if expected == UNKNOWN else b.add(f.Implicit(expected, is_receiver=True, otherwise=UNKNOWN))


def _walk_body(b: Builder, node: Node, expected: int) -> int:
    """Gives what the function returns."""
    frame, body, typed = b.frame, node.child_by_field_name("body"), node.child_by_field_name("return_type")
    declared = b.visit(typed)
    is_async = child_of_type(node, "async") is not None
    frame.expected_return = b.add(f.Call(expected)) if typed is None and expected != UNKNOWN else declared
    if is_async:
        frame.expected_return = b.member(frame.expected_return, f.AWAITED)
    if body is not None and body.type == "statement_block":
        b.visit_children(body)
    else:
        frame.returns.append(visit_expecting(b, body, frame.expected_return, named=frame.names_results))
    if typed is not None:
        return declared
    returned = b.either(frame.returns)
    if frame.yields:
        return b.builtin("Array", b.either(frame.yields))
    return b.builtin("Promise", b.member(returned, f.AWAITED)) if is_async else returned


def _bind_own_name(b: Builder, node: Node, definition: Definition) -> None:
    """The name of a function expression is known only inside it."""
    if node.type in FUNCTIONS and (own_name := node.child_by_field_name("name")) is not None:
        b.bind(b.text(own_name), b.defined(definition) if definition.key else UNKNOWN, variable=not definition.key)


def _bind_parameters(
    b: Builder, node: Node, key: str, expected: int, stated: dict[str, int]
) -> tuple[tuple[int, ...], bool]:
    """`key` is that of the function, if it has a name."""
    single = node.child_by_field_name("parameter")
    types: list[int] = []
    variadic = False
    for parameter in [single] if single is not None else parts(node.child_by_field_name("parameters")):
        typed = parameter.child_by_field_name("type")
        value = b.visit(typed)
        if is_this_parameter(parameter):
            b.frame.receiver, b.frame.owner = value, None
            continue
        pattern = parameter.child_by_field_name("pattern") or parameter
        variadic = pattern.type == "rest_pattern"
        if stated and (known := stated.get(b.text(pattern.child_by_field_name("left") or pattern), UNKNOWN)) != UNKNOWN:
            value = known
        elif typed is None and expected != UNKNOWN and not variadic:
            value = b.add(f.ParameterOf(expected, len(types)))
        elif key and not variadic and b.path.endswith(UNTYPED_SUFFIXES):
            passed = b.add(f.Parameter(key, len(types), ""))
            _bind_parameter(b, parameter, pattern, passed, is_typed=False, is_rest=False)
            types.append(UNKNOWN)
            continue
        value = _bind_parameter(b, parameter, pattern, value, is_typed=typed is not None, is_rest=variadic)
        types.append(b.member(value, f.ELEMENT) if variadic else value)
    return tuple(types), variadic


def follow_calls(b: Builder) -> None:
    """Once the file's names are settled. TypeScript declares its parameters, and is spared the cost."""
    if b.path.endswith(UNTYPED_SUFFIXES):
        for call in [node for node in b.nodes if type(node) is f.Call]:
            note_passing(b, call.callee, call.arguments)
        file_passings(b, Family.TYPESCRIPT)


def _bind_parameter(b: Builder, parameter: Node, pattern: Node, value: int, *, is_typed: bool, is_rest: bool) -> int:
    """Gives its value, which without a type may also be its default."""
    if (default := parameter.child_by_field_name("value")) is not None:
        given = visit_expecting(b, default, value)
        value = value if is_typed else b.either([value, given])
    for decorator in parameter.children_by_field_name("decorator"):
        b.visit(decorator)
    names = bind_pattern(b, pattern, b.builtin("Array", UNKNOWN) if is_rest and not is_typed else value, b.scope)
    if is_typed:
        b.scope.declared.update(dict.fromkeys(names, value))
    if b.frame.owner and any(child.type in PARAMETER_PROPERTY_MARKS for child in parameter.children):
        b.add_member(b.frame.owner, b.text(pattern), value, declared=True)
        start = after_decorators(parameter)
        declare_field(b, b.frame.owner, b.text(pattern), parameter, default, start=start)
    return value


def _note_properties(b: Builder) -> None:
    members = {name: b.nodes[bindings[0].node] for name, bindings in b.scope.bindings.items()}
    taken = {name: node.name for name, node in members.items() if isinstance(node, f.Member)}
    b.state(PassedProperties)[b.scope] = {name: key for name, key in taken.items() if key not in f.RESERVED_MEMBERS}


def object_literal(b: Builder, node: Node, expected: int, *, named: bool) -> int:
    definition = b.anonymous(SymbolKind.OBJECT)
    instance = b.add(f.InstanceOf(b.defined(definition)))
    for part in parts(node):
        if part.type == "shorthand_property_identifier":
            b.state(Signs).values.append(part)
            b.add_member(definition, b.text(part), b.use_name(part))
            use_label(b, expected, b.text(part), part)
        elif part.type == "spread_element":
            if definition.members:
                # A spread overwrites the keys before it.
                earlier = b.anonymous(SymbolKind.OBJECT)
                earlier.members, definition.members = definition.members, {}
                definition.bases.insert(0, b.add(f.InstanceOf(b.defined(earlier))))
            definition.bases.insert(0, b.visit(first_part(part)))
        elif part.type in ("pair", "method_definition"):
            name = property_name(b, key := part.child_by_field_name("key") or part.child_by_field_name("name"))
            label = name or computed_label(b, key)
            value = _property_value(
                b, definition, instance, part, label, b.member(expected, name), named and bool(label)
            )
            b.add_member(definition, name or f.ANY_MEMBER, value)
            # A function that is a symbol overrides the member instead.
            if key is not None and not (named and b.definition_at(value, SymbolKind.METHOD)):
                use_label(b, expected, name, first_part(key) or key)
        else:
            b.visit(part)
    if expected != UNKNOWN:
        definition.bases.append(expected)
    return instance


def _property_value(
    b: Builder, owner: Definition, instance: int, part: Node, name: str, expected: int, named: bool
) -> int:
    value = part.child_by_field_name("value") or part
    function = part if part.type == "method_definition" else unwrapped(value)
    if function is None or not (function is part or function.type in FUNCTIONS):
        if not named:
            return visit_expecting(b, value, expected)
        with b.within(b.under(name)):
            return visit_expecting(b, value, expected, named=True)
    this_owner = None if function.type == "arrow_function" else owner
    is_accessor = function is part and any(child.type in ("get", "set") for child in part.children)
    if named:
        callable_kind = SymbolKind.METHOD if b.frame.prefix else SymbolKind.FUNCTION
        kind = SymbolKind.PROPERTY if is_accessor else callable_kind
        return named_function(b, name, kind, part, function, expected, this_owner, instance)
    signature = function_body(
        b, function, Definition("", SymbolKind.FUNCTION), expected=expected, owner=this_owner, receiver=instance
    )
    return b.add(f.Call(signature)) if is_accessor else signature
