"""Properties, class constants and enum cases as symbols.

A method may have the name of any of them, so as members they stand behind a mark: `$items`, `::LIMIT`.
"""

import re
from typing import NamedTuple, cast

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition

PROPERTY, CONSTANT = "$", "::"
PROMOTED = ":"  # marks a property that a named argument of the constructor sets
PROPERTY_TAG = re.compile(rb"@(?:phpstan-|psalm-)?property(?:-read|-write)?[ \t][^$\n]{0,300}(\$\w+)")


class Declaration(NamedTuple):
    node: Node  # spans it
    first: Node  # where its comment begins
    doc: str = ""
    value: Node | None = None
    start: Node | None = None  # after its attributes
    name: Node | None = None  # where other code in the span may spell it too
    is_promoted: bool = False
    is_stated: bool = False  # by a comment alone


class _Declared(dict[str, dict[str, Declaration]]):
    """By the key of the class, and the member's marked name."""


class _Tag(NamedTuple):
    """Stands in for a syntax node, since a comment has no parts."""

    start_byte: int
    end_byte: int
    start_point: tuple[int, int]
    end_point: tuple[int, int]
    id: int = 0


def declare_member(b: Builder, owner: Definition, member: str, declaration: Declaration) -> None:
    """The first declaration counts, but any in the code goes before a comment's."""
    declared = b.state(_Declared).setdefault(owner.key, {})
    if member not in declared or declared[member].is_stated:
        declared[member] = declaration


def declare_stated(b: Builder, owner: Definition, comment: Node, end: int) -> None:
    """The `@property` tags from the start of a comment up to a byte."""
    row, at = comment.start_point[0], comment.start_byte
    for tag in PROPERTY_TAG.finditer(b.source, at, end):
        row, at = row + b.source.count(b"\n", at, tag.start()), tag.start()
        node = cast(Node, _Tag(at, tag.end(), (row, 0), (row, 1)))
        declare_member(b, owner, tag[1].decode(), Declaration(node, node, is_stated=True))


def define_members(b: Builder, owner: Definition) -> None:
    """At the end of a class's body, when all that its methods assign is known."""
    declared = b.state(_Declared).pop(owner.key, {})
    for member, declaration in declared.items() if f.qualified_name(owner.key) else ():
        name, node = b.text(declaration.name).lstrip("$") or member.lstrip("$:"), declaration.node
        if declaration.is_stated and b.definition_at(owner.members.get(name, UNKNOWN), SymbolKind.METHOD):
            # The tag only describes a method that is read as a property, as a model's relation is.
            field = b.twin(b.qualify(name), SymbolKind.FIELD)
        else:
            body = declaration.value if node.end_point[0] > (declaration.start or node).start_point[0] else None
            first, doc, start = declaration.first, declaration.doc, declaration.start
            field = b.define(name, SymbolKind.FIELD, node, body=body, first=first, doc=doc, start=start)
        field.value, field.owner = owner.members.get(member, UNKNOWN), owner.key
        owner.members[member] = b.defined(field)
        if declaration.is_promoted:
            owner.members[PROMOTED + name] = b.defined(field)


def use_field(b: Builder, owner: int, mark: str, at: Node, action: int = f.REFERENCES) -> int:
    """Read or set the member that `at` names, and return its value."""
    name = b.text(at)
    named = UNKNOWN if owner == UNKNOWN else places.look_up(b, mark + name, f.VALUES, owner=owner)
    # A named argument is most often only a parameter's, so it is no possible use of a field.
    b.site(action, named, at, "" if mark == PROMOTED else "." + name)
    return b.member(owner, mark + name)
