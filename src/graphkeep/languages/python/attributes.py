"""The ways in which a Python class gets its fields and properties, other than by a `def`."""

import inspect
import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fields import declare_field
from graphkeep.languages.syntax import comment_above, parts

DOCSTRING_BELOW = re.compile(rb'[ \t]*\r?\n[ \t]*"""((?:[^"]|"(?!"")){0,1000})')
ACCESSOR_ROLES = {"fget": f.GETTER, "fset": f.SETTER}


def literal_name(b: Builder, node: Node | None) -> Node | None:
    """The content of a string that could be a name."""
    content = node.child(1) if node is not None and node.type == "string" and node.child_count == 3 else None
    return content if content is not None and b.text(content).isidentifier() else None


def declare_in_body(b: Builder, owner: Definition, target: Node, assignment: Node | None) -> None:
    """The variable that was just bound in a class's body is a field. `assignment` gives a value to it alone."""
    name, right = b.text(target), assignment.child_by_field_name("right") if assignment is not None else None
    if name == "__slots__":
        _declare_slots(b, owner, right)
        return
    below = DOCSTRING_BELOW.match(b.source, assignment.end_byte) if assignment is not None else None
    doc = inspect.cleandoc(below[1].decode(errors="ignore")) if below else ""
    declare_field(b, owner, name, assignment or target, right, doc=doc)
    if bindings := b.scope.bindings.get(name):
        bindings[-1].field = b.member(b.defined(owner), name)


def _declare_slots(b: Builder, owner: Definition, slots: Node | None) -> None:
    for slot in parts(slots) if slots is not None and slots.type != "string" else [slots]:
        content = literal_name(b, slot and (slot.child_by_field_name("key") or slot))
        if content is not None and not (name := b.text(content)).endswith("__"):
            b.add_member(owner, name, f.NOTHING)
            declare_field(b, owner, name, content, is_assignment=True)


def set_attribute(b: Builder, owner: int, name: str, value: int, declared: int, declaration: Node) -> None:
    """What is set on a method's receiver is a field of its class."""
    if b.frame.owner is not None and owner == b.frame.receiver != UNKNOWN:
        b.add_member(b.frame.owner, name, b.fallback(declared, value), declared=declared != UNKNOWN)
        right = declaration.child_by_field_name("right")
        declare_field(b, b.frame.owner, name, declaration, right, is_assignment=True)


def define_property(b: Builder, name: str, assignment: Node, call: Node) -> None:
    """`name = property(getter, setter)`."""
    first, doc = comment_above(b, assignment.parent or assignment)
    body = call if assignment.end_point[0] > assignment.start_point[0] else None
    definition = b.define(name, SymbolKind.PROPERTY, assignment, body=body, first=first, doc=doc)
    by_position = iter(ACCESSOR_ROLES.values())
    with b.within(b.frame_of(definition, local=False)):
        b.visit(call.child(0))
        for argument in parts(call.child_by_field_name("arguments")):
            keyword = argument.child_by_field_name("name") if argument.type == "keyword_argument" else None
            role = next(by_position, "") if keyword is None else ACCESSOR_ROLES.get(b.text(keyword))
            value = b.visit(argument)
            if role:
                definition.members[role] = value
    if (getter := definition.members.get(f.GETTER, UNKNOWN)) != UNKNOWN:
        definition.value = b.add(f.Call(getter))
    b.bind(name, b.defined(definition), variable=False)
