"""C# types and their members."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.expressions import arguments_in
from graphkeep.languages.csharp.types import ARRAY, bind_type_parameters, parameters, type_of, visit_attributes
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter
from graphkeep.languages.typed.expressions import call_other_constructor, scope

HANDLERS = Handlers()

TYPE_KINDS = {
    "class_declaration": SymbolKind.CLASS,
    "record_declaration": SymbolKind.CLASS,
    "struct_declaration": SymbolKind.STRUCT,
    "interface_declaration": SymbolKind.INTERFACE,
    "enum_declaration": SymbolKind.ENUM,
    "delegate_declaration": SymbolKind.TYPE,
}
VISIBLE = frozenset({"public", "protected", "internal"})


def _modifiers(b: Builder, node: Node) -> set[str]:
    return {b.text(child) for child in node.children if child.type == "modifier"}


@HANDLERS.on(*TYPE_KINDS)
def _type(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    definition, modifiers = typed.define(b, name, TYPE_KINDS[node.type], node, body), _modifiers(b, node)
    typed.declare(b, name, definition, typed.file_namespace(b) if "file" in modifiers else None)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        if "partial" in modifiers:
            places.publish_partial(b, definition)
        base_arguments = _bases(b, definition, child_of_type(node, "base_list"))
        with typed.type_body(b, definition):
            visit_attributes(b, node)
            taken = parameters(b, child_of_type(node, "parameter_list"))
            if definition.kind == SymbolKind.TYPE:
                typed.generated(b, definition, f.CALL, taken, type_of(b, node.child_by_field_name("type")))
            elif taken:
                _primary_constructor(b, definition, taken, node)
            if base_arguments is not None:
                call_other_constructor(b, base_arguments, arguments_in(b, base_arguments), of_base=True)
            b.visit(body)
    return UNKNOWN


def _bases(b: Builder, definition: Definition, listed: Node | None) -> Node | None:
    """Returns the arguments for the base's constructor."""
    if definition.kind == SymbolKind.ENUM:
        definition.bases.append(typed.container(b, "Enum"))
        return None
    arguments = None
    for base in parts(listed):
        arguments = base if base.type == "argument_list" else child_of_type(base, "argument_list") or arguments
        if base.type != "argument_list":
            action = f.EXTENDS if definition.kind == SymbolKind.INTERFACE else f.INHERITS
            definition.bases.append(type_of(b, base.child_by_field_name("type") or base, action))
    return arguments


def _primary_constructor(b: Builder, owner: Definition, taken: list[Parameter], node: Node) -> None:
    """Each parameter of a record is a member too, which its body may declare itself."""
    if node.type != "record_declaration":
        typed.generated(b, owner, f.CONSTRUCT, taken, UNKNOWN)
        typed.bind_parameters(b, taken, ARRAY)
        return
    in_body = {b.text(member.child_by_field_name("name")) for member in parts(node.child_by_field_name("body"))}
    listed = child_of_type(node, "parameter_list") or node
    declared = [part for part in parts(listed) if part.type == "parameter"]
    fields = {}
    for (name, held, _, is_variadic), part in zip(taken, [*declared, listed], strict=False):
        if name in in_body:
            fields[name] = places.use(b, part.child_by_field_name("name") or part, f.WRITES, f.VALUES)
        else:
            held = typed.container(b, ARRAY, held) if is_variadic else held
            fields[name] = b.defined(typed.field(b, name, held, part, overrides=True))
    typed.primary_constructor(b, owner, taken, fields)
    owner.members[f.FIELDS] = b.add(f.TupleOf(tuple([parameter.type for parameter in taken])))


def _define_member(b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None) -> Definition:
    definition, modifiers = typed.define(b, name, kind, node, body), _modifiers(b, node)
    in_class = b.frame.owner is not None and b.frame.owner.kind != SymbolKind.INTERFACE
    is_explicit = child_of_type(node, "explicit_interface_specifier") is not None
    definition.is_static = "static" in modifiers
    definition.is_private = in_class and not is_explicit and not modifiers & VISIBLE
    definition.hides = "override" not in modifiers
    return definition


def _function_name(b: Builder, node: Node) -> str:
    name = b.text(node.child_by_field_name("name"))
    if node.type == "destructor_declaration":
        return f"~{name}"
    return name.lstrip("@") or "operator" + b.text(node.child_by_field_name("operator"))


