"""Variables, fields and prototypes. A prototype is no symbol: calls go to the definition."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.functions import (
    DEDUCED_TYPES,
    define_function,
    has_word,
    in_type,
    mark_if_virtual,
    type_names,
)
from graphkeep.languages.c.names import publish, scopes_of, split_name
from graphkeep.languages.c.preprocess import CPP
from graphkeep.languages.c.types import (
    Declarator,
    declarator_of,
    declared_type,
    visit_type,
)
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.native import define
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, block, parts
from graphkeep.languages.typed.fields import define_field

HANDLERS = Handlers()


@HANDLERS.on("declaration", "field_declaration")
def _declaration(b: Builder, node: Node) -> int:
    typed, owner = node.child_by_field_name("type"), in_type(b)
    declarators = [declarator_of(child) for child in node.children_by_field_name("declarator")]
    if b.dialect == CPP and b.scope.function_scope().kind == FUNCTION:
        declarators = [_as_construction(b, declarator) for declarator in declarators]
    constructs = b.dialect == CPP and not owner and not has_word(b, node, "extern") and any(map(_is_made, declarators))
    base = visit_type(b, typed, f.CALLS if constructs else f.REFERENCES)
    if owner is not None and not declarators and typed is not None and not typed.child_by_field_name("name"):
        owner.bases.append(base)
    for declarator in declarators:
        _declare(b, node, declarator, base)
    return UNKNOWN


def _declare(b: Builder, node: Node, declarator: Declarator, base: int) -> None:
    """One of the names in a declaration whose type starts with `base`."""
    if declarator.name is None:
        return
    if declarator.function is not None:
        _prototype(b, node, declarator)
        return
    declared = declared_type(b, base, declarator.layers)
    if b.scope.function_scope().kind == FUNCTION:
        value = b.visit_expecting(declarator.value or node.child_by_field_name("value"), declared)
        is_deduced = b.text(node.child_by_field_name("type")) in DEDUCED_TYPES
        bind_variable(b, declarator.name, value if is_deduced else declared)
    elif (owner := b.frame.owner) is not None:
        _field(b, owner, node, declarator, declared)
    elif declarator.value is not None or not has_word(b, node, "extern"):
        _global(b, node, declarator, declared)


def _field(b: Builder, owner: Definition, node: Node, declarator: Declarator, declared: int) -> None:
    name, value = b.text(declarator.name), declarator.value or node.child_by_field_name("default_value")
    b.visit_expecting(value, declared)
    if name.isidentifier() and b.frame.prefix:
        typed = node.child_by_field_name("type")
        field = define_field(b, name, node, declared, (typed and typed.child_by_field_name("body")) or value)
        field.is_static, declared = has_word(b, node, "static"), b.defined(field)
    b.add_member(owner, name, declared, declared=True)


def _is_made(declarator: Declarator) -> bool:
    """Whether the declaration itself calls a constructor."""
    return not declarator.layers and (not declarator.value or declarator.value.type.endswith("_list"))


def _as_construction(b: Builder, declarator: Declarator) -> Declarator:
    """In a body, `Lock held(mutex);` reads like a prototype. Its parameters' types are arguments."""
    listed = parts(declarator.function and declarator.function.child_by_field_name("parameters"))
    if not listed or len(declarator.layers) > 1:
        return declarator
    for part in listed:
        if (word := part.child_by_field_name("type")) is not None and word.type == "type_identifier":
            is_call = declarator_of(part.child_by_field_name("declarator")).function is not None
            places.use(b, word, f.CALLS if is_call else f.REFERENCES, f.ANYTHING)
    return declarator._replace(layers=[])


def _prototype(b: Builder, node: Node, declarator: Declarator) -> None:
    owner = in_type(b)
    if owner is not None and b.text(node.child_by_field_name("default_value")) == "0":
        define_function(b, node, declarator, None)
    elif owner is not None:
        mark_if_virtual(b, node, declarator, owner)
    elif b.facts.is_header:
        places.publish(b, b.text(declarator.name), b.anonymous(SymbolKind.FUNCTION), f.PROTOTYPES)


def bind_variable(b: Builder, name: Node, value: int) -> None:
    if name.type != "structured_binding_declarator":
        b.bind(b.text(name), value, variable=True)
        return
    for part, field in zip(parts(name), ("first", "second", *[""] * name.named_child_count), strict=False):
        b.bind(b.text(part), places.look_up(b, field, f.VALUES, owner=value) if field else UNKNOWN, variable=True)


def _global(b: Builder, node: Node, declarator: Declarator, declared: int) -> None:
    assert declarator.name is not None
    name = split_name(declarator.name)
    word = ".".join([*type_names(b, name), b.text(name.last)])
    if not word.replace(".", "").isidentifier() or declarator.name.type == "primitive_type":
        return
    is_long = node.end_point[0] > node.start_point[0]
    definition = define(b, word, SymbolKind.VARIABLE, node, declarator.value if is_long else None)
    scopes = scopes_of(b, name, is_use=False)
    if scopes:
        # It gives a static member its value.
        b.site(f.WRITES, places.look_up(b, b.text(name.last), f.VALUES, owner=scopes[-1]), name.last)
    with b.within(b.under(word, holds=True)), places.level(b, *reversed(scopes)):
        value = b.visit_expecting(declarator.value, declared)
    definition.value = value if b.text(node.child_by_field_name("type")) in DEDUCED_TYPES else declared
    if not name.qualifiers:
        publish(b, word, definition, is_private=has_word(b, node, "static") or b.facts.is_header)


@HANDLERS.on("for_range_loop", "for_statement")
def _loop(b: Builder, node: Node) -> int:
    typed = node.child_by_field_name("type")
    if typed is None:
        return block(b, node)
    declarator, items, body = parts(node)[-3:] if len(parts(node)) > 2 else (node, node, node)
    with b.within(b.frame, BLOCK):
        b.visit_field(node, "initializer")
        element, declared = b.member(b.visit(items), f.ELEMENT), visit_type(b, typed)
        if (name := declarator_of(declarator).name) is not None:
            bind_variable(b, name, element if declared == UNKNOWN else declared)
        b.visit(body)
    return UNKNOWN
