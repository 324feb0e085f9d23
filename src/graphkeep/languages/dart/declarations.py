"""Dart's classes, functions and variables. The grammar puts a body beside its signature, not inside."""

from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.dart.expressions import arguments_in, value_of
from graphkeep.languages.dart.libraries import declare
from graphkeep.languages.dart.statements import after
from graphkeep.languages.dart.types import (
    TYPE_PIECES,
    bind_type_parameters,
    declared_type,
    parameters,
    spelled_types,
    type_of,
    types_in,
)
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.expressions import call_name, call_other_constructor, scope
from graphkeep.languages.typed.fields import stands_for

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "function_body", "type_arguments")
HANDLERS.on("class_body", "enum_body", "extension_body")(Builder.visit_children)

FORWARDED = ("constructor_param", "super_formal_parameter")
VARIABLE_LISTS = ("static_final_declaration_list", "initialized_identifier_list")


class _Extended(list[tuple[str, int]]):
    """The name of the extension that the walk is in, and the type that it is on."""


@HANDLERS.on("class_definition", "mixin_declaration", "enum_declaration", "extension_type_declaration")
def _type(b: Builder, node: Node) -> int:
    header = child_of_type(node, "mixin_application_class") or node
    name, body = (
        b.text(child_of_type(header, "identifier")),
        child_of_type(node, "class_body") or child_of_type(node, "enum_body"),
    )
    definition = typed.define(
        b, name, SymbolKind.ENUM if node.type == "enum_declaration" else SymbolKind.CLASS, node, body
    )
    declare(b, name, definition)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, header)
        above = child_of_type(header, "superclass") or child_of_type(header, "mixin_application") or header
        bases = types_in(b, above, f.EXTENDS)
        mixins = types_in(b, child_of_type(above, "mixins"), f.EXTENDS)
        interfaces = types_in(b, child_of_type(header, "interfaces"), f.IMPLEMENTS)
        definition.bases += [*reversed(mixins), *bases, *interfaces]
        b.bind("super", bases[0] if bases else UNKNOWN, variable=True)
        if definition.kind == SymbolKind.ENUM:
            definition.bases.append(typed.container(b, "Enum"))
            definition.members["values"] = typed.container(b, "List", typed.own_type(b, definition))
        with typed.type_body(b, definition):
            if (wrapped := node.child_by_field_name("representation")) is not None:
                held = declared_type(b, parts(wrapped)) or UNKNOWN
                typed.field(b, b.text(child_of_type(wrapped, "identifier")), held, wrapped)
            value_of(b, [part for part in parts(node) if part.type == "annotation"])
            b.visit(body)
    return UNKNOWN


@HANDLERS.on("extension_declaration")
def _extension(b: Builder, node: Node) -> int:
    """One without a name is called after its type, and known in its file alone."""
    name, body, on = b.text(node.child_by_field_name("name")), node.child_by_field_name("body"), after(node, "on")
    definition = typed.define(b, name or b.text(next(iter(on), None)), SymbolKind.TYPE, node, body)
    name = name or f"extension {b.path}"
    declare(b, name, definition)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        receiver = declared_type(b, on) or UNKNOWN
        b.state(_Extended).append((name, receiver))
        with typed.type_body(b, definition), typed.extension_body(b, receiver):
            b.visit(body)
        b.state(_Extended).pop()
    return UNKNOWN


@HANDLERS.on("enum_constant")
def _enum_constant(b: Builder, node: Node) -> int:
    given = child_of_type(node, "argument_part") or node
    return typed.enum_constant(
        b, b.text(node.child_by_field_name("name")), node, child_of_type(given, "arguments"), None
    )


