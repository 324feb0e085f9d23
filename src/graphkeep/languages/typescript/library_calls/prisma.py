"""In a Prisma query, only the keys under `data` and its like set a column. Those of a filter or a selection read it."""

from collections.abc import Container

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.typescript.library_calls.parts import arguments_of, walk_call

READING_KEYS = frozenset("where select include omit orderBy cursor having connect disconnect".split())


def query(b: Builder, call: Node) -> int | None:
    if [given.type for given in arguments_of(call)] != ["object"]:
        return None
    since = len(b.facts.sites)
    value, _ = walk_call(b, call)
    take_for_reads(b, b.facts.sites[since:])
    return value


def take_for_reads(b: Builder, sites: list[f.Site], reading_types: Container[int] = ()) -> None:
    """The keys of filters and selections, and of the literals that have one of these types."""
    for site in sites:
        if type(label := b.nodes[site.node]) is f.Label and _is_read(b, label.owner, reading_types):
            site.action = f.REFERENCES


def _is_read(b: Builder, owner: int, reading_types: Container[int]) -> bool:
    if type(node := b.nodes[owner]) is not f.Member:
        return owner in reading_types
    return node.name in READING_KEYS or _is_read(b, node.owner, reading_types)
