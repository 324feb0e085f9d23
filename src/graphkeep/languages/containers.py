"""A container that starts as a literal also holds what the same file adds to it later."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder


class _Contents(dict[int, int]):
    """By the node of a literal, the `Either` of what it holds."""


def growing(b: Builder, literal: int) -> int:
    """The value of a literal that gets a name. Its last type argument stays open to `grow`."""
    made = b.nodes[literal]
    if not isinstance(made, f.InstanceOf) or not made.arguments:
        return literal
    # Not through `add`, which would share the node with every equal literal.
    contents = len(b.nodes)
    b.nodes.append(f.Either(made.arguments[-1:]))
    container = b.add(f.InstanceOf(made.named, (*made.arguments[:-1], contents)))
    b.state(_Contents)[container] = contents
    return container


def grow(b: Builder, container: int, item: int) -> None:
    """Note that the variable or the receiver's field that `container` reads gets an item."""
    node, contents = b.nodes[container], b.state(_Contents)
    if isinstance(node, f.Free) and (holder := b.scope.holder(node.name)):
        container = holder.reaching(node.name)[0].node
    elif isinstance(node, f.Member) and b.frame.owner and node.owner == b.frame.receiver:
        container = b.frame.owner.members.get(node.name, f.UNKNOWN)
    if variable := b.definition_at(container, SymbolKind.VARIABLE):
        container = variable.value
    node = b.nodes[container]
    for option in node.options if isinstance(node, f.Either) else (container,):
        held = b.nodes[contents[option]] if option in contents else None
        if isinstance(held, f.Either) and item not in held.options:
            b.nodes[contents[option]] = f.Either((*held.options, item))
