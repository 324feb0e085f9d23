"""Zig expressions, of which types are some. Pointers, optionals and error unions are the same as what they hold."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.places import namespace
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed.fields import assigned
from graphkeep.languages.zig.modules import MODULE_MARK, THIS

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "string", "multiline_string", "character", "integer", "float", "boolean")
HANDLERS.constant(PRIMITIVE, "error_type", "error_set_declaration")
HANDLERS.constant(UNKNOWN, "comment", "block_label", "break_label")

PREFIXES = ("pointer_type", "nullable_type", "slice_type", "array_type", "error_union_type")
PASSING_ON = ("try_expression", "parenthesized_expression", "comptime_expression", "unary_expression")
HANDLERS.on(*PREFIXES, *PASSING_ON, "null_coercion_expression", "dereference_expression")(inner_value)
KEEPING_BUILTINS = ("@TypeOf", "@constCast", "@alignCast", "@volatileCast")


def file_struct(b: Builder) -> Definition:
    return b.facts.definitions.get(f.FILE_SCOPE) or b.twin(f.FILE_SCOPE, SymbolKind.STRUCT)


def _slices_before(b: Builder, node: Node | None) -> int:
    """The grammar reads `[]a.B` as `([]a).B`, so the marks before a type are found at its leftmost end."""
    count = 0
    while node is not None:
        if node.type in PREFIXES:
            if b.source[node.start_byte] == ord("["):
                count += 1
            node = parts(node)[-1] if parts(node) else None
        else:
            node = node.child_by_field_name("object") or node.child_by_field_name("function")
    return count


def type_of(b: Builder, node: Node | None, action: int = f.REFERENCES) -> int:
    """A value of the type that an expression names."""
    slices = _slices_before(b, node)
    named = UNKNOWN if node is None else _use(b, node, f.REFERENCES if slices else action)
    value = (
        named
        if named in (UNKNOWN, PRIMITIVE) or isinstance(b.nodes[named], f.Signature)
        else b.add(f.InstanceOf(named))
    )
    for _ in range(slices):
        value = b.builtin("Slice", value)
    return value


def expecting(b: Builder, node: Node | None, expected: int) -> int:
    """`.init()` and `.{ ... }` take their type from where they stand."""
    if node is None:
        return UNKNOWN
    if node.type in PASSING_ON:
        return expecting(b, first_part(node), expected)
    if node.type == "call_expression":
        return _call(b, node, expected)
    if node.type == "anonymous_struct_initializer":
        return _initialise(b, node, expected)
    if node.type == "field_expression" and node.child_by_field_name("object") is None:
        return _field(b, node, f.REFERENCES, expected)
    return b.visit(node)


def _use(b: Builder, node: Node, action: int, expected: int = UNKNOWN) -> int:
    while node.type in PREFIXES and parts(node):
        *others, node = parts(node)
        for other in others:
            b.visit(other)
    if node.type == "identifier":
        return _name(b, node, action)
    return _field(b, node, action, expected) if node.type == "field_expression" else b.visit(node)


@HANDLERS.on("builtin_type")
def _builtin_type(b: Builder, node: Node) -> int:
    return UNKNOWN if b.text(node) in ("anytype", "anyopaque", "type") else PRIMITIVE


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    name = b.text(node)
    return PRIMITIVE if name.startswith(("i", "u")) and name[1:].isdigit() else b.use_name(node, action)


@HANDLERS.on("field_expression")
def _field(b: Builder, node: Node, action: int = f.REFERENCES, expected: int = UNKNOWN) -> int:
    holder, name = node.child_by_field_name("object"), node.child_by_field_name("member")
    owner = expected if holder is None else b.visit(holder)
    if name is None:
        return UNKNOWN
    found = b.use_member(owner, name, action)
    return expected if holder is None and action != f.CALLS else found


@HANDLERS.on("call_expression")
def _call(b: Builder, node: Node, expected: int = UNKNOWN) -> int:
    function, *arguments = parts(node)
    callee = _use(b, function, f.CALLS, expected)
    if b.text(function.child_by_field_name("member") or function).lstrip("?*!")[:1].isupper():
        # By convention only a function that makes a type has a capital.
        types = tuple([type_of(b, argument) for argument in arguments])
        return UNKNOWN if callee == UNKNOWN else b.add(f.InstanceOf(callee, types))
    values = [_argument(b, argument, callee, index) for index, argument in enumerate(arguments)]
    called = b.nodes[callee]
    if isinstance(called, f.Member) and not b.text(function).startswith("std."):
        # What a library's method gives may come from its receiver too.
        values.append(called.owner)
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, tuple(values)))


def _argument(b: Builder, node: Node, callee: int, index: int) -> int:
    if _slices_before(b, node):
        return type_of(b, node)
    takes_type = callee != UNKNOWN and b.text(node).startswith((".", "&.", "try ."))
    return expecting(b, node, b.add(f.ParameterOf(callee, index)) if takes_type else UNKNOWN)


@HANDLERS.on("struct_initializer")
def _construction(b: Builder, node: Node) -> int:
    return _initialise(b, node, type_of(b, first_part(node), f.CALLS))


@HANDLERS.on("anonymous_struct_initializer")
def _initialise(b: Builder, node: Node, made: int = UNKNOWN) -> int:
    for entry in parts(child_of_type(node, "initializer_list")):
        field = entry.child_by_field_name("left") if entry.type == "assignment_expression" else None
        name = field.child_by_field_name("member") if field is not None else None
        held = b.member(made, f.ELEMENT) if name is None else b.use_member(made, name, f.WRITES)
        expecting(b, entry if field is None else entry.child_by_field_name("right"), held)
    return made


@HANDLERS.on("builtin_function")
def _builtin(b: Builder, node: Node) -> int:
    name, arguments = b.text(first_part(node)), parts(child_of_type(node, "arguments"))
    if name == "@This":
        owner = b.frame.owner or file_struct(b)
        parameters = tuple([b.add(f.TypeParameter(parameter)) for parameter in owner.type_parameters])
        return b.add(f.InstanceOf(b.defined(owner), parameters)) if parameters else b.defined(owner)
    if name == "@import" and arguments:
        return _import(b, arguments[0])
    if name == "@as" and len(arguments) == 2:
        expecting(b, arguments[1], typed := type_of(b, arguments[0]))
        return typed
    values = [b.visit(argument) for argument in arguments]
    if name in KEEPING_BUILTINS and values:
        return values[0]
    return PRIMITIVE if name == "@cImport" else UNKNOWN


def _import(b: Builder, at: Node) -> int:
    specifier = b.text(at).strip('"')
    b.site(f.IMPORTS, module := b.add(f.Imported(specifier)), at)
    if specifier in ("std", "builtin"):
        return module
    if specifier.endswith(".zig"):
        return b.add(f.Imported(specifier, THIS))
    named = b.add(f.Lookup(MODULE_MARK + specifier, b.add(f.TupleOf((namespace(b, ""),))), f.VALUES))
    b.site(f.IMPORTS, named, at)
    return named


@HANDLERS.on("index_expression")
def _index(b: Builder, node: Node) -> int:
    owner, index = b.visit_field(node, "object"), node.child_by_field_name("index")
    b.visit(index)
    return owner if index is not None and index.type == "range_expression" else b.member(owner, f.ELEMENT)


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, other = b.visit_field(node, "left"), node.child_by_field_name("right")
    right = expecting(b, other, left) if other is not None and other.type == "field_expression" else b.visit(other)
    return b.fallback(left, right) if b.text(node.child_by_field_name("operator")) == "orelse" else PRIMITIVE


@HANDLERS.on("assignment_expression")
def assign(b: Builder, node: Node) -> int:
    *targets, value = parts(node)
    expected = [UNKNOWN if b.text(target) == "_" else assigned(b, target) for target in targets]
    expecting(b, value, expected[0] if len(expected) == 1 else UNKNOWN)
    return NOTHING
