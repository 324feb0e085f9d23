"""What a Kotlin file declares and imports."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.kotlin import java_view
from graphkeep.languages.kotlin.expressions import arguments_in
from graphkeep.languages.kotlin.types import (
    ARRAY,
    TYPES,
    after,
    bind_type_parameters,
    declared_type,
    name_of,
    named_type,
    parameters,
    type_in,
    unpack,
    variable_in,
)
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed import imports
from graphkeep.languages.typed.declarations import Parameter
from graphkeep.languages.typed.expressions import call_other_constructor, construct, result, scope

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "file_annotation")

OVERRIDING = frozenset({"override", "open"})


@HANDLERS.on("package_header")
def _package(b: Builder, node: Node) -> int:
    imports.set_package(b, parts(first_part(node)))
    return UNKNOWN


@HANDLERS.on("import")
def _import(b: Builder, node: Node) -> int:
    names = parts(child_of_type(node, "qualified_identifier"))
    if child_of_type(node, "*") is not None:
        imports.import_all(b, imports.imported_owner(b, names), node)
    elif names:
        imports.import_one(b, imports.imported_owner(b, names[:-1]), names[-1], name_of(b, node))
    return UNKNOWN


def _modifiers(b: Builder, node: Node) -> set[str]:
    return {b.text(part) for part in parts(child_of_type(node, "modifiers")) if part.type != "annotation"}


def _declare(b: Builder, name: str, definition: Definition, node: Node) -> None:
    definition.is_private = "private" in _modifiers(b, node)
    is_hidden = definition.is_private or b.path.endswith(".kts")
    typed.declare(b, name, definition, typed.file_namespace(b) if is_hidden else None)


def _body(node: Node) -> Node | None:
    return child_of_type(node, "class_body") or child_of_type(node, "enum_class_body")


@HANDLERS.on("class_declaration", "object_declaration")
def _type(b: Builder, node: Node) -> int:
    name, is_interface = name_of(b, node), child_of_type(node, "interface") is not None
    if is_interface:
        kind = SymbolKind.INTERFACE
    else:
        kind = SymbolKind.ENUM if "enum" in _modifiers(b, node) else SymbolKind.CLASS
    definition = typed.define(b, name, kind, node, _body(node))
    _declare(b, name, definition, node)
    if node.type == "object_declaration":
        definition.members |= {f.COMPANION: b.defined(definition), "INSTANCE": typed.own_type(b, definition)}
    _class_body(b, node, definition)
    if is_interface and child_of_type(node, "fun") is not None:
        functions = [part for part in parts(_body(node)) if part.type == "function_declaration"]
        typed.make_callable(definition, [name_of(b, n) for n in functions if child_of_type(n, "function_body") is None])
    return UNKNOWN


@HANDLERS.on("companion_object")
def _companion(b: Builder, node: Node) -> int:
    definition = b.anonymous(SymbolKind.CLASS)
    for name in (f.COMPANION, name_of(b, node) or "Companion") if b.frame.owner else ():
        b.add_member(b.frame.owner or definition, name, b.defined(definition))
    _class_body(b, node, definition)
    return UNKNOWN


@HANDLERS.on("object_literal")
def _object(b: Builder, node: Node) -> int:
    definition = b.anonymous(SymbolKind.CLASS)
    _class_body(b, node, definition)
    return typed.own_type(b, definition)


def _class_body(b: Builder, node: Node, definition: Definition) -> None:
    with typed.type_header(b, definition, is_local=node.type == "object_literal"):
        b.visit(child_of_type(node, "modifiers"))
        definition.type_parameters = bind_type_parameters(b, node)
        specifiers = [parts(part)[-1] for part in parts(child_of_type(node, "delegation_specifiers")) if parts(part)]
        inheritance = f.EXTENDS if definition.kind == SymbolKind.INTERFACE else f.INHERITS
        action = inheritance if f.qualified_name(definition.key) else f.REFERENCES
        bases = [_base(b, specifier, action) for specifier in specifiers]
        definition.bases += [bases[i] for i in sorted(range(len(bases)), key=lambda i: _is_interface(specifiers[i]))]
        if definition.kind == SymbolKind.ENUM:
            typed.complete_enum(b, definition, ARRAY)
            definition.members["entries"] = typed.container(b, "List", typed.own_type(b, definition))
        with typed.type_body(b, definition, has_companion=True):
            _primary_constructor(b, definition, node)
            with typed.initialiser(b):
                for specifier, base in zip(specifiers, bases, strict=True):
                    _base_arguments(b, specifier, base)
            b.visit(_body(node))


def _is_interface(specifier: Node) -> bool:
    return specifier.type != "constructor_invocation"


def _base(b: Builder, specifier: Node, action: int) -> int:
    named = specifier if specifier.type in TYPES else type_in(specifier)
    if named is not None and named.type == "user_type":
        return named_type(b, named, f.EXTENDS if action == f.INHERITS and not _is_interface(specifier) else action)
    return b.visit(named)


def _base_arguments(b: Builder, specifier: Node, base: int) -> None:
    if specifier.type == "explicit_delegation":
        b.visit(after(specifier, "by"))
    elif not _is_interface(specifier) and isinstance(instance := b.nodes[base], f.InstanceOf):
        construct(b, instance.named, arguments_in(b, child_of_type(specifier, "value_arguments")))


def _primary_constructor(b: Builder, owner: Definition, node: Node) -> None:
    constructor = child_of_type(node, "primary_constructor")
    taken, fields = [], {}
    for part in parts(constructor and child_of_type(constructor, "class_parameters")):
        b.visit(child_of_type(part, "modifiers"))
        name, default, modifiers = name_of(b, part), after(part, "="), _modifiers(b, part)
        declared = typed.initial_value(b, name, b.visit(type_in(part)), default, is_symbol=False)
        taken.append(Parameter(name, declared, default is not None, "vararg" in modifiers))
        held = typed.container(b, ARRAY, declared) if "vararg" in modifiers else declared
        is_mutable = child_of_type(part, "var") is not None
        if not is_mutable and child_of_type(part, "val") is None:
            b.scope.declared[name] = held
            continue
        field = typed.field(b, name, held, part, default, body=_body(node), overrides=bool(modifiers & OVERRIDING))
        fields[name], field.is_private = b.defined(field), "private" in modifiers
        if not field.is_private:
            java_view.add_accessors(b, owner, name, field, is_mutable=is_mutable)
    if taken:
        typed.primary_constructor(b, owner, taken, fields)
    if "data" in _modifiers(b, node):
        typed.make_record(b, owner, taken, fields)


@HANDLERS.on("anonymous_initializer")
def _init(b: Builder, node: Node) -> int:
    with typed.initialiser(b):
        return b.visit_children(node)


@HANDLERS.on("enum_entry")
def _enum_entry(b: Builder, node: Node) -> int:
    return typed.enum_constant(b, name_of(b, node), node, child_of_type(node, "value_arguments"), _body(node))


@HANDLERS.on("type_alias")
def _alias(b: Builder, node: Node) -> int:
    definition = typed.define(b, name_of(b, node), SymbolKind.TYPE, node, None)
    _declare(b, name_of(b, node), definition, node)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        definition.is_alias, definition.value = True, b.visit(after(node, "="))
    return UNKNOWN


def _receiver_type(node: Node, name: Node | None) -> Node | None:
    found = type_in(node)
    return found if found is not None and name is not None and found.start_byte < name.start_byte else None


@HANDLERS.on("function_declaration")
def _function(b: Builder, node: Node) -> int:
    name, body = name_of(b, node), child_of_type(node, "function_body")
    extended = _receiver_type(node, node.child_by_field_name("name"))
    definition = typed.define(b, name, typed.function_kind(b), node, body)
    _declare(b, name if extended is None else f.EXTENSION + name, definition, node)
    owner = b.frame.owner if typed.in_type(b) else None
    with typed.function(b, definition):
        b.visit(child_of_type(node, "modifiers"))
        definition.type_parameters = bind_type_parameters(b, node)
        definition.extends = NOTHING if extended is None else b.visit(extended)
        with typed.extension_body(b, definition.extends, name):
            taken = parameters(b, child_of_type(node, "function_value_parameters"))
            declared = next((part for part in parts(node) if part.type in TYPES and part != extended), None)
            b.frame.expected_return = b.visit(declared)
            value = _function_body(b, body)
            typed.sign(b, definition, taken, returns := value if declared is None else b.frame.expected_return)
    if owner is not None and name == "invoke":
        b.add_member(owner, f.CALL, b.defined(definition))
    if b.scope is b.module and not definition.is_private:
        java_view.add_static(b, definition, taken, returns, b.text(child_of_type(node, "modifiers")))
    return UNKNOWN


def _function_body(b: Builder, body: Node | None) -> int:
    """The value of a body that is an expression."""
    is_expression = body is not None and child_of_type(body, "=") is not None
    value = result(b, first_part(body), is_expression=is_expression)
    return value if is_expression else f.PRIMITIVE


@HANDLERS.on("anonymous_function")
def _anonymous_function(b: Builder, node: Node) -> int:
    with typed.function(b, Definition("", SymbolKind.FUNCTION)):
        taken = parameters(b, child_of_type(node, "function_value_parameters"))
        declared, value = declared_type(b, node), _function_body(b, child_of_type(node, "function_body"))
        return b.add(f.Signature(tuple([p.type for p in taken]), value if declared is None else declared))


@HANDLERS.on("secondary_constructor")
def _constructor(b: Builder, node: Node) -> int:
    body = child_of_type(node, "block")
    definition = typed.define(b, "constructor", SymbolKind.CONSTRUCTOR, node, body)
    typed.declare(b, f.CONSTRUCT, definition)
    with typed.function(b, definition):
        b.visit(child_of_type(node, "modifiers"))
        typed.sign(b, definition, parameters(b, child_of_type(node, "function_value_parameters")), UNKNOWN)
        if (other := child_of_type(node, "constructor_delegation_call")) is not None:
            given = arguments_in(b, child_of_type(other, "value_arguments"))
            call_other_constructor(b, other, given, of_base=child_of_type(other, "super") is not None)
        b.visit(body)
    return UNKNOWN


def _assigned(b: Builder, node: Node, declared: int | None) -> int:
    """What a variable is given, or what its delegate holds."""
    delegate = first_part(child_of_type(node, "property_delegate"))
    value = b.visit_expecting(delegate or after(node, "="), declared or UNKNOWN)
    return value if delegate is None else places.look_up(b, "value", f.VALUES, owner=value)


@HANDLERS.on("property_declaration")
def _property_or_variable(b: Builder, node: Node) -> int:
    variable = variable_in(node)
    if variable is None:
        return UNKNOWN
    if (typed.in_type(b) or b.scope is b.module) and variable.type == "variable_declaration":
        _property(b, node, variable)
        return UNKNOWN
    b.visit(child_of_type(node, "modifiers"))
    unpack(b, variable, _assigned(b, node, declared_type(b, variable)))
    return NOTHING


def _property(b: Builder, node: Node, variable: Node) -> None:
    name, extended, owner = name_of(b, variable), _receiver_type(node, variable), b.frame.owner
    accessors = [part for part in parts(node) if part.type in ("getter", "setter") and parts(part)]
    is_field = owner is not None and "private" in _modifiers(b, node) and not accessors and extended is None
    definition = None
    if not is_field and (extended is not None or not typed.has_namesake(b, node.parent, name)):
        definition = _define_property(b, node, name, accessors)
        _declare(b, name if extended is None else f.EXTENSION + name, definition, node)
    with b.within(b.under(name, holds=definition is not None)), typed.initialiser(b):
        held, receiver = _property_types(b, node, variable, accessors, definition)
    if definition is not None:
        definition.value, definition.extends = held, receiver
    else:
        definition = typed.field(b, name, held, node, _after_head(node, accessors), body=node.parent)
        definition.is_private = is_field
    if owner is not None and not is_field and extended is None:
        java_view.add_accessors(b, owner, name, definition, is_mutable=child_of_type(node, "var") is not None)


def _after_head(node: Node, accessors: list[Node]) -> Node | None:
    return after(node, "=") or child_of_type(node, "property_delegate") or next(iter(accessors), None)


def _define_property(b: Builder, node: Node, name: str, accessors: list[Node]) -> Definition:
    kind = SymbolKind.PROPERTY if b.frame.owner or accessors else SymbolKind.VARIABLE
    rest = _after_head(node, accessors)
    return typed.define(b, name, kind, node, rest if node.end_point[0] > node.start_point[0] else None)


def _property_types(
    b: Builder, node: Node, variable: Node, accessors: list[Node], definition: Definition | None
) -> tuple[int, int]:
    """Visit a property's value and accessors. Gives what it holds, and the type that it extends."""
    b.visit(child_of_type(node, "modifiers"))
    bind_type_parameters(b, node)
    extended = _receiver_type(node, variable)
    receiver, declared = NOTHING if extended is None else b.visit(extended), declared_type(b, variable)
    value = _assigned(b, node, declared)
    for accessor in accessors:
        with (
            typed.function(b, definition or Definition("", SymbolKind.PROPERTY)),
            typed.extension_body(b, receiver, name_of(b, variable)),
        ):
            value = _accessor(b, accessor, value if declared is None else declared)
    return value if declared is None else declared, receiver


def _accessor(b: Builder, node: Node, held: int) -> int:
    with scope(b, [("field", held), (name_of(b, node), held)]):
        value = _function_body(b, child_of_type(node, "function_body"))
    return value if node.type == "getter" and held == UNKNOWN else held
