"""Rust expressions: the sites in them and the values that they have."""

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.rust.context import item, name_of
from graphkeep.languages.rust.paths import call_method, element, use_field, use_path
from graphkeep.languages.rust.patterns import bind_pattern
from graphkeep.languages.rust.types import GENERIC, named_type, type_arguments
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, first_part, inner_value, parts
from graphkeep.languages.typed.fields import assigned, assignment

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "integer_literal", "float_literal", "boolean_literal", "char_literal", "unit_expression")
HANDLERS.constant(UNKNOWN, "line_comment", "block_comment", "attribute_item", "inner_attribute_item", "label")
HANDLERS.constant(UNKNOWN, "metavariable")
HANDLERS.on("parenthesized_expression", "reference_expression", "shorthand_field_initializer")(inner_value)

OPERATOR_METHODS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "|": "bitor", "&": "bitand"}
FILLING_METHODS = frozenset({"push", "push_back", "push_front", "insert"})


@HANDLERS.on("string_literal", "raw_string_literal")
def _text(b: Builder, node: Node) -> int:
    return b.builtin("Slice", b.builtin("u8")) if b.source.startswith(b"b", node.start_byte) else b.builtin("str")


@HANDLERS.on("identifier", "self", "scoped_identifier")
def _name(b: Builder, node: Node, action: int = f.REFERENCES, argument: int = UNKNOWN) -> int:
    found = b.scope.bound_so_far(name_of(b, node), False)
    if not found:
        return UNKNOWN if node.type == "self" else use_path(b, node, f.IN_VALUES, action, argument)
    if action == f.CALLS and found[0].node != UNKNOWN:
        b.site(f.CALLS_VARIABLE, found[0].node, node)
    return found[0].node


@HANDLERS.on("generic_function")
def _instantiated(b: Builder, node: Node) -> int:
    type_arguments(b, node)
    return b.visit_field(node, "function")


@HANDLERS.on("field_expression")
def _field(b: Builder, node: Node) -> int:
    return use_field(b, b.visit_field(node, "value"), node.child_by_field_name("field"))


@HANDLERS.on("call_expression")
def call(b: Builder, node: Node, declared: Node | None = None) -> int:
    """`declared` is the type that a `let` gives the result."""
    function, types = node.child_by_field_name("function"), tuple[int, ...]()
    if function is not None and function.type == "generic_function":
        declared = first_part(function.child_by_field_name("type_arguments"))
        types = type_arguments(b, function)
        function = function.child_by_field_name("function")
    if function is None:
        return b.visit_children(node)
    listed = [part for part in parts(node.child_by_field_name("arguments")) if part.type != "attribute_item"]
    if function.type == "field_expression" and (at := function.child_by_field_name("field")) is not None:
        return _method_call(b, function, at, listed, types, declared)
    return _function_call(b, function, listed, types, declared)


def _method_call(
    b: Builder, method: Node, at: Node, listed: list[Node], types: tuple[int, ...], declared: Node | None
) -> int:
    """A method takes its receiver as its first argument."""
    receiver, name = b.visit_field(method, "value"), name_of(b, at)
    values = [receiver, *_without_closures(b, listed)]
    callee = item(b, f.AS_METHOD, name, receiver)
    b.site(f.CALLS, callee, at, "." + name)
    _visit_closures(b, callee, listed, values)
    if name == "collect":
        return _collected(b, declared, element(b, receiver))
    if name in FILLING_METHODS:
        refine(b, method.child_by_field_name("value"), call_method(b, receiver, "filled__", *values[1:]))
    result = UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, tuple(values), types))
    is_text_parsed = name == "parse" and not listed and len(types) == 1
    return b.fallback(result, b.builtin("Result", *types)) if is_text_parsed else result


def _function_call(
    b: Builder, function: Node, listed: list[Node], types: tuple[int, ...], declared: Node | None
) -> int:
    values, name = _without_closures(b, listed), name_of(b, function.child_by_field_name("name"))
    if declared is not None and b.text(function) == "Default::default":
        callee = item(b, f.IN_VALUES, name, b.visit(declared))
        b.site(f.CALLS, callee, function, "." + name)
    elif function.type in ("identifier", "scoped_identifier"):
        callee = _name(b, function, f.CALLS, values[0] if values and name else UNKNOWN)
    else:
        callee = b.visit(function)
    _visit_closures(b, callee, listed, values)
    if name == "clone" and len(values) == 1:
        return values[0]
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, tuple(values), types))


def _without_closures(b: Builder, arguments: list[Node]) -> list[int]:
    """A closure waits until the callee is known, which says what it is given."""
    return [UNKNOWN if part.type == "closure_expression" else b.visit(part) for part in arguments]


def _visit_closures(b: Builder, callee: int, arguments: list[Node], values: list[int]) -> None:
    """Fill in the closures among `values`, whose last items are those of `arguments`."""
    for index, part in enumerate(arguments, len(values) - len(arguments)):
        if part.type == "closure_expression":
            values[index] = _closure(b, part, b.parameter_of(callee, index))


