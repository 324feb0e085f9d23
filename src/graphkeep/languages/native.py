"""What the C family and Swift share: where each finds the other's names, and how types are added to."""

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import comment_above

# What both Swift and Objective-C can name. Protocols are kept apart, since a class may have the same name.
OBJC_NAMESPACE = "<objc>"
PROTOCOLS = "<protocols>"
SWIFT_NAMESPACE = "<swift>"


def standard(b: Builder, name: str, *arguments: int) -> int:
    """An instance of a type of the language's own library, whatever the project declares."""
    return b.add(f.InstanceOf(b.add(f.Lookup(name, b.add(f.TupleOf(())), f.TYPES)), arguments))


def own_type(b: Builder, instance: int) -> int:
    """The receiver's own type, which is this one or a subclass."""
    # Wrapped, since a variable that is bound to a type parameter would pass for a type.
    return b.add(f.Either((b.add(f.TypeParameter(f.SELF, instance)),)))


def define(
    b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None, start: Node | None = None
) -> Definition:
    first, doc = comment_above(b, start or node)
    return b.define(name, kind, node, body=body, first=first, doc=doc.removeprefix("!").strip(), start=start)


def new_part(b: Builder, type_name: str, whole: int) -> Definition:
    """Holds the members that are declared away from their type. It has no symbol."""
    part = b.anonymous(SymbolKind.CLASS)
    places.publish_part(b, type_name, part, whole)
    return part


def publish_on_library_type(
    b: Builder, name: str, member: Definition, receiver: int, namespace: str, type_name: str = ""
) -> None:
    """One file cannot tell whether the type that it extends is a library's, so each added member is offered so too.

    With `type_name`, the member is one of the type itself.
    """
    twin = b.twin(f.qualified_name(member.key), member.kind)
    offered = b.facts.definitions[twin.key] = replace(member, key=twin.key)
    places.publish_extension(b, name, offered, receiver, namespace)
    if type_name:
        places.publish(b, name, member, f"{namespace}.{type_name}")


def members_of(b: Builder, owner: Definition) -> list[tuple[str, Definition]]:
    """The methods and properties that one declaration gives a type, by name."""
    found, waiting = [], list(owner.members.items())
    while waiting:
        name, index = waiting.pop(0)
        if isinstance(node := b.nodes[index], f.Either):
            waiting += [(name, option) for option in node.options]
        elif (definition := b.definition_at(index)) and definition.kind not in TYPE_KINDS and name[:1] != "<":
            found.append((name, definition))
    return found


def all_of(b: Builder, types: list[int], kind: SymbolKind = SymbolKind.OBJECT) -> int:
    """A value that has each of several types."""
    if len(types) < 2:
        return types[0] if types else UNKNOWN
    joined = b.anonymous(kind)
    joined.bases = types
    return b.add(f.InstanceOf(b.defined(joined)))
