"""Instance and class variables, and the members of a `Struct`, as symbols. A symbol's name has no `@`."""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.ruby.context import context, self_in

KEYWORD = ":"  # marks a member that a keyword argument of `new` sets


class _Declaration(NamedTuple):
    node: Node | None  # None if an accessor is its symbol
    in_constructor: bool


class _Declared(dict[tuple[str, str], _Declaration]):
    """By the key of the class, and the member's name."""


def field_name(b: Builder, written: str) -> str:
    """A class's own instance variables are apart from those of its objects."""
    return f"self{written}" if context(b).is_class_level and not written.startswith("@@") else written


def declare_variable(b: Builder, owner: Definition, member: str, assignment: Node | None) -> None:
    """Its accessor declares it, or else the constructor, or else the first assignment."""
    declared, in_constructor = b.state(_Declared), context(b).method == "initialize"
    known = declared.get((owner.key, member))
    if known is None or assignment is None or (known.node and in_constructor and not known.in_constructor):
        declared[owner.key, member] = _Declaration(assignment, in_constructor)


def define_variables(b: Builder) -> None:
    """At the end of the file, when all that is assigned to each is known."""
    for (key, member), (node, _) in b.state(_Declared).items():
        owner, name = b.facts.definitions[key], member.rpartition("@")[2]
        if not (prefix := f.qualified_name(key)):
            continue
        with b.within(Frame(prefix=prefix)):
            if node is None:
                field = b.twin(b.qualify(name), SymbolKind.FIELD)
            else:
                value = node.child_by_field_name("right") if node.end_point[0] > node.start_point[0] else None
                field = b.define(name, SymbolKind.FIELD, node, body=value, first=node, doc="")
        field.value, field.owner = owner.members.get(member, NOTHING), key
        owner.members[member] = b.defined(field)


def define_record_member(b: Builder, owner: Definition, name: str, at: Node) -> None:
    """Of a `Struct` or a `Data`. It is read as a method is called, so what it holds is its reader."""
    with b.within(Frame(prefix=f.qualified_name(owner.key), local=b.frame.local)):
        field = b.define(name, SymbolKind.FIELD, at, body=None, first=at, doc="")
    reader = b.anonymous(SymbolKind.METHOD)
    reader.signatures.append(b.add(f.Signature((), UNKNOWN)))
    field.value = b.defined(reader)
    for member in (name, "@" + name, KEYWORD + name):
        owner.members.setdefault(member, b.defined(field))


def use_variable(b: Builder, at: Node, action: int) -> None:
    """Outside a named class, as in a spec, it is no class's field."""
    owner, written = context(b).owner, b.text(at)
    if owner is not None and f.qualified_name(owner.key):
        field = places.look_up(b, field_name(b, written), f.VALUES, owner=self_in(b, owner, False))
        b.site(action, field, at, "." + written.lstrip("@"))


def write_attribute(b: Builder, owner: int, at: Node) -> None:
    """`cart.total = 0` calls a writer, and so sets the variable of that name."""
    name = b.text(at)
    b.site(f.WRITES, places.look_up(b, "@" + name, f.VALUES, owner=owner), at, "." + name)


def write_keywords(b: Builder, made: int, arguments: list[Node]) -> None:
    for key in (argument.child_by_field_name("key") for argument in arguments if argument.type == "pair"):
        if key is not None and key.type == "hash_key_symbol":
            b.site(f.WRITES, places.look_up(b, KEYWORD + b.text(key), f.VALUES, owner=made), key)
