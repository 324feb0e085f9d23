"""Python import statements, and what a module offers to others."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.names import Family
from graphkeep.languages.passings import file_passings
from graphkeep.languages.python.special_methods import Operations
from graphkeep.languages.scopes import CLASS
from graphkeep.languages.syntax import Handlers, child_of_type, parts

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "future_import_statement")


def _imported_names(b: Builder, node: Node) -> list[tuple[Node, str, str]]:
    """Each name of an import, with its alias if it has one."""
    return [
        (part, b.text(part.child_by_field_name("name") or part), b.text(part.child_by_field_name("alias")))
        for part in node.children_by_field_name("name")
    ]


def _bind(b: Builder, name: str, imported: int) -> None:
    b.bind(name, imported, variable=False)
    if name in b.scope.outer_names or b.scope.kind == CLASS:
        # It is read as a global or an attribute, which leads to no import.
        b.reads.append(imported)


@HANDLERS.on("import_statement")
def _import(b: Builder, node: Node) -> int:
    for part, dotted, alias in _imported_names(b, node):
        module = b.add(f.Imported(dotted))
        b.site(f.IMPORTS, module, part)
        top = dotted.partition(".")[0]
        _bind(b, alias or top, module if alias or top == dotted else b.add(f.Imported(top)))
    return UNKNOWN


@HANDLERS.on("import_from_statement")
def _import_from(b: Builder, node: Node) -> int:
    specifier = "".join(b.text(node.child_by_field_name("module_name")).split())
    if child_of_type(node, "wildcard_import") is not None:
        module = b.add(f.Imported(specifier))
        b.site(f.IMPORTS, module, node)
        # A later wildcard overrides an earlier one.
        b.facts.opened.insert(0, module)
        b.facts.reexported.insert(0, module)
    for part, name, alias in _imported_names(b, node):
        member = b.add(f.Imported(specifier, name))
        b.site(f.IMPORTS, member, node)
        b.site(f.BINDS, member, part)
        _bind(b, alias or name, member)
    return UNKNOWN


def list_public(b: Builder, value: Node | None, *, extends: bool) -> None:
    """Take in an assignment to `__all__`. One that is computed leaves every public name on offer."""
    items = parts(value)
    is_literal = value is not None and value.type in ("list", "tuple") and all(i.type == "string" for i in items)
    if not is_literal or (extends and b.facts.public is None):
        b.facts.public = None
        return
    names = [b.text(child_of_type(item, "string_content")) for item in items]
    b.facts.public = [*(b.facts.public or []), *names] if extends else names


def export_module(b: Builder) -> None:
    b.finish()
    b.facts.sites += b.state(Operations)
    file_passings(b, Family.PYTHON, "__init__")
    b.facts.exports = b.names_of(b.module)
    if b.mentions(b"__all__.extend") or b.mentions(b"__all__.append"):
        b.facts.public = None
