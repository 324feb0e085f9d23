"""Scala's packages and imports. Both may be nested, and an import may start from any name in scope."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, parts
from graphkeep.languages.typed import imports

HANDLERS = Handlers()

WILDCARDS = frozenset({"namespace_wildcard", "wildcard"})
STABLE = f.TYPES | f.VALUES


@HANDLERS.on("package_clause", "package_object")
def _package(b: Builder, node: Node) -> int:
    depth, body = len(b.levels), node.child_by_field_name("body")
    name = f"{places.current_namespace(b)}.{b.text(node.child_by_field_name('name'))}".removeprefix(".").replace(
        "`", ""
    )
    level = places.open_level(b, places.namespace(b, name), namespace=name)
    extended = node.child_by_field_name("extend")
    level.places += [b.visit(base) for base in parts(extended) if base.type != "arguments"]
    if body is not None:
        b.visit(body)
        del b.levels[depth:]
    return UNKNOWN


@HANDLERS.on("import_declaration")
def _import(b: Builder, node: Node) -> int:
    clause: list[Node] = []
    for child in [*node.children[1:], None]:
        if child is not None and child.type != ",":
            clause += [child] if child.is_named and not child.is_extra else []
        elif len(clause) > 1:
            _clause(b, clause[:-1], clause[-1])
            clause = []
    return UNKNOWN


def _clause(b: Builder, path: list[Node], last: Node) -> None:
    owner = _root(b, b.text(path[0]))
    for name in path[1:]:
        owner = places.look_up(b, b.text(name).strip("`"), STABLE, owner=owner)
    level = places.open_level(b)
    for selector in parts(last) if last.type == "namespace_selectors" else [last]:
        renamed, alias = selector.child_by_field_name("name"), selector.child_by_field_name("alias")
        if selector.type in WILDCARDS:
            imports.import_all(b, owner, selector)
        elif renamed is None:
            imports.import_one(b, owner, selector)
        elif alias is not None:
            level.hidden.add((b.text(renamed), owner))
            if alias.type not in WILDCARDS:
                imports.import_one(b, owner, renamed, b.text(alias))


def _root(b: Builder, name: str) -> int:
    """A package is not looked for through the wildcards before it, or each would multiply those."""
    if name in ("_root_", "this"):
        return b.frame.receiver if name == "this" else places.namespace(b, "")
    if name[:1].isupper() or places.bound(b, name) is not None:
        return places.look_up(b, name, STABLE)
    around = [
        place
        for level in reversed(b.levels)
        for place in level.places_for(name)
        if isinstance(b.nodes[place], f.Namespace | f.Receiver | f.Alias)
    ]
    return places.look_in(b, name, STABLE, around)
