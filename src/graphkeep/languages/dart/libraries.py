"""The names that a Dart library imports and exports, and the parts that share them."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import declarations as typed

HANDLERS = Handlers()

SCOPE = "<scope>"  # the export through which a part sees its library's names


def start(b: Builder) -> None:
    """The file's own names, its prefixes and what it imports by name are the members of one object."""
    scope = b.defined(b.anonymous(SymbolKind.OBJECT))
    b.facts.exports[SCOPE] = scope
    places.open_level(b, scope, namespace="")


def _scope(b: Builder) -> Definition:
    return b.definition_at(b.facts.exports[SCOPE]) or Definition("", SymbolKind.OBJECT)


def declare(b: Builder, name: str, definition: Definition) -> None:
    if b.scope is not b.module:
        typed.declare(b, name, definition)
    else:
        b.add_member(_scope(b), name, b.defined(definition))
        b.facts.exports.setdefault(name, b.defined(definition))


def _module(b: Builder, node: Node) -> tuple[str, int]:
    """Of the files that a condition chooses between, the first is followed and all are imported."""
    holder = child_of_type(node, "configurable_uri") or node
    uris = [uri for around in (holder, *parts(holder)) if (uri := child_of_type(around, "uri"))]
    specifiers = [b.text(uri).strip("'\"") for uri in uris] or [""]
    for specifier in specifiers:
        b.site(f.IMPORTS, b.add(f.Imported(specifier)), node)
    return specifiers[0], b.add(f.Imported(specifiers[0]))


def _listed(node: Node, keyword: str) -> list[Node]:
    return [
        name
        for part in parts(node)
        if part.type == "combinator" and child_of_type(part, keyword)
        for name in parts(part)
    ]


@HANDLERS.on("import_specification")
def _import(b: Builder, node: Node) -> int:
    (specifier, module), prefix = _module(b, node), child_of_type(node, "identifier")
    shown, hidden = _listed(node, "show"), _listed(node, "hide")
    if prefix is not None:
        b.add_member(_scope(b), b.text(prefix), module)
    elif shown:
        for name in shown:
            imported = b.add(f.Imported(specifier, b.text(name)))
            b.site(f.BINDS, imported, name)
            b.add_member(_scope(b), b.text(name), imported)
    elif hidden:
        b.levels[0].places.append(module)
        b.levels[0].hidden.update((b.text(name), module) for name in hidden)
    else:
        b.facts.opened.append(module)
    return UNKNOWN


@HANDLERS.on("library_export")
def _export(b: Builder, node: Node) -> int:
    specifier, module = _module(b, node)
    shown = [b.text(name) for name in _listed(node, "show")]
    b.facts.exports |= {name: b.add(f.Imported(specifier, name)) for name in shown}
    if not shown:
        # What hides a name comes last, so that the namesake which it makes way for is found first.
        b.facts.reexported.insert(0 if not _listed(node, "hide") else len(b.facts.reexported), module)
    return UNKNOWN


@HANDLERS.on("part_directive")
def _part(b: Builder, node: Node) -> int:
    _, module = _module(b, node)
    b.facts.opened.insert(0, module)
    b.facts.reexported.insert(0, module)
    return UNKNOWN


@HANDLERS.on("library_name")
def _library(b: Builder, node: Node) -> int:
    if (name := child_of_type(node, "dotted_identifier_list")) is not None:
        places.publish(b, f"library {b.text(name)}", _scope(b))
    return UNKNOWN


@HANDLERS.on("part_of_directive")
def _part_of(b: Builder, node: Node) -> int:
    """It makes no import, which would be a cycle with the library's."""
    if (uri := child_of_type(node, "uri")) is not None:
        b.facts.part_of = b.add(f.Imported(b.text(first_part(uri)).strip("'\""), SCOPE))
    else:
        name = b.text(child_of_type(node, "dotted_identifier_list"))
        b.facts.part_of = places.look_in(b, f"library {name}", f.VALUES, [places.namespace(b, "")])
    b.levels[0].places.append(b.facts.part_of)
    return UNKNOWN