@HANDLERS.on("type_alias")
def _alias(b: Builder, node: Node) -> int:
    listed = child_of_type(node, "formal_parameter_list")
    names = [part for part in parts(node) if part.type == "type_identifier"]
    if not names:
        return UNKNOWN
    name = b.text(names[0 if listed is None else -1])
    definition = typed.define(b, name, SymbolKind.TYPE, node, None)
    declare(b, name, definition)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        taken = tuple([parameter.type for parameter, _ in parameters(b, listed)])
        definition.is_alias = True
        definition.value = declared_type(b, after(node, "=")) or b.add(f.Signature(taken, UNKNOWN))
    return UNKNOWN


@HANDLERS.on("declaration", "method_signature")
def _member(b: Builder, node: Node) -> int:
    for part in parts(node):
        if part.type.endswith("_signature"):
            return _function(b, part, node)
        if part.type in VARIABLE_LISTS:
            return _variables(b, part)
    return UNKNOWN


def _function_name(b: Builder, signature: Node) -> str:
    if signature.type == "operator_signature":
        return "operator" + b.text(signature).partition("operator")[2].partition("(")[0].strip()
    names = [b.text(part) for part in parts(signature) if part.type == "identifier"] or [""]
    return names[0] if names[-1] == "new" else names[-1]


def _body_of(node: Node) -> Node | None:
    following = node.next_named_sibling
    while following is not None and following.is_extra:
        following = following.next_named_sibling
    return following if following is not None and following.type == "function_body" else None


def _declare_function(b: Builder, signature: Node, around: Node | None = None) -> Definition:
    """A named constructor counts as a static method, since a call names it and not just its class."""
    around, owner, name = around or signature, b.frame.owner, _function_name(b, signature)
    constructs = "constructor" in signature.type
    is_unnamed = constructs and owner is not None and f.qualified_name(owner.key) == name
    if is_unnamed:
        kind = SymbolKind.CONSTRUCTOR
    elif signature.type in ("getter_signature", "setter_signature"):
        kind = SymbolKind.PROPERTY
    else:
        kind = typed.function_kind(b)
    body = _body_of(around)
    definition = typed.define(b, name, kind, around, child_of_type(around, "initializers") or body, last=body)
    definition.is_static = constructs or child_of_type(around, "static") is not None
    if typed.in_type(b) and b.state(_Extended) and not definition.is_static:
        extension, receiver = b.state(_Extended)[-1]
        places.publish_extension(b, name, definition, receiver, extension)
    else:
        declare(b, f.CONSTRUCT if is_unnamed else name, definition)
    if name == "call" and kind == SymbolKind.METHOD:
        declare(b, f.CALL, definition)
    return definition


@HANDLERS.on("function_signature", "getter_signature", "setter_signature")
def _function(b: Builder, signature: Node, around: Node | None = None) -> int:
    owner = b.frame.owner if typed.in_type(b) else None
    definition = typed.hoisted(b, signature, lambda _, node: _declare_function(b, node, around))
    made = owner if "constructor" in signature.type else None
    with typed.function(b, definition):
        definition.type_parameters = bind_type_parameters(b, signature)
        if owner is not None and (made or definition.extends != NOTHING):
            definition.type_parameters += owner.type_parameters
        listed = child_of_type(signature, "formal_parameter_list")
        taken = [parameter for parameter, _ in parameters(b, listed)]
        fields = dict(_forwarded(b, listed)) if made else {}
        stands_for(definition, fields.items())
        typed.bind_parameters(b, [parameter for parameter in taken if parameter.name not in fields], "List")
        returns = _result(b, signature, around or signature, made)
    if definition.kind == SymbolKind.PROPERTY:
        definition.value = taken[0].type if taken else returns
    else:
        typed.sign(b, definition, taken, returns)
    if owner is not None and _function_name(b, signature) == "operator[]":
        b.add_member(owner, f.ITEM, returns)
    return UNKNOWN


def _forwarded(b: Builder, listed: Node | None) -> Iterator[tuple[str, int]]:
    """The field that each parameter such as `this.name` or `super.name` writes."""
    for part in parts(listed):
        if part.type in ("optional_formal_parameters", "formal_parameter"):
            yield from _forwarded(b, part)
        elif part.type in FORWARDED and (name := child_of_type(part, "identifier")) is not None:
            yield b.text(name), places.use(b, name, f.WRITES, f.VALUES, owner=b.frame.receiver)


