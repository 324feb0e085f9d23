"""Import and export statements, and namespaces, which export in the same way."""

from contextlib import nullcontext

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typescript.ambient import ModuleSigns, share_globals
from graphkeep.languages.typescript.assignments import declare_variable, export_whole
from graphkeep.languages.typescript.expressions import own_exports
from graphkeep.languages.typescript.functions import follow_calls
from graphkeep.languages.typescript.signs import Signs, only_listing

HANDLERS = Handlers()


def _unquoted(b: Builder, node: Node | None) -> str:
    return b.text(node).strip("'\"")


def _import_site(b: Builder, source: Node) -> int:
    module = b.add(f.Imported(_unquoted(b, source)))
    b.site(f.IMPORTS, module, source)
    return module


def _imported_name(b: Builder, specifier: str, name: Node) -> int:
    imported = b.add(f.Imported(specifier, _unquoted(b, name)))
    b.site(f.BINDS, imported, name)
    return imported


@HANDLERS.on("import_statement")
def _import(b: Builder, node: Node) -> int:
    required = child_of_type(node, "import_require_clause")
    source = (required or node).child_by_field_name("source")
    if source is None:
        return UNKNOWN
    b.state(Signs).listings.append(node)
    module, specifier = _import_site(b, source), _unquoted(b, source)
    if required is not None:
        b.bind(b.text(first_part(required)), module, variable=False)
    for part in parts(child_of_type(node, "import_clause")):
        if part.type == "identifier":
            b.bind(b.text(part), b.add(f.Imported(specifier, "default")), variable=False)
        elif part.type == "namespace_import":
            b.bind(b.text(first_part(part)), module, variable=False)
        else:
            for name, alias in _renamed(b, part):
                b.bind(alias, _imported_name(b, specifier, name), variable=False)
    return UNKNOWN


def _renamed(b: Builder, clause: Node | None) -> list[tuple[Node, str]]:
    names = [(part.child_by_field_name("name"), part.child_by_field_name("alias")) for part in parts(clause)]
    return [(name, _unquoted(b, alias or name)) for name, alias in names if name is not None]


@HANDLERS.on("export_statement")
def _export(b: Builder, node: Node) -> int:
    source, declaration = node.child_by_field_name("source"), node.child_by_field_name("declaration")
    clause = child_of_type(node, "export_clause")
    if b.scope is not b.module:
        b.visit(declaration)
        return UNKNOWN
    b.state(ModuleSigns).has_export = True
    if source is not None or clause is not None:
        b.state(Signs).listings.append(node)
    if source is not None:
        _reexport(b, node, source, clause)
    elif declaration is not None:
        is_default = child_of_type(node, "default") is not None
        for name in _declared_names(b, declaration):
            _export_name(b, name, "default" if is_default else name)
    elif clause is not None:
        for local, alias in _renamed(b, clause):
            _export_name(b, b.text(local), alias)
    elif (value := node.child_by_field_name("value")) is not None:
        with only_listing(b, node) if value.type == "identifier" else nullcontext():
            export_whole(b, "default", node, value)
    elif child_of_type(node, "=") is not None:
        export_whole(b, f.WHOLE_MODULE, node, first_part(node))
    return UNKNOWN


def _export_name(b: Builder, name: str, alias: str) -> None:
    def export() -> None:
        b.facts.exports[alias] = b.lookup(name)

    b.at_end.append(export)


def _reexport(b: Builder, node: Node, source: Node, clause: Node | None) -> None:
    module = _import_site(b, source)
    if clause is not None:
        for name, alias in _renamed(b, clause):
            b.facts.exports[alias] = _imported_name(b, _unquoted(b, source), name)
    elif (namespace := child_of_type(node, "namespace_export")) is not None:
        b.facts.exports[_unquoted(b, namespace.children[-1])] = module
    else:
        b.facts.reexported.append(module)


def _declared_names(b: Builder, declaration: Node) -> list[str]:
    if declaration.type == "ambient_declaration":
        declaration = first_part(declaration) or declaration
    if declaration.type in ("lexical_declaration", "variable_declaration"):
        declarators = [part for part in parts(declaration) if part.type == "variable_declarator"]
        return [name for part in declarators for name in declare_variable(b, part, declaration)]
    b.visit(declaration)
    return [b.text(declaration.child_by_field_name("name")).partition(".")[0]]


@HANDLERS.on("internal_module", "module")
def _namespace(b: Builder, node: Node) -> int:
    """A namespace is an object made of its names, and no part of their ids."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    scope = b.push_scope(BLOCK)
    if body is not None:
        b.visit_children(body)
    members = b.names_of(scope)
    b.pop_scope()
    if name is None or name.type == "string":
        return UNKNOWN
    outer, *inner = b.text(name).split(".")
    for part in [*reversed(inner), outer]:
        definition = b.anonymous(SymbolKind.OBJECT)
        definition.members = members
        members = {part: b.add(f.InstanceOf(b.defined(definition)))}
    b.bind(outer, members[outer], variable=False, merges=True)
    return UNKNOWN


def finish(b: Builder) -> None:
    share_globals(b)
    if "exports" not in b.module.bindings:
        b.bind("exports", own_exports(b), variable=True, scope=b.module)
    b.finish()
    follow_calls(b)
