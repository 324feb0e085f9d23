"""Go expressions: the sites in them and the values that they have."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.fields import use_label
from graphkeep.languages.go.types import Parameters, named_type, signature, use_type_name
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, first_part, first_value, inner_value, parts, type_arguments

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "interpreted_string_literal", "raw_string_literal", "rune_literal", "int_literal")
HANDLERS.constant(PRIMITIVE, "float_literal", "true", "false", "iota")
HANDLERS.constant(NOTHING, "nil")
HANDLERS.constant(UNKNOWN, "comment")
HANDLERS.on("parenthesized_expression", "literal_element")(inner_value)
HANDLERS.on("identifier")(Builder.use_name)

NAMED_TYPES = frozenset({"type_identifier", "qualified_type", "generic_type"})
CONTAINER_TYPES = frozenset({"map_type", "array_type", "slice_type", "implicit_length_array_type"})


@HANDLERS.on("selector_expression")
def _selector(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    owner, name = b.visit_field(node, "operand"), node.child_by_field_name("field")
    return b.use_member(owner, name, action) if name is not None else UNKNOWN


def _callee(b: Builder, node: Node) -> int:
    if node.type == "identifier":
        return b.use_name(node, f.CALLS)
    return _selector(b, node, f.CALLS) if node.type == "selector_expression" else b.visit(node)


def _as_type(b: Builder, node: Node | None) -> int:
    """An expression in a place where the grammar cannot know that it is a type."""
    value = b.visit(node)
    is_name = node is not None and node.type in ("identifier", "selector_expression")
    return b.add(f.InstanceOf(value)) if is_name else value


@HANDLERS.on("call_expression")
def _call(b: Builder, node: Node) -> int:
    function, arguments = node.child_by_field_name("function"), parts(node.child_by_field_name("arguments"))
    if function is None:
        return b.visit_children(node)
    if function.type == "identifier" and b.text(function) in ("make", "new") and arguments:
        for size in arguments[1:]:
            b.visit(size)
        return _as_type(b, arguments[0])
    types = type_arguments(b, node)
    if function.type == "index_expression" and (operand := function.child_by_field_name("operand")) is not None:
        callee, types = _callee(b, operand), (_as_type(b, function.child_by_field_name("index")),)
        return _instantiated_call(b, callee, tuple([b.visit(argument) for argument in arguments]), types)
    since = len(b.facts.sites)
    callee = _callee(b, function)
    if function.type == "call_expression":
        for wrapped in parts(function.child_by_field_name("arguments")):
            b.mark_wrapped(wrapped.child_by_field_name("field") or wrapped, since)
    values = tuple([_argument(b, argument) for argument in arguments])
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, values, types))


def _argument(b: Builder, node: Node) -> int:
    name = node.child_by_field_name("field") if node.type == "selector_expression" else None
    return b.visit(node) if name is None else b.use_member(b.visit_field(node, "operand"), name, f.PASSES)


def _instantiated_call(b: Builder, callee: int, values: tuple[int, ...], types: tuple[int, ...]) -> int:
    """`f[x](y)` calls either a generic function or an item of a container."""
    return b.fallback(b.add(f.Call(callee, values, types)), b.add(f.Call(b.member(callee, f.ITEM), values)))


@HANDLERS.on("type_conversion_expression")
def _conversion(b: Builder, node: Node) -> int:
    typed = node.child_by_field_name("type")
    head = typed.child_by_field_name("type") if typed is not None and typed.type == "generic_type" else None
    if typed is None or head is None:
        b.visit_field(node, "operand")
        return b.visit(typed)
    callee = use_type_name(b, head, f.CALLS)
    return _instantiated_call(b, callee, (b.visit_field(node, "operand"),), type_arguments(b, typed))


@HANDLERS.on("composite_literal")
def _composite(b: Builder, node: Node) -> int:
    typed = node.child_by_field_name("type")
    value = named_type(b, typed, f.CALLS) if typed is not None and typed.type in NAMED_TYPES else b.visit(typed)
    body = node.child_by_field_name("body")
    if body is not None:
        _literal(b, body, value, typed)
    return value


@HANDLERS.on("literal_value")
def _literal(b: Builder, node: Node, made: int = UNKNOWN, typed: Node | None = None) -> int:
    """`typed` spells the type that is made, where the code around the literal does."""
    keys_are_values = typed is not None and typed.type in CONTAINER_TYPES
    for element in parts(node):
        *keys, item = parts(element) or [element] if element.type == "keyed_element" else [element]
        key = first_part(keys[0]) if keys else None
        if key is not None and key.type == "identifier" and not keys_are_values:
            use_label(b, made, b.text(key), key)
        elif keys:
            _element(b, keys[0], made, f.KEY, typed and typed.child_by_field_name("key"))
        inner = typed and (typed.child_by_field_name("element") or typed.child_by_field_name("value"))
        _element(b, item, made, f.ITEM, inner)
    return made


def _element(b: Builder, node: Node, container: int, role: str, typed: Node | None) -> None:
    """A literal in a container may leave its type out."""
    inner = first_part(node)
    if inner is not None and inner.type == "literal_value":
        _literal(b, inner, b.member(container, role), typed)
    else:
        b.visit(node)


def assign_to(b: Builder, targets: Node | None) -> None:
    for target in parts(targets):
        if target.type == "selector_expression":
            _selector(b, target, f.WRITES)
        else:
            b.visit(target)


@HANDLERS.on("type_assertion_expression")
def _assertion(b: Builder, node: Node) -> int:
    b.visit_field(node, "operand")
    return b.visit_field(node, "type")


@HANDLERS.on("unary_expression")
def _unary(b: Builder, node: Node) -> int:
    value = b.visit_field(node, "operand")
    return b.member(value, f.ELEMENT) if b.text(node.child_by_field_name("operator")) == "<-" else value


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, right = b.visit_field(node, "left"), b.visit_field(node, "right")
    if b.text(node.child_by_field_name("operator")) in ("==", "!=", "<", "<=", ">", ">=", "&&", "||"):
        return PRIMITIVE
    return right if left == PRIMITIVE else left


@HANDLERS.on("index_expression")
def _index(b: Builder, node: Node) -> int:
    owner = b.visit_field(node, "operand")
    b.visit_field(node, "index")
    return b.member(owner, f.ITEM)


HANDLERS.on("slice_expression")(first_value)


@HANDLERS.on("func_literal")
def _closure(b: Builder, node: Node) -> int:
    with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True), FUNCTION):
        return function_body(b, node, [])


def function_body(b: Builder, node: Node, receiver: Parameters) -> int:
    typed, variables = signature(b, node)
    for name, value in receiver + variables:
        b.bind(name, value, variable=True)
    b.visit_field(node, "body")
    return typed