def _result(b: Builder, signature: Node, around: Node, made: Definition | None) -> int:
    """Visit a function's body, and give what it returns. `made` is the class of a constructor."""
    declared = typed.own_type(b, made) if made else declared_type(b, parts(signature))
    b.frame.expected_return = b.member(declared or UNKNOWN, f.AWAITED)
    if made:
        _other_constructors(b, around, signature)
    body = _body_of(around)
    value = value_of(b, parts(body), b.frame.expected_return)
    is_evident = body is not None and child_of_type(body, "=>") is not None and not child_of_type(body, "async")
    return declared or (value if is_evident else UNKNOWN)


def _other_constructors(b: Builder, around: Node, signature: Node) -> None:
    """Initialisers, `: this(...)`, `: super(...)` and `= Other`."""
    for entry in [*parts(child_of_type(around, "initializers")), *filter(None, [child_of_type(around, "redirection")])]:
        is_of_base, name = child_of_type(entry, "super") is not None, child_of_type(entry, "identifier")
        if child_of_type(entry, "arguments") is None:
            assigned = child_of_type(entry, "field_initializer")
            field = child_of_type(assigned, "identifier") if assigned is not None else None
            held = UNKNOWN if field is None else places.use(b, field, f.WRITES, f.VALUES, owner=b.frame.receiver)
            value_of(b, parts(entry) if assigned is None else after(assigned, "="), held)
        elif name is not None:
            owner = places.bound(b, "super") if is_of_base else b.frame.receiver
            call_name(b, name, owner or UNKNOWN, arguments_in(b, entry))
        else:
            base = places.bound(b, "super") or UNKNOWN
            call_other_constructor(b, entry, arguments_in(b, entry), of_base=is_of_base, base=base)
    owner = None
    for name in (names := [part for part in after(signature, "=") if part.type.endswith("identifier")]):
        owner = places.use(b, name, f.CALLS if name == names[-1] else f.REFERENCES, f.ANYTHING, owner=owner)


@HANDLERS.on("block")
def _block(b: Builder, node: Node) -> int:
    with scope(b):
        return b.visit_children(node)


@HANDLERS.on("lambda_expression")
def _local_function(b: Builder, node: Node) -> int:
    return b.visit_field(node, "parameters")


@HANDLERS.on(*VARIABLE_LISTS)
def _variables(b: Builder, node: Node) -> int:
    """A static field is a variable."""
    header, first = _header_of(node)
    declared = next((type_of(b, pieces) for pieces in spelled_types(header)), None)
    around = node.parent if typed.in_type(b) else None
    is_symbol = around is None or child_of_type(around, "static") is not None
    for variable in parts(node):
        name, given = b.text(child_of_type(variable, "identifier")), after(variable, "=")
        with b.within(b.under(name, holds=is_symbol)), scope(b):
            value = value_of(b, given, declared or UNKNOWN)
        held = value if declared is None else declared
        if around is not None and not is_symbol:
            typed.field(b, name, held, around, next(iter(given), None), overrides=True)
            continue
        is_long = variable.end_point[0] > variable.start_point[0]
        body = given[0] if given and is_long else None
        definition = typed.define(b, name, SymbolKind.VARIABLE, around or first, body, last=variable)
        definition.value = held
        declare(b, name, definition)
    return UNKNOWN


def _header_of(variables: Node) -> tuple[list[Node], Node]:
    """A list of variables with the siblings before it that spell its type, and where the declaration starts."""
    header, previous = [variables], variables.prev_sibling
    while previous is not None and (previous.type in TYPE_PIECES or previous.type in (".", "nullable_type")):
        header.insert(0, previous)
        previous = previous.prev_sibling
    return header, previous if previous is not None and previous.type.endswith(("builtin", "_type")) else header[0]
