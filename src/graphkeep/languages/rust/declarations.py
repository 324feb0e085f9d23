"""Functions, types, traits and their implementations."""

import re
from collections.abc import Container

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.places import publish
from graphkeep.languages.rust.conditions import is_built
from graphkeep.languages.rust.context import Header, context, declare, header_of, item, name_of, symbol_name
from graphkeep.languages.rust.paths import bind_type, bound_type
from graphkeep.languages.rust.patterns import bind_pattern
from graphkeep.languages.rust.types import all_of, bind_type_parameters, named_type, parameter_name
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, first_part, parts
from graphkeep.languages.typed.fields import define_field

HANDLERS = Handlers()

DERIVED = re.compile(r"\bderive\(([^()]*)\)")
NAMED = ("type_identifier", "scoped_type_identifier", "generic_type")
SELF = "<self>"


def _define(b: Builder, node: Node, kind: SymbolKind, body: Node | None, *spaces: str) -> tuple[Definition, Header]:
    """An item of the scope around it, or a member of the trait or implementation."""
    name, header, owner = name_of(b, node.child_by_field_name("name")), header_of(b, node), b.frame.owner
    definition = b.define(
        symbol_name(b, name, declares=True), kind, node, body=body, first=header.first, doc=header.doc
    )
    if owner is None:
        declare(b, header, name, b.defined(definition), *spaces)
    for space in spaces if owner else ():
        b.add_member(owner or definition, header.marks.rstrip(f.PRIVATE) + space + name, b.defined(definition))
    if owner is not None and owner.kind == SymbolKind.INTERFACE:
        publish(b, f.EXTENSION + name, owner)
    if owner is None and header.is_public and context(b).scope.key == f.FILE_SCOPE:
        b.facts.exports[name] = b.defined(definition)
    return definition, header


def _inside(b: Builder, definition: Definition, *, local: bool, owner: Definition | None = None) -> Frame:
    frame = b.frame_of(definition, local=local)
    frame.owner = owner
    return frame


@HANDLERS.on("function_item", "function_signature_item")
def _function(b: Builder, node: Node) -> int:
    listed = [part for part in parts(node.child_by_field_name("parameters")) if part.type != "attribute_item"]
    takes_self = any("self" in (p.type[:4], b.text(p.child_by_field_name("pattern"))) for p in listed[:1])
    spaces, body = (f.IN_VALUES, f.AS_METHOD) if takes_self else (f.IN_VALUES,), node.child_by_field_name("body")
    definition, _ = _define(b, node, SymbolKind.METHOD if b.frame.owner else SymbolKind.FUNCTION, body, *spaces)
    with b.within(_inside(b, definition, local=True), FUNCTION):
        definition.type_parameters = bind_type_parameters(b, node, definition.key)
        inputs = [b.visit_field(part, "type") for part in listed]
        for part, value in zip(listed, inputs, strict=True):
            if part.type == "self_parameter":
                b.bind("self", bound_type(b, "Self") or UNKNOWN, variable=True)
            bind_pattern(b, part.child_by_field_name("pattern"), value)
        result = node.child_by_field_name("return_type")
        definition.signatures.append(b.add(f.Signature(tuple(inputs), b.visit(result) if result else PRIMITIVE)))
        b.visit(body)
    return NOTHING


@HANDLERS.on("const_item", "static_item")
def _constant(b: Builder, node: Node) -> int:
    value = node.child_by_field_name("value")
    if b.text(node.child_by_field_name("name")) == "_":
        return b.visit(value)
    definition, _ = _define(
        b, node, SymbolKind.VARIABLE, value if node.end_point[0] > node.start_point[0] else None, f.IN_VALUES
    )
    # One in a function is set up by that function, as far as a reader is concerned.
    with b.within(b.frame if b.frame.local else _inside(b, definition, local=False)):
        definition.value = b.visit_field(node, "type")
        b.visit(value)
    return NOTHING


def _own_type(b: Builder, node: Node, definition: Definition, *associated: str) -> int:
    own = bind_type_parameters(b, node, definition.key)
    definition.type_parameters = (*own, *[parameter_name(name, definition.key) for name in associated])
    arguments = tuple([b.add(f.TypeParameter(name)) for name in definition.type_parameters])
    return b.add(f.InstanceOf(b.defined(definition), arguments))


