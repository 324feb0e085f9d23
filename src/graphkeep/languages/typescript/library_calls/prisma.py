"""In a Prisma query, only the keys under `data` and its like set a column. Those of a filter or a selection read it."""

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
    for site in b.facts.sites[since:]:
        if type(label := b.nodes[site.node]) is f.Label and _is_read(b, label.owner):
            site.action = f.REFERENCES
    return value


def _is_read(b: Builder, owner: int) -> bool:
    node = b.nodes[owner]
    return type(node) is f.Member and (node.name in READING_KEYS or _is_read(b, node.owner))
