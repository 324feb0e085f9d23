"""A component's props, which are fields, and the attributes that set them."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN
from graphkeep.languages.fields import declare_field
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.components.template import Template
from graphkeep.languages.typescript.names import property_name

# The component's member that holds them, and the name that their ids hang under.
PROPS, PREFIX = "$props", "props"
PLAIN_TYPES = frozenset({"String", "Number", "Boolean"})
DASH = re.compile(r"-(\w)")


def declare_props(b: Builder, listed: Node) -> int:
    """Vue's list of names, or its object of types. Gives the object that has them as members."""
    props = b.anonymous(SymbolKind.OBJECT)
    for entry in parts(listed):
        key = entry if entry.type == "string" else entry.child_by_field_name("key")
        if name := property_name(b, key):
            value = entry.child_by_field_name("value")
            b.add_member(props, name, _type_of(b, value))
            declare_field(b, props, name, entry, value, under=PREFIX)
    return b.add(f.InstanceOf(b.defined(props)))


def _type_of(b: Builder, value: Node | None) -> int:
    """From `String`, `Object as () => T` or `Object as PropType<T>`, alone or as the `type` of an object."""
    if value is not None and value.type == "object":
        stated = [part for part in parts(value) if b.text(part.child_by_field_name("key")) == "type"]
        value = stated[0].child_by_field_name("value") if stated else None
    if value is None or value.type != "as_expression" or len(parts(value)) < 2:
        return PRIMITIVE if b.text(value) in PLAIN_TYPES else UNKNOWN
    typed = parts(value)[1]
    if b.text(typed.child_by_field_name("name")).endswith("PropType"):
        b.visit_field(typed, "name")
        return b.visit(first_part(typed.child_by_field_name("type_arguments")))
    return b.add(f.Call(b.visit(typed)))


def set_prop(t: Template, component: int, attribute: str, at: int) -> None:
    name = DASH.sub(lambda match: match[1].upper(), attribute)
    if component != UNKNOWN and name.isidentifier():
        t.site(f.WRITES, t.b.add(f.Label(t.b.member(component, PROPS), name, f.AS_KEY)), at)
