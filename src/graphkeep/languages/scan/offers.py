"""The names that can be imported from a file, and where each comes from."""

from collections.abc import Iterator

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f


def offered_nodes(facts: f.FileFacts) -> dict[str, int]:
    """The members of an object that stands for the module are among them."""
    if f.WHOLE_MODULE not in facts.exports:
        return facts.exports
    offered = dict(facts.exports)
    for index in f.alternatives(facts.nodes, facts.exports[f.WHOLE_MODULE]):
        named = facts.nodes[literal.named] if isinstance(literal := facts.nodes[index], f.InstanceOf) else None
        if isinstance(named, f.Defined) and facts.definitions[named.key].kind == SymbolKind.OBJECT:
            offered |= facts.definitions[named.key].members
    return offered


def origins_of(facts: f.FileFacts, offered: int) -> Iterator[tuple[str, str]]:
    """Each has a specifier, which is empty for this file, and a name, which is empty for a whole module."""
    for index in f.alternatives(facts.nodes, offered):
        node = facts.nodes[index]
        if isinstance(node, f.Defined):
            yield "", f.qualified_name(node.key)
        elif isinstance(node, f.Imported):
            yield node.specifier, node.name
        elif isinstance(node, f.Member) and isinstance(owner := facts.nodes[node.owner], f.Imported):
            yield owner.specifier, owner.name or node.name


def wildcards_of(facts: f.FileFacts) -> list[str]:
    """The specifiers whose names are all passed on."""
    return [node.specifier for index in facts.reexported if isinstance(node := facts.nodes[index], f.Imported)]