@HANDLERS.on("struct_item", "union_item", "enum_item")
def _data_type(b: Builder, node: Node) -> int:
    body, is_enum = node.child_by_field_name("body"), node.type == "enum_item"
    is_value = not is_enum and (body is None or body.type == "ordered_field_declaration_list")
    kind = SymbolKind.ENUM if is_enum else SymbolKind.STRUCT
    spaces = (f.IN_TYPES, f.IN_VALUES) if is_value else (f.IN_TYPES,)
    definition, header = _define(b, node, kind, None if is_value else body, *spaces)
    with b.within(_inside(b, definition, local=False), BLOCK):
        bind_type(b, "Self", instance := _own_type(b, node, definition))
        derived = [name for text in header.attributes for names in DERIVED.findall(text) for name in names.split(",")]
        for name in filter(None, (name.rpartition("::")[2].strip() for name in derived)):
            definition.bases.append(b.add(f.InstanceOf(item(b, f.IN_TYPES, name))))
        if not is_enum:
            inputs = _fields(b, definition, body, _functions_of(b, node))
            definition.members[f.CONSTRUCT] = b.add(f.Signature(inputs, instance))
        for variant in [part for part in parts(body) if part.type == "enum_variant"]:
            _variant(b, definition, instance, variant)
    return NOTHING


class _Functions(dict[int, dict[str, set[str]]]):
    """By the id of a list of items, the names in the implementations there, by the name of their type."""


def _functions_of(b: Builder, struct: Node) -> Container[str]:
    """Those that have the struct's name in their ids, and so would share one with a field."""
    around, known = struct.parent or struct, b.state(_Functions)
    if around.id not in known:
        by_type = known[around.id] = {}
        for block in [part for part in parts(around) if part.type == "impl_item"]:
            names = [name_of(b, part.child_by_field_name("name")) for part in parts(block.child_by_field_name("body"))]
            by_type.setdefault(_head(b, block.child_by_field_name("type")), set()).update(names)
    return known[around.id].get(name_of(b, struct.child_by_field_name("name")), ())


def _define_field(b: Builder, node: Node, held: int, taken: Container[str] = ()) -> tuple[str, int]:
    name, header = name_of(b, node.child_by_field_name("name")), header_of(b, node)
    body = node.child_by_field_name("body")
    field = define_field(b, name, node, held, body, has_namesake=name in taken, header=(header.first, header.doc))
    return name, b.defined(field)


def _fields(b: Builder, owner: Definition, body: Node | None, taken: Container[str] = ()) -> tuple[int, ...]:
    """Gives their types. A field with only a position is no symbol."""
    ordered = body.children_by_field_name("type") if body is not None else []
    types = [b.visit(typed) for typed in ordered]
    owner.members.update({str(index): held for index, held in enumerate(types)})
    for part in [part for part in parts(body) if part.type == "field_declaration"]:
        types.append(b.visit_field(part, "type"))
        owner.members.setdefault(*_define_field(b, part, types[-1], taken))
    return tuple(types)


def _variant(b: Builder, enum: Definition, instance: int, node: Node) -> None:
    """One with fields holds a function that makes the enum, and whose members they are."""
    held, body = b.add(f.InstanceOf(b.defined(enum))), node.child_by_field_name("body")
    maker = None if body is None else b.anonymous(SymbolKind.FUNCTION)
    name, variant = _define_field(b, node, held if maker is None else b.defined(maker))
    enum.members[f.IN_VALUES + name] = enum.members[f.IN_TYPES + name] = variant
    if maker is not None:
        with b.within(b.under(name)):
            maker.signatures.append(b.add(f.Signature(_fields(b, maker, body), instance)))
        maker.type_parameters = enum.type_parameters
        enum.members.update({f"{name}.{field}": value for field, value in maker.members.items()})
    b.visit_field(node, "value")


@HANDLERS.on("type_item")
def _alias(b: Builder, node: Node) -> int:
    if b.frame.owner is not None:
        return NOTHING
    definition, _ = _define(b, node, SymbolKind.TYPE, None, f.IN_TYPES)
    with b.within(_inside(b, definition, local=False), BLOCK):
        _own_type(b, node, definition)
        definition.is_alias, definition.value = True, b.visit_field(node, "type")
        context(b).renamed[name_of(b, node.child_by_field_name("name"))] = _head(b, node.child_by_field_name("type"))
    return NOTHING


