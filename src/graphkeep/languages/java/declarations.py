"""What a Java file declares and imports."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.java import lombok
from graphkeep.languages.java.types import (
    ARRAY,
    bind_type_parameters,
    declared_type,
    named_type,
    names_in,
    parameters,
    with_dimensions,
)
from graphkeep.languages.syntax import Handlers, block, child_of_type, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed import imports
from graphkeep.languages.typed.declarations import Parameter
from graphkeep.languages.typed.expressions import dotted
from graphkeep.languages.typed.fields import stands_for

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "module_declaration")
HANDLERS.on("block", "constructor_body", "for_statement", "switch_block", "switch_rule", "catch_clause")(block)
HANDLERS.on("try_with_resources_statement")(block)

GETTER = re.compile(r"get([A-Z]\w*)|is[A-Z]\w*")
TYPE_KINDS = {
    "class_declaration": SymbolKind.CLASS,
    "record_declaration": SymbolKind.CLASS,
    "interface_declaration": SymbolKind.INTERFACE,
    "annotation_type_declaration": SymbolKind.INTERFACE,
    "enum_declaration": SymbolKind.ENUM,
}
BASE_ACTIONS = {"superclass": f.EXTENDS, "extends_interfaces": f.EXTENDS, "super_interfaces": f.IMPLEMENTS}


@HANDLERS.on("package_declaration")
def _package(b: Builder, node: Node) -> int:
    imports.set_package(b, names_in(node))
    return UNKNOWN


@HANDLERS.on("import_declaration")
def _import(b: Builder, node: Node) -> int:
    names = names_in(node)
    if child_of_type(node, "asterisk") is not None:
        imports.import_all(b, imports.imported_owner(b, names), node)
    elif names:
        imports.import_one(b, imports.imported_owner(b, names[:-1]), names[-1])
    return UNKNOWN


def _modifiers(b: Builder, node: Node) -> set[str]:
    """The keywords, and the simple names of the annotations."""
    listed = child_of_type(node, "modifiers")
    words = [b.text(word.child_by_field_name("name")) or word.type for word in (listed.children if listed else ())]
    return {word.rpartition(".")[2] for word in words}


@HANDLERS.on("annotation", "marker_annotation")
def _annotation(b: Builder, node: Node) -> int:
    dotted(b, names_in(node.child_by_field_name("name")), f.REFERENCES)
    for argument in parts(node.child_by_field_name("arguments")):
        b.visit(argument.child_by_field_name("value") if argument.type == "element_value_pair" else argument)
    return UNKNOWN


@HANDLERS.on(*TYPE_KINDS)
def _type(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    definition = typed.define(b, name, TYPE_KINDS[node.type], node, body)
    typed.declare(b, name, definition)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        for clause in parts(node):
            if (action := BASE_ACTIONS.get(clause.type)) is not None:
                bases = parts(child_of_type(clause, "type_list") or clause)
                definition.bases += [named_type(b, base, action) for base in bases]
        if definition.kind == SymbolKind.ENUM:
            typed.complete_enum(b, definition, ARRAY)
        with typed.type_body(b, definition):
            b.visit(child_of_type(node, "modifiers"))
            b.visit_field(node, "permits")
            components = parameters(b, node.child_by_field_name("parameters"))
            b.visit(body)
            _record_components(b, definition, node, components)
            if b.mentions(b"lombok"):
                _lombok(b, definition, node, body)
    if definition.kind == SymbolKind.INTERFACE:
        abstract = [m for m in parts(body) if m.type == "method_declaration" and m.child_by_field_name("body") is None]
        typed.make_callable(definition, [b.text(method.child_by_field_name("name")) for method in abstract])
    return UNKNOWN


def _record_components(b: Builder, record: Definition, node: Node, components: list[Parameter]) -> None:
    """Each is a field and a method with one id. The body may declare the method."""
    declared = [part for part in parts(node.child_by_field_name("parameters")) if part.type.endswith("_parameter")]
    for component, part in zip(components, declared, strict=False):
        value = typed.container(b, ARRAY, component.type) if component.is_variadic else component.type
        if typed.has_namesake(b, node.child_by_field_name("body"), component.name):
            typed.field(b, component.name, value, part)
        else:
            accessor = typed.define(b, component.name, SymbolKind.METHOD, part, None)
            typed.declare(b, component.name, typed.sign(b, accessor, [], value))
            field = b.twin(f.qualified_name(accessor.key), SymbolKind.FIELD)
            field.value, field.owner, field.hides = value, record.key, True
            b.add_member(record, component.name, b.defined(field))
    if components:
        typed.generated(b, record, f.CONSTRUCT, components, UNKNOWN)


def _lombok(b: Builder, owner: Definition, node: Node, body: Node | None) -> None:
    annotations = _modifiers(b, node)
    builder = lombok.add_builder(b, owner, annotations)
    members = parts(body and (child_of_type(body, "enum_body_declarations") or body))
    for field in [member for member in members if member.type == "field_declaration"]:
        for declarator in field.children_by_field_name("declarator"):
            name = b.text(declarator.child_by_field_name("name"))
            value = places.look_up(b, name, f.VALUES, owner=b.frame.receiver)
            lombok.add_accessors(b, owner, Parameter(name, value), annotations | _modifiers(b, field))
            if builder is not None:
                stands_for(builder, [(name, value)])


@HANDLERS.on("method_declaration", "annotation_type_element_declaration")
@HANDLERS.on("constructor_declaration", "compact_constructor_declaration")
def _method(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    is_constructor, modifiers = "constructor" in node.type, _modifiers(b, node)
    definition = typed.define(b, name, SymbolKind.CONSTRUCTOR if is_constructor else typed.function_kind(b), node, body)
    definition.is_static, definition.is_private = "static" in modifiers, "private" in modifiers
    typed.declare(b, f.CONSTRUCT if is_constructor else name, definition, typed.file_namespace(b))
    with typed.function(b, definition):
        b.visit(child_of_type(node, "modifiers"))
        definition.type_parameters = bind_type_parameters(b, node)
        taken = parameters(b, node.child_by_field_name("parameters"))
        b.frame.expected_return = with_dimensions(b, b.visit_field(node, "type"), node)
        typed.sign(b, definition, taken, b.frame.expected_return)
        typed.bind_parameters(b, taken, ARRAY)
        b.visit(child_of_type(node, "throws"))
        b.visit(body or node.child_by_field_name("value"))
        returns = b.frame.expected_return
    if not taken and b.frame.owner is not None and (spelled := GETTER.fullmatch(name)):
        # Kotlin reads it as a property.
        getter = b.twin(f.qualified_name(definition.key), SymbolKind.GETTER)
        getter.value, read_as = returns, spelled[1][0].lower() + spelled[1][1:] if spelled[1] else name
        b.add_member(b.frame.owner, read_as, b.defined(getter))
    return UNKNOWN


@HANDLERS.on("field_declaration", "constant_declaration")
def _fields(b: Builder, node: Node) -> int:
    """A static one is a variable, unless a method needs its id."""
    b.visit(child_of_type(node, "modifiers"))
    modifiers = _modifiers(b, node)
    is_static = node.type == "constant_declaration" or "static" in modifiers
    shared = b.visit_field(node, "type")
    for declarator in node.children_by_field_name("declarator"):
        name, value = b.text(declarator.child_by_field_name("name")), declarator.child_by_field_name("value")
        is_variable = is_static and not typed.has_namesake(b, node.parent, name)
        held = typed.initial_value(b, name, with_dimensions(b, shared, declarator), value, is_symbol=is_variable)
        if is_variable:
            typed.variable(b, name, held, node, value)
        else:
            field = typed.field(b, name, held, node, value, body=node.parent)
            field.is_static, field.is_private = is_static, "private" in modifiers
    return UNKNOWN


@HANDLERS.on("enum_constant")
def _enum_constant(b: Builder, node: Node) -> int:
    name, arguments, body = map(node.child_by_field_name, ("name", "arguments", "body"))
    return typed.enum_constant(b, b.text(name), node, arguments, body)


@HANDLERS.on("local_variable_declaration")
def _variables(b: Builder, node: Node) -> int:
    b.visit(child_of_type(node, "modifiers"))
    shared = declared_type(b, node.child_by_field_name("type"))
    for declarator in node.children_by_field_name("declarator"):
        declared = None if shared is None else with_dimensions(b, shared, declarator)
        name = b.text(declarator.child_by_field_name("name"))
        typed.local_variable(b, name, declared, declarator.child_by_field_name("value"))
    return UNKNOWN


@HANDLERS.on("resource")
def _resource(b: Builder, node: Node) -> int:
    name = node.child_by_field_name("name")
    if name is None:
        return b.visit_children(node)
    declared = declared_type(b, node.child_by_field_name("type"))
    typed.local_variable(b, b.text(name), declared, node.child_by_field_name("value"))
    return UNKNOWN


@HANDLERS.on("catch_formal_parameter")
def _caught(b: Builder, node: Node) -> int:
    b.bind(b.text(node.child_by_field_name("name")), b.visit(child_of_type(node, "catch_type")), variable=True)
    return UNKNOWN
