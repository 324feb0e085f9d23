"""Names, qualified or not: looking them up and making them known."""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.preprocess import CPP
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.native import OBJC_NAMESPACE
from graphkeep.languages.syntax import first_part, parts

TEMPLATES = frozenset({"template_type", "template_function", "template_method"})


class Name(NamedTuple):
    """`a::b<c>::last<arguments>`."""

    qualifiers: list[Node]
    last: Node
    arguments: list[Node]
    is_rooted: bool


def split_name(node: Node) -> Name:
    qualifiers, is_rooted = [], False
    while True:
        if node.type == "qualified_identifier" and (inner := node.child_by_field_name("name")) is not None:
            scope = node.child_by_field_name("scope")
            qualifiers += [scope] if scope is not None else []
            is_rooted, node = is_rooted or scope is None, inner
        elif node.type == "dependent_name" and (inner := first_part(node)) is not None:
            node = inner
        elif node.type in TEMPLATES and (inner := node.child_by_field_name("name")) is not None:
            return Name(qualifiers, inner, parts(node.child_by_field_name("arguments")), is_rooted)
        else:
            return Name(qualifiers, node, [], is_rooted)


def scopes_of(b: Builder, name: Name, *, is_use: bool = True) -> list[int]:
    """The namespace or type that each qualifier names."""
    found = [places.namespace(b, "")] if name.is_rooted else []
    for qualifier in name.qualifiers:
        head, owner = split_name(qualifier), found[-1] if found else None
        for argument in head.arguments:
            b.visit(argument)
        found.append(
            places.use(b, head.last, f.REFERENCES, f.TYPES, owner=owner)
            if is_use
            else places.look_up(b, b.text(head.last), f.TYPES, owner=owner)
        )
    return found


def use_name(
    b: Builder, node: Node, action: int, wants: int, arguments: tuple[int, ...] | None = None, owner: int | None = None
) -> tuple[int, tuple[int, ...]]:
    """What a name means, and its template's arguments."""
    name = split_name(node)
    owner = [owner, *scopes_of(b, name)][-1]
    types = tuple([b.visit(argument) for argument in name.arguments])
    return places.use(b, name.last, action, wants, owner=owner, arguments=arguments), types


def publish(b: Builder, name: str, definition: Definition, *, is_private: bool, within: str = "") -> None:
    definition.is_private = is_private or any(level.is_unnamed for level in b.levels)
    places.publish(b, name, definition, ".".join(filter(None, (places.current_namespace(b), within))))
    if b.dialect != CPP and (b.facts.is_header or not definition.is_private):
        places.publish(b, name, definition, OBJC_NAMESPACE)


def takes_anything(b: Builder, returns: int) -> int:
    """The signature of a function that has no overloads, so that its arguments choose nothing."""
    return b.add(f.Signature((UNKNOWN,), returns, variadic=True))