def refine(b: Builder, variable: Node | None, value: int) -> None:
    """A variable that starts out empty has the type of the first thing that is put into it."""
    name = name_of(b, variable) if variable is not None and variable.type == "identifier" else ""
    holder = b.scope.holder(name)
    if holder is not None and (before := holder.declared.pop(name, None)) == holder.reaching(name)[0].node:
        b.bind(name, b.fallback(value, before or UNKNOWN), variable=True, scope=holder)


def _collected(b: Builder, typed: Node | None, gathered: int) -> int:
    """The type that `collect` is asked for, with the iterator's items in the place of `_`."""
    head = typed.child_by_field_name("type") if typed is not None and typed.type in GENERIC else None
    arguments = parts(typed.child_by_field_name("type_arguments")) if typed is not None else []
    if head is None or not arguments:
        return b.visit(typed)
    if b.text(head).endswith(("Result", "Option")):
        inner = [_collected(b, arguments[0], call_method(b, gathered, "try__"))]
    else:
        holes = [gathered] if len(arguments) == 1 else [item(b, f.AS_FIELD, index, gathered) for index in "01"]
        inner = [b.visit(given) or hole for given, hole in zip(arguments, holes, strict=False)]
    return b.add(f.InstanceOf(use_path(b, head, f.IN_TYPES, None), tuple(inner)))


@HANDLERS.on("closure_expression")
def _closure(b: Builder, node: Node, expected: int = UNKNOWN) -> int:
    with b.within(replace(b.frame, local=True), BLOCK):
        inputs: list[int] = []
        listed = node.child_by_field_name("parameters")
        for part in [part for part in (listed.children if listed else ()) if part.is_named or part.type == "_"]:
            given = b.parameter_of(expected, len(inputs))
            declared = b.visit_field(part, "type") if part.type == "parameter" else UNKNOWN
            bind_pattern(
                b, part.child_by_field_name("pattern") if part.type == "parameter" else part, declared or given
            )
            inputs.append(declared)
        declared, result = b.visit_field(node, "return_type"), b.visit_field(node, "body")
    return b.add(f.Signature(tuple(inputs), declared or result))


@HANDLERS.on("struct_expression")
def _construction(b: Builder, node: Node) -> int:
    path = node.child_by_field_name("name")
    prefix = path.child_by_field_name("path") if path is not None else None
    b.visit_field(node, "body")
    if path is None:
        return UNKNOWN
    if prefix is not None and not b.text(prefix).rpartition("::")[2].islower():
        variant = use_path(b, path, f.IN_VALUES)
        made, owner = b.add(f.Call(variant)), b.add(f.InstanceOf(variant))
    else:
        made = owner = named_type(b, path, f.CALLS)
    for part in parts(node.child_by_field_name("body")):
        if part.type == "field_initializer":
            use_field(b, owner, part.child_by_field_name("field"), f.WRITES)
        elif part.type == "shorthand_field_initializer":
            _write_shorthand(b, owner, parts(part)[-1])
    return made


def _write_shorthand(b: Builder, owner: int, at: Node) -> None:
    name = str(name_of(b, at))
    if b.scope.bound_so_far(name, False):
        use_field(b, owner, at, f.WRITES)
        return
    # The word names an item too. Through `b.site`, a rename would tie that to the field.
    (row, column), field = at.start_point, item(b, f.AS_FIELD, name, owner)
    b.facts.sites.append(f.Site(f.WRITES, field, b.frame.source, row + 1, column, "." + name))


@HANDLERS.on("try_expression")
def _try(b: Builder, node: Node) -> int:
    return call_method(b, inner_value(b, node), "try__")


@HANDLERS.on("await_expression", "unary_expression")
def _unwrapped(b: Builder, node: Node) -> int:
    """An `async` function's result stands for its future, so only what the prelude describes has to be unwrapped."""
    value = inner_value(b, node)
    inner = call_method(b, value, "await__" if node.type == "await_expression" else "pointee__")
    return b.fallback(inner, value)


@HANDLERS.on("index_expression")
def _index(b: Builder, node: Node) -> int:
    (owner, *_), index = [b.visit(part) for part in parts(node)], parts(node)[-1]
    return call_method(b, owner, "range__" if index.type == "range_expression" else "index")


@HANDLERS.on("array_expression")
def array(b: Builder, node: Node, kind: str = "Slice") -> int:
    items = [b.visit(part) for part in parts(node) if part.type != "attribute_item"]
    return b.builtin(kind, items[0] if items else UNKNOWN)


@HANDLERS.on("range_expression")
def _range(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return b.builtin("Iterator", PRIMITIVE)


@HANDLERS.on("type_cast_expression")
def _cast(b: Builder, node: Node) -> int:
    b.visit_field(node, "value")
    return b.visit_field(node, "type")


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, right = b.visit_field(node, "left"), b.visit_field(node, "right")
    method = OPERATOR_METHODS.get(b.text(node.child_by_field_name("operator")))
    return call_method(b, left, method, right) if method and not left == right == PRIMITIVE else PRIMITIVE


@HANDLERS.on("assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    left = node.child_by_field_name("left")
    # In a macro's arguments it may be the name of an argument.
    if left is not None and left.type != "identifier":
        assigned(b, left)
    refine(b, left, b.visit_field(node, "right"))
    return NOTHING


HANDLERS.on("compound_assignment_expr")(assignment)