@HANDLERS.on("method_declaration", "constructor_declaration", "destructor_declaration")
@HANDLERS.on("operator_declaration", "conversion_operator_declaration", "local_function_statement")
def _function(b: Builder, node: Node, extended: Parameter | None = None) -> int:
    definition, listed = typed.hoisted(b, node, _declare_function), node.child_by_field_name("parameters")
    outer_variables = b.frame.owner.type_parameters if b.frame.owner else ()
    with typed.function(b, definition):
        visit_attributes(b, node)
        definition.type_parameters = bind_type_parameters(b, node)
        taken = parameters(b, listed)
        returns = type_of(b, node.child_by_field_name("returns") or node.child_by_field_name("type"))
        b.frame.expected_return = b.member(returns, f.AWAITED)
        typed.sign(b, definition, taken, returns)
        typed.bind_parameters(b, taken, ARRAY)
        if taken and (first := first_part(listed)) is not None and "this" in _modifiers(b, first):
            _publish_extension(b, definition, taken[0].type, taken[1:], returns)
        elif extended and not outer_variables:
            _publish_extension(b, definition, extended.type, taken, returns)
        if (other := child_of_type(node, "constructor_initializer")) is not None:
            given = arguments_in(b, child_of_type(other, "argument_list"))
            call_other_constructor(b, other, given, of_base=child_of_type(other, "base") is not None)
        b.visit_expecting(node.child_by_field_name("body"), b.frame.expected_return)
    return UNKNOWN


def _declare_function(b: Builder, node: Node) -> Definition:
    name, is_constructor = _function_name(b, node), node.type == "constructor_declaration"
    kind = SymbolKind.CONSTRUCTOR if is_constructor else typed.function_kind(b)
    definition = _define_member(b, name, kind, node, node.child_by_field_name("body"))
    typed.declare(b, f.CONSTRUCT if is_constructor else name, definition, typed.file_namespace(b))
    return definition


def _publish_extension(b: Builder, method: Definition, receiver: int, taken: list[Parameter], returns: int) -> None:
    name = f.qualified_name(method.key)
    extension = typed.sign(b, b.twin(name, method.kind), taken, returns)
    extension.type_parameters, extension.value = method.type_parameters, method.value
    holder, _, simple = name.rpartition(".")
    # `using static` opens the class's full name as it would a namespace.
    for namespace in (around := places.current_namespace(b), f"{around}.{holder}".removeprefix(".")):
        places.publish_extension(b, simple, extension, receiver, namespace)


@HANDLERS.on("extension_declaration")
def _extension_block(b: Builder, node: Node) -> int:
    receiver = child_of_type(node, "receiver_parameter") or node
    bind_type_parameters(b, node)
    extended = Parameter(b.text(receiver.child_by_field_name("name")), type_of(b, receiver.child_by_field_name("type")))
    b.bind(extended.name, extended.type, variable=True)
    for member in parts(child_of_type(node, "extension_body")):
        (_function if member.type == "method_declaration" else _property)(b, member, extended)
    return UNKNOWN


@HANDLERS.on("block")
def _block(b: Builder, node: Node) -> int:
    """A local function may be called before its declaration."""
    with scope(b):
        for statement in parts(node):
            if statement.type == "local_function_statement":
                typed.hoisted(b, statement, _declare_function)
        return b.visit_children(node)


@HANDLERS.on("property_declaration", "indexer_declaration", "event_declaration")
def _property(b: Builder, node: Node, extended: Parameter | None = None) -> int:
    name = b.text(node.child_by_field_name("name")).lstrip("@") or "this[]"
    accessors, value = node.child_by_field_name("accessors"), node.child_by_field_name("value")
    definition = _define_member(b, name, SymbolKind.PROPERTY, node, accessors or value)
    typed.declare(b, name, definition)
    with typed.function(b, definition):
        visit_attributes(b, node)
        definition.value = b.frame.expected_return = type_of(b, node.child_by_field_name("type"))
        taken = parameters(b, node.child_by_field_name("parameters"))
        typed.bind_parameters(b, [*taken, Parameter("value", definition.value)], ARRAY)
        for accessor in parts(accessors):
            b.visit_expecting(accessor.child_by_field_name("body"), definition.value)
        b.visit_expecting(value, definition.value)
    if node.type == "indexer_declaration" and b.frame.owner is not None:
        b.add_member(b.frame.owner, f.ITEM, definition.value)
    if extended:
        _publish_extension(b, definition, extended.type, [], UNKNOWN)
    return UNKNOWN


@HANDLERS.on("field_declaration", "event_field_declaration")
def _fields(b: Builder, node: Node) -> int:
    """A static one is a variable."""
    visit_attributes(b, node)
    declaration = child_of_type(node, "variable_declaration") or node
    is_static = bool(_modifiers(b, node) & {"static", "const"})
    declared = type_of(b, declaration.child_by_field_name("type"))
    for declarator in [part for part in parts(declaration) if part.type == "variable_declarator"]:
        name = b.text(declarator.child_by_field_name("name")).lstrip("@")
        value = next(iter(parts(declarator)[1:]), None)
        held = typed.initial_value(b, name, declared, value, is_symbol=is_static)
        if is_static:
            typed.variable(b, name, held, node, value)
        else:
            typed.field(b, name, held, node, value, overrides=node.type == "event_field_declaration")
    return UNKNOWN


@HANDLERS.on("enum_member_declaration")
def _enum_member(b: Builder, node: Node) -> int:
    b.visit_field(node, "value")
    if b.frame.owner is not None:
        typed.variable(b, b.text(node.child_by_field_name("name")), typed.own_type(b, b.frame.owner), node)
    return UNKNOWN
