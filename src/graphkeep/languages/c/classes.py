"""Structs, classes, enums and the names that typedefs give them."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.c.names import publish, scopes_of, split_name
from graphkeep.languages.c.preprocess import CPP
from graphkeep.languages.c.types import (
    NAMED_TYPES,
    declarator_of,
    declared_type,
    named_type,
    template_parameters,
    visit_type,
)
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.native import define, members_of, new_part, standard
from graphkeep.languages.scopes import CLASS, FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed.fields import define_field

HANDLERS = Handlers()

KINDS = {
    "class_specifier": SymbolKind.CLASS,
    "struct_specifier": SymbolKind.STRUCT,
    "union_specifier": SymbolKind.STRUCT,
    "enum_specifier": SymbolKind.ENUM,
}


def _define_type(
    b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None, start: Node | None
) -> Definition:
    """C has no inner types: a struct inside another is the file's."""
    frame = b.frame if b.dialect == CPP or b.frame.local else Frame()
    with b.within(frame):
        definition = define(b, name, kind, node, body, start)
    places.open_type(b, definition)
    return definition


def _declare_type(b: Builder, name: str, definition: Definition) -> None:
    if b.scope.function_scope().kind == FUNCTION:
        b.bind(name, b.defined(definition), variable=False)
    elif b.frame.owner is not None and b.dialect == CPP:
        b.add_member(b.frame.owner, name, b.defined(definition))
    else:
        publish(b, name, definition, is_private=not b.facts.is_header)


@HANDLERS.on(*KINDS)
def _specifier(b: Builder, node: Node, given_name: str = "") -> int:
    named, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if body is None:
        is_forward = b.source[node.end_byte : node.end_byte + 1] == b";"
        return UNKNOWN if is_forward else visit_type(b, named)
    scopes: list[int] = []
    if named is not None:
        scopes = scopes_of(b, split_name(named))
        definition = _define_named(b, node, named, body, scopes)
    elif given_name:
        definition = _define_type(b, given_name, KINDS[node.type], node.parent or node, body, None)
        _declare_type(b, given_name, definition)
    else:
        definition = b.anonymous(SymbolKind.STRUCT)
    definition.type_parameters = template_parameters(b, node)
    frame = b.frame_of(definition, local=False)
    if named is None and not given_name and child_of_type(body, "function_definition") is None:
        frame.prefix = _prefix_of_unnamed(b, node)
    with b.within(frame, CLASS), places.level(b, *reversed(scopes)):
        for base in parts(child_of_type(node, "base_class_clause")):
            if base.type in NAMED_TYPES:
                definition.bases.append(named_type(b, base, f.EXTENDS))
        frame.owner, frame.receiver = definition, b.add(f.Receiver(definition.key))
        receivers = [frame.receiver] if b.dialect == CPP else []
        with places.level(b, *receivers):
            b.visit_children(body)
    instance = b.add(f.InstanceOf(b.defined(definition)))
    if node.type == "enum_specifier" and not (child_of_type(node, "class") or child_of_type(node, "struct")):
        _open_enum(b, definition, instance)
    return instance


def _prefix_of_unnamed(b: Builder, node: Node) -> str:
    """The fields of a struct without a name are named after what it is the type of."""
    holder = declarator_of(node.parent.child_by_field_name("declarator") if node.parent else None).name
    return b.frame.prefix if holder is None or node.type == "enum_specifier" else b.qualify(b.text(holder))


def _open_enum(b: Builder, enum: Definition, instance: int) -> None:
    """The constants of a plain enum are names of the scope around it too."""
    if b.scope.function_scope().kind == FUNCTION:
        b.levels[-1].places.append(instance)
        return
    for name, constant in members_of(b, enum):
        if b.frame.owner is not None and b.dialect == CPP:
            b.add_member(b.frame.owner, name, b.defined(constant))
        else:
            publish(b, name, constant, is_private=not b.facts.is_header)


def _define_named(b: Builder, node: Node, named: Node, body: Node, scopes: list[int]) -> Definition:
    """`scopes` are what the qualifiers in a name such as `Outer::Inner` stand for."""
    name, around = split_name(named), node.parent
    start = around if around is not None and around.type in ("template_declaration", "type_definition") else None
    word, outer = b.text(name.last), [b.text(split_name(qualifier).last) for qualifier in name.qualifiers]
    qualified = ".".join([*(piece for piece in outer if piece[0].isupper()), word])
    definition = _define_type(b, qualified, KINDS[node.type], node, body, start)
    if outer:
        b.add_member(new_part(b, outer[-1], scopes[-1]), word, b.defined(definition))
        publish(b, word, definition, is_private=not b.facts.is_header, within=".".join(outer))
    # A specialisation is not what its template's name means.
    elif named.type != "template_type":
        _declare_type(b, word, definition)
    return definition


@HANDLERS.on("enumerator")
def _enumerator(b: Builder, node: Node) -> int:
    name, value, owner = b.text(node.child_by_field_name("name")), node.child_by_field_name("value"), b.frame.owner
    b.visit(value)
    if owner is None or not name:
        return UNKNOWN
    instance = b.add(f.InstanceOf(b.defined(owner)))
    if b.frame.prefix:
        constant = define_field(b, name, node, instance, value)
    else:
        constant = define(b, name, SymbolKind.VARIABLE, node, None)
    constant.value, constant.is_static = instance if owner.kind == SymbolKind.ENUM else standard(b, "int"), True
    b.add_member(owner, name, b.defined(constant), declared=True)
    return UNKNOWN


@HANDLERS.on("type_definition")
def _typedef(b: Builder, node: Node) -> int:
    typed = node.child_by_field_name("type")
    declarators = [declarator_of(child) for child in node.children_by_field_name("declarator")]
    tag = ""
    if typed is not None and typed.type in KINDS:
        plain = [b.text(declarator.name) for declarator in declarators if not declarator.layers]
        tag = b.text(typed.child_by_field_name("name")) or next(iter(plain), "")
        base = _specifier(b, typed, tag)
    else:
        base = visit_type(b, typed)
    for declarator in declarators:
        if (name := b.text(declarator.name)) not in ("", tag):
            body = typed.child_by_field_name("body") if typed is not None else None
            _alias(b, name, node, body, declared_type(b, base, declarator.layers))
    return UNKNOWN


@HANDLERS.on("alias_declaration")
def _using(b: Builder, node: Node) -> int:
    _alias(b, b.text(node.child_by_field_name("name")), node, None, b.visit_field(node, "type"))
    return UNKNOWN


def _alias(b: Builder, name: str, node: Node, body: Node | None, value: int) -> None:
    definition = define(b, name, SymbolKind.TYPE, node, body)
    definition.is_alias, definition.value, definition.type_parameters = True, value, template_parameters(b, node)
    _declare_type(b, name, definition)
