"""A JavaScript module runs at its first import. Frameworks take a class in an arrow where it may not have run yet."""

import re

from tree_sitter import Node

from graphkeep.core.ids import SymbolId, split_id
from graphkeep.core.kinds import SymbolKind
from graphkeep.languages.load_order import LoadOrder
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.typescript.auto_imports import COMPONENT_PREFIX

# An arrow that only returns a name, a member of it, what its method gives, or a list of it.
RETURNED_NAME = re.compile(rb"=>\s*(?:\[\s*)?([\w$]+)(?:\.\w+\(|(?:\.\w+)?\s*[],)}])")
# Of NestJS and Angular, Zod and its kin, Drizzle, and the options of MikroORM and GraphQL.
TAKES_ARROWS = frozenset({"forwardRef", "lazy", "suspend", "references", "entity", "target", "type"})
# How Drizzle, Sequelize and Objection name the other side of a relation.
RELATED_NAME = re.compile(rb"\b(?:(?:one|many|hasOne|hasMany|belongsTo|belongsToMany)\(|modelClass:)\s*([\w$]+)")
ORMS = ("drizzle-orm", "sequelize", "@sequelize/", "objection")
COMPONENT_FILES = (".vue", ".svelte", ".astro")


def defer_forward_imports(file: Parsed) -> None:
    """The two sides of a relation or an injection must import each other, and the framework reads them later."""
    if not (imports := file.mentions.imports):
        return
    arrows = list(RETURNED_NAME.finditer(file.source))
    has_orm = any(item.specifier.startswith(ORMS) for item in imports)
    related = {match[1].decode() for match in RELATED_NAME.finditer(file.source)} if has_orm else set()
    for item in imports:
        # Nobody wrote the import of a tag, and it is read when the template renders.
        item.deferred |= item.specifier.startswith(COMPONENT_PREFIX)
        # An import in a template lies outside the script's tree.
        if not (arrows or related) or not (around := file.around(item.line, item.column)):
            continue
        statement = around[-2:][0]
        names = set(re.findall(r"[\w$]+", re.split("['\"`]", file.text(statement))[0]))
        places = (match.start() for match in arrows if match[1].decode() in names)
        item.deferred |= not related.isdisjoint(names) or any(_is_for_a_framework(file, at) for at in places)


def _is_for_a_framework(file: Parsed, offset: int) -> bool:
    around = file.ancestors(file.root.descendant_for_byte_range(offset, offset + 1) or file.root)
    return any(node.type == "decorator" for node in around) or any(
        _taker(file, node) in TAKES_ARROWS for node in around[1:3]
    )


def _taker(file: Parsed, node: Node) -> str:
    """The last name of the function that a node calls, or the key that it gives a value."""
    return (file.field(node, "function") or file.field(node, "key")).rpartition(".")[2]


def _is_component(symbol: SymbolId) -> bool:
    path, name = split_id(symbol)
    is_named_so = name == "default" or name[:1].isupper()
    return path.endswith(COMPONENT_FILES) or (path.endswith((".tsx", ".jsx")) and is_named_so)


LOAD_ORDER = LoadOrder(
    # Only `require` runs where it stands.
    may_import_late=lambda importer, path: importer.endswith((".js", ".cjs")),
    is_component=_is_component,
    erased_kinds=(SymbolKind.INTERFACE, SymbolKind.TYPE),
)