@HANDLERS.on("trait_item")
def _trait(b: Builder, node: Node) -> int:
    body = node.child_by_field_name("body")
    definition, _ = _define(b, node, SymbolKind.INTERFACE, body, f.IN_TYPES)
    associated = {b.text(p.child_by_field_name("name")): p for p in parts(body) if p.type == "associated_type"}
    with b.within(_inside(b, definition, local=False, owner=definition), BLOCK):
        bind_type(b, "Self", b.add(f.TypeParameter(SELF)))
        bind_type(b, "Self", b.add(f.TypeParameter(SELF, _own_type(b, node, definition, *associated))))
        for bound in parts(node.child_by_field_name("bounds")):
            # Its arguments may mention `Self`, whose members depend on these very bases.
            with b.within(b.frame, BLOCK):
                bind_type(b, "Self", b.add(f.TypeParameter(SELF)))
                definition.bases.append(named_type(b, bound, f.EXTENDS) if bound.type in NAMED else b.visit(bound))
        for name, part in associated.items():
            bounds = all_of(b, parts(part.child_by_field_name("bounds")))
            _associate(b, definition, name, b.add(f.TypeParameter(parameter_name(name, definition.key), bounds)))
        for part in [part for part in parts(body) if part.type != "associated_type"]:
            b.visit(part)
    return NOTHING


def _associate(b: Builder, owner: Definition, name: str, value: int) -> None:
    owner.members[f.IN_TYPES + name] = value
    bind_type(b, f"Self::{name}", value)


def _head(b: Builder, typed: Node | None) -> str:
    """The last name of a type, without references and arguments."""
    while typed is not None and (inner := typed.child_by_field_name("type") or typed.child_by_field_name("trait")):
        typed = inner
    if typed is None or typed.type in ("array_type", "tuple_type", "unit_type", "function_type"):
        return "Slice" if typed is not None and typed.type == "array_type" else f.TUPLE_NAME
    if typed.type == "bounded_type":
        return _head(b, first_part(typed))
    return name_of(b, typed.child_by_field_name("name") or typed)


@HANDLERS.on("impl_item")
def _implementation(b: Builder, node: Node) -> int:
    typed, trait, body = (node.child_by_field_name(field) for field in ("type", "trait", "body"))
    head, header = _head(b, typed), header_of(b, node)
    definition = b.twin(f"{f.KEY_SEPARATOR}{head} {_head(b, trait) if trait else ''}", SymbolKind.IMPLEMENTATION)
    definition.line = node.start_point[0] + 1
    prefix = symbol_name(b, head, declares=False) if head.isidentifier() else "Tuple"
    frame = Frame(b.frame.source, b.qualify(prefix), local=b.frame.local, owner=definition)
    with b.within(frame, BLOCK):
        definition.type_parameters = bind_type_parameters(b, node, definition.key)
        is_blanket = bound_type(b, head) is not None
        bind_type(b, "Self", instance := b.visit(typed))
        definition.extends = instance
        _trait_and_associated_types(b, definition, trait, body)
        b.visit(body)
    for member in definition.members if trait is not None else ():
        if member.startswith(f.IN_VALUES):
            publish(b, f"{_head(b, trait)}{f.EXTENSION}{member.removeprefix(f.IN_VALUES)}", definition)
    # An implementation for every reference only hands the call on.
    if not (is_blanket and typed is not None and typed.type == "reference_type"):
        name = f.ANY_TYPE + _head(b, trait) if is_blanket else head
        build = "" if is_built(header.attributes) else f.UNBUILT
        b.at_end.append(lambda: _publish(b, name, definition, build))
    return NOTHING


def _trait_and_associated_types(b: Builder, implementation: Definition, trait: Node | None, body: Node | None) -> None:
    aliases = {b.text(part.child_by_field_name("name")): part for part in parts(body) if part.type == "type_item"}
    for name, part in aliases.items():
        _associate(b, implementation, name, b.visit_field(part, "type"))
    if trait is not None:
        given = tuple([implementation.members[f.IN_TYPES + name] for name in aliases])
        implementation.bases.append(b.add(f.Constrained(b.visit(trait), tuple(aliases), given)))


def _publish(b: Builder, name: str, implementation: Definition, build: str) -> None:
    for spelling in dict.fromkeys([name, context(b).renamed.get(name, name)]):
        publish(b, f.PART + spelling, implementation, build)
