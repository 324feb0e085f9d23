"""Classes, interfaces, traits, enums and constants."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.php.bases import add_described_members, base_of
from graphkeep.languages.php.described import in_prelude
from graphkeep.languages.php.fields import CONSTANT, declare_member, declare_stated, define_members
from graphkeep.languages.php.functions import declaration_of, declare, function_body
from graphkeep.languages.php.models import add_computed_property, add_scope, own_query, scope_name
from graphkeep.languages.php.names import NAMES, Names, class_named, use_class
from graphkeep.languages.php.types import best_type, declared_type, tags
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, parts
from graphkeep.languages.undeclared import method_giving

HANDLERS = Handlers()

KINDS = {
    "class_declaration": SymbolKind.CLASS,
    "trait_declaration": SymbolKind.CLASS,
    "interface_declaration": SymbolKind.INTERFACE,
    "enum_declaration": SymbolKind.ENUM,
}


@HANDLERS.on(*KINDS)
def _type(b: Builder, node: Node) -> int:
    definition, doc = declare(b, KINDS[node.type], node)
    places.publish(b, b.text(node.child_by_field_name("name")), definition, b.state(Names).namespace)
    if in_prelude(b) and "@template" in doc:
        definition.type_parameters = ("T",)
    _body(b, node, definition, doc)
    return UNKNOWN


@HANDLERS.on("anonymous_class")
def _anonymous_class(b: Builder, node: Node) -> int:
    b.visit(child_of_type(node, "arguments"))
    definition = b.anonymous(SymbolKind.CLASS)
    _body(b, node, definition, "")
    return b.add(f.InstanceOf(b.defined(definition)))


def _body(b: Builder, node: Node, definition: Definition, doc: str) -> None:
    frame = b.frame_of(definition, local=False)
    frame.owner, frame.receiver = definition, b.add(f.Receiver(definition.key))
    members = parts(node.child_by_field_name("body"))
    with b.within(frame):
        b.visit_field(node, "attributes")
        _inherit(b, node, definition, [member for member in members if member.type == "use_declaration"], doc)
        for name, value in tags(b, doc, "property(?:-read)?").items():
            b.add_member(definition, name or "$", value, declared=True)
        if "property" in doc:
            declare_stated(b, definition, comment_above(b, node)[0], node.start_byte)
        for member in sorted(members, key=lambda member: member.type == "method_declaration"):
            MEMBERS.get(member.type, _other)(b, member, definition)
        add_described_members(b, node, definition, doc)
        define_members(b, definition)


def _inherit(b: Builder, node: Node, definition: Definition, uses: list[Node], doc: str) -> None:
    """A trait's method hides the parent's."""
    traits = [name for use in uses for name in parts(use) if name.type in NAMES]
    parents, interfaces = (
        parts(child_of_type(node, "base_clause")),
        parts(child_of_type(node, "class_interface_clause")),
    )
    for name in (*traits, *parents, *interfaces):
        action = f.IMPLEMENTS if name in interfaces else f.EXTENDS
        base = use_class(b, name, action if f.qualified_name(definition.key) else f.REFERENCES)
        if name in parents:
            b.state(Names).parents[definition.key] = base
            definition.bases.append(base_of(b, node, definition, b.text(name), base, doc))
        else:
            definition.bases.append(b.add(f.InstanceOf(base)))
    for maker in ("from", "tryFrom") if definition.kind == SymbolKind.ENUM else ():
        definition.members[maker] = method_giving(b, b.frame.receiver)


def _method(b: Builder, node: Node, owner: Definition) -> None:
    name = b.text(node.child_by_field_name("name"))
    definition, doc = declare(b, SymbolKind.CONSTRUCTOR if name == "__construct" else SymbolKind.METHOD, node)
    definition.is_private = b.text(child_of_type(node, "visibility_modifier")) == "private"
    owner.members[name] = b.defined(definition)
    if name == "__invoke":
        owner.members[f.CALL] = b.defined(definition)
    scope = scope_name(b, node)
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        definition.signatures.append(function_body(b, node, doc, definition.key, own_query(b) if scope else UNKNOWN))
    if scope:
        add_scope(b, owner, scope, definition)
    add_computed_property(b, owner, definition, node)


def _properties(b: Builder, node: Node, owner: Definition) -> None:
    b.visit_field(node, "attributes")
    declaration = declaration_of(b, node, child_of_type(node, "property_hook_list"))
    stated = tags(b, declaration.doc, "var").get("", UNKNOWN)
    typed = best_type(b, declared_type(b, node.child_by_field_name("type")), stated)
    for element in (part for part in parts(node) if part.type == "property_element"):
        default = element.child_by_field_name("default_value")
        given = NOTHING if default is None else b.visit(default)
        name = b.text(element.child_by_field_name("name"))
        b.add_member(owner, name, given if typed == UNKNOWN else typed, declared=typed != UNKNOWN)
        declare_member(b, owner, name, declaration._replace(value=default or declaration.value))
    for hook in parts(child_of_type(node, "property_hook_list")):
        with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True), FUNCTION):
            function_body(b, hook, "")


def _class_constants(b: Builder, node: Node, owner: Definition) -> None:
    for name, *value in (parts(part) for part in parts(node) if part.type == "const_element"):
        owner.members[CONSTANT + b.text(name)] = b.either([b.visit(part) for part in value])
        declare_member(b, owner, CONSTANT + b.text(name), declaration_of(b, node, value[0] if value else None))


def _enum_case(b: Builder, node: Node, owner: Definition) -> None:
    b.visit_field(node, "value")
    b.visit_field(node, "attributes")
    member = CONSTANT + b.text(node.child_by_field_name("name"))
    owner.members[member] = b.add(f.InstanceOf(b.defined(owner)))
    declare_member(b, owner, member, declaration_of(b, node))


def _trait_rules(b: Builder, node: Node, owner: Definition) -> None:
    """`A::save insteadof B` and `A::save as store`."""
    traits = [class_named(b, b.text(name)) for name in parts(node) if name.type in NAMES]
    for rule in parts(child_of_type(node, "use_list")):
        pieces = [piece for piece in parts(rule) if piece.type != "visibility_modifier"]
        if len(pieces) == 2:
            trait, _, method = b.text(pieces[0]).rpartition("::")
            name = b.text(pieces[1]) if rule.type == "use_as_clause" else method
            owner.members[name] = b.member(class_named(b, trait) if trait else b.either(traits), method)


def _other(b: Builder, node: Node, _owner: Definition) -> None:
    b.visit(node)


MEMBERS = {
    "method_declaration": _method,
    "property_declaration": _properties,
    "const_declaration": _class_constants,
    "enum_case": _enum_case,
    "use_declaration": _trait_rules,
}


@HANDLERS.on("const_declaration")
def _constants(b: Builder, node: Node) -> int:
    first, doc = comment_above(b, node)
    for element in (part for part in parts(node) if part.type == "const_element"):
        name = b.text(first_part(element))
        definition = b.define(name, SymbolKind.VARIABLE, element, body=None, first=first, doc=doc)
        definition.value = b.either([b.visit(value) for value in parts(element)[1:]])
        places.publish(b, name, definition, b.state(Names).namespace)
    return UNKNOWN
