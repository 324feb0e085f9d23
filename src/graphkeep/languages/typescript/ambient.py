"""Names that need no import: ambient declarations, and the top level of a script that is no module."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.places import publish
from graphkeep.languages.scopes import FUNCTION, Scope
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typescript.assignments import named_variable

HANDLERS = Handlers()

AMBIENT = "ambient"
# Only other scripts see these: a module that shares a page with a script seldom relies on it.
SCRIPTS = "scripts"
SCRIPT_SUFFIXES = (".js", ".jsx", ".ts", ".tsx")


class ModuleSigns:
    has_export = False


@HANDLERS.on("ambient_declaration")
def _ambient(b: Builder, node: Node) -> int:
    if child_of_type(node, "global") is None:
        return b.visit_children(node)
    scope = b.push_scope(FUNCTION)
    for statement in parts(child_of_type(node, "statement_block")):
        if statement.type not in ("lexical_declaration", "variable_declaration"):
            b.visit(statement)
            continue
        for declarator in parts(statement):
            name, typed = b.text(declarator.child_by_field_name("name")), declarator.child_by_field_name("type")
            b.bind(name, named_variable(b, name, declarator, None, typed), variable=False)
    b.pop_scope()
    _publish_all(b, scope, AMBIENT)
    return UNKNOWN


def share_globals(b: Builder) -> None:
    """Runs when the walk is over, before the names that it left open are settled."""
    imports = any(site.action == f.IMPORTS for site in b.facts.sites)
    is_module = imports or b.facts.exports or b.state(ModuleSigns).has_export or not b.path.endswith(SCRIPT_SUFFIXES)
    b.facts.sees_globals = (AMBIENT,) if is_module else (AMBIENT, SCRIPTS)
    if not is_module:
        _publish_all(b, b.module, AMBIENT if b.path.endswith(".d.ts") else SCRIPTS)
    if "window" not in b.module.bindings and b.mentions(b"window"):
        b.bind("window", b.builtin("Window"), variable=True, scope=b.module)


def _publish_all(b: Builder, scope: Scope, namespace: str) -> None:
    for name, bindings in scope.bindings.items():
        for binding in bindings:
            # A namespace is an instance of its own definition.
            node = b.nodes[binding.node]
            definition = b.definition_at(node.named if isinstance(node, f.InstanceOf) else binding.node)
            if definition and not binding.is_variable:
                publish(b, name, definition, namespace)
