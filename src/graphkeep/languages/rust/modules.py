"""`mod`, `use` and `extern crate`."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING
from graphkeep.languages.places import publish
from graphkeep.languages.rust.context import Header, context, declare, header_of, item, item_scope, name_of
from graphkeep.languages.rust.crates import CHILD_MODULE, child_files, module_name
from graphkeep.languages.rust.paths import segment
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, first_part, parts

HANDLERS = Handlers()

PATH_ATTRIBUTE = re.compile(r'\bpath\s*=\s*"([^"]+)"')
RELATIVE = ("self", "super", "crate", "$crate")


@HANDLERS.on("mod_item")
def _module(b: Builder, node: Node) -> int:
    name, header = name_of(b, node.child_by_field_name("name")), header_of(b, node)
    if (body := node.child_by_field_name("body")) is not None:
        if not context(b).taken:
            beside = [part for part in parts(node.parent) if part.type != "mod_item"]
            context(b).taken = dict.fromkeys(["", *(name_of(b, p.child_by_field_name("name")) for p in beside)], "")
        with item_scope(b, name) as scope, b.within(b.frame, FUNCTION):
            b.visit_children(body)
        declare(b, header, name, b.defined(scope), f.IN_TYPES)
        return NOTHING
    given = [path for text in reversed(header.attributes) for path in PATH_ATTRIBUTE.findall(text)]
    for path in given or [""]:
        files = child_files(b.path, context(b).inline, name, path)
        declaration = b.twin(f"{f.KEY_SEPARATOR}mod {name}", SymbolKind.DECLARATION)
        declaration.value = b.add(f.Imported(CHILD_MODULE + "\n".join(files)))
        declaration.extends = b.defined(context(b).module)
        for key in dict.fromkeys(map(module_name, files)):
            publish(b, key, declaration)
        declare(b, header, name, declaration.value, f.IN_TYPES)
        b.site(f.IMPORTS, declaration.value, node)
    return NOTHING


@HANDLERS.on("extern_crate_declaration")
def _crate(b: Builder, node: Node) -> int:
    name, alias = (name_of(b, node.child_by_field_name(field)) for field in ("name", "alias"))
    crate = item(b, f.ROOT, "") if name == "self" else b.add(f.Imported(name))
    declare(b, header_of(b, node), alias or name, crate, f.IN_TYPES)
    b.site(f.IMPORTS, crate, node)
    return NOTHING


def _leaves(b: Builder, node: Node | None, prefix: list[str]) -> Iterator[tuple[list[str], str, Node]]:
    """Each path of a tree of imports, with the name that it is given."""
    if node is None:
        return
    if node.type == "use_list":
        for part in parts(node):
            yield from _leaves(b, part, prefix)
    elif node.type == "scoped_use_list":
        yield from _leaves(b, node.child_by_field_name("list"), prefix + _names(b, node.child_by_field_name("path")))
    elif node.type == "use_wildcard":
        yield prefix + _names(b, first_part(node)), f.GLOB, node
    elif node.type == "use_as_clause":
        yield prefix + _names(b, first_part(node)), name_of(b, node.child_by_field_name("alias")), node
    else:
        yield prefix + _names(b, node), "", node


def _names(b: Builder, path: Node | None) -> list[str]:
    """A leading `::` gives an empty name."""
    if path is None or path.type != "scoped_identifier":
        return [name_of(b, path)] if path is not None else []
    return [*(_names(b, path.child_by_field_name("path")) or [""]), name_of(b, path.child_by_field_name("name"))]


@HANDLERS.on("use_declaration")
def _use(b: Builder, node: Node) -> int:
    header = header_of(b, node)
    for path, alias, at in _leaves(b, node.child_by_field_name("argument"), []):
        is_module = path[-1:] == ["self"] and len(path) > 1
        if path := path[:-1] if is_module else path:
            _import(b, header, path, alias or path[-1], at, only_types=is_module)
    return NOTHING


def _import(b: Builder, header: Header, path: list[str], alias: str, at: Node, *, only_types: bool) -> None:
    as_type = _path(b, path, f.IN_TYPES, alias)
    b.site(f.IMPORTS, as_type, at)
    if path[0] not in RELATIVE and not _is_declared(b, path[0]):
        # Only the rules that forbid a library read this one.
        b.site(f.IMPORTS, b.add(f.Imported("::".join(filter(None, path)))), at)
    if alias == f.GLOB:
        declare(b, header, "", as_type, f.GLOB)
        return
    if alias != path[-1]:
        context(b).renamed[alias] = path[-1]
        declare(b, header, path[-1], as_type, f.RENAMED)
    # In `pub use parse::parse` the last name cannot be a module too.
    steps = path[1:] if path[0] == "self" else path
    is_namesake = len(steps) > 1 and alias == steps[0]
    spaces = [] if is_namesake else [f.IN_TYPES]
    if not only_types:
        spaces += [f.IN_VALUES, f.IN_MACROS]
    for space in spaces:
        imported = _path(b, path, space, alias)
        if len(path) > 1 or alias != path[0] or space == f.IN_TYPES:
            declare(b, header, alias, imported, space)
        if space != f.IN_MACROS:
            b.site(f.BINDS, imported, at)


def _is_declared(b: Builder, name: str) -> bool:
    members = context(b).scope.members
    return any(unbuilt + mark + f.IN_TYPES + name in members for mark in ("", f.PRIVATE) for unbuilt in ("", f.UNBUILT))


def _path(b: Builder, path: list[str], space: str, alias: str) -> int:
    """No import may depend on itself, so its first name is looked for where the import cannot be."""
    scope, owner = context(b).scope, None
    if not path[0]:  # `::package::name`
        owner, path = item(b, f.OUTSIDE, path[1]), path[2:]
    elif path == [alias] and not _is_declared(b, alias):
        owner, path = item(b, f.OUTSIDE, alias), []
    elif alias == f.GLOB and path[0] not in RELATIVE and not _is_declared(b, path[0]):
        around = b.definition_at(scope.value) or scope
        owner, path = b.add(f.Item(f.IN_TYPES, path[0], around.key)), path[1:]
    for index, name in enumerate(path, 1):
        owner = segment(b, name, space if index == len(path) else f.IN_TYPES, owner)
    return NOTHING if owner is None else owner


def finish(b: Builder) -> None:
    context(b)
    b.finish()
