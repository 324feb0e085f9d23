"""Functions, closures and their parameters."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import sequence_of
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php.expressions import variable
from graphkeep.languages.php.fields import Declaration, declare_member
from graphkeep.languages.php.names import Names
from graphkeep.languages.php.types import best_type, declared_type, is_container, tags
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, parts

HANDLERS = Handlers()


def declare(b: Builder, kind: SymbolKind, node: Node) -> tuple[Definition, str]:
    """A symbol starts after its attributes. Its comment is returned too."""
    first, doc = comment_above(b, node)
    start = node.child(1) if node.child_by_field_name("attributes") is not None else node
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    return b.define(name, kind, node, body=body, first=first, doc=doc, start=start), doc


def declaration_of(b: Builder, node: Node, value: Node | None = None) -> Declaration:
    """The same for a property, a class constant or an enum case."""
    start = node.child(1) if node.child_by_field_name("attributes") is not None else node
    return Declaration(node, *comment_above(b, node), value, start)


@HANDLERS.on("function_definition")
def _function(b: Builder, node: Node) -> int:
    definition, doc = declare(b, SymbolKind.FUNCTION, node)
    places.publish(b, b.text(node.child_by_field_name("name")), definition, b.state(Names).namespace)
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        definition.signatures.append(function_body(b, node, doc, definition.key))
    return UNKNOWN


@HANDLERS.on("anonymous_function", "arrow_function")
def _closure(b: Builder, node: Node) -> int:
    """An arrow function sees every variable around it, and any other only those that it lists."""
    listed = [
        first_part(n) if n.type == "by_ref" else n for n in parts(child_of_type(node, "anonymous_function_use_clause"))
    ]
    captured = {b.text(name): variable(b, name) for name in listed if name is not None}
    with b.within(
        b.frame_of(Definition("", SymbolKind.FUNCTION), local=True),
        BLOCK if node.type == "arrow_function" else FUNCTION,
    ):
        for name, value in captured.items():
            b.bind(name, value, variable=True)
        return function_body(b, node, "", first=b.expected(node))


def _takes_any(b: Builder, parameter: Node) -> bool:
    return b.text(parameter.child_by_field_name("type")) in ("", "object")


def function_body(b: Builder, node: Node, doc: str, key: str = "", first: int = UNKNOWN) -> int:
    """`key` is that of the function, if it has a name. `first` is what a library gives its first parameter."""
    b.visit_field(node, "attributes")
    stated = tags(b, doc, "param")
    for position, parameter in enumerate(parts(node.child_by_field_name("parameters"))):
        b.visit_field(parameter, "attributes")
        b.visit_field(parameter, "default_value")
        name = b.text(parameter.child_by_field_name("name")).lstrip("&")
        value = best_type(b, declared_type(b, parameter.child_by_field_name("type")), stated.get(name, UNKNOWN))
        value = value if position else b.fallback(value, first)
        if key and value == UNKNOWN and parameter.type != "variadic_parameter" and _takes_any(b, parameter):
            value = b.add(f.Parameter(key, position, name.removeprefix("$")))
        b.bind(name, sequence_of(b, value) if parameter.type == "variadic_parameter" else value, variable=True)
        if parameter.type == "property_promotion_parameter" and b.frame.owner:
            b.add_member(b.frame.owner, name, value, declared=True)
            declare_member(b, b.frame.owner, name, declaration_of(b, parameter)._replace(is_promoted=True))
    declared = declared_type(b, node.child_by_field_name("return_type"))
    returns = best_type(b, declared, tags(b, doc, "return").get("", UNKNOWN))
    value = b.visit_field(node, "body")
    evident = value if node.type == "arrow_function" else b.either(b.frame.returns or [UNKNOWN])
    if is_container(b, node.child_by_field_name("return_type")):
        returns = b.fallback(returns, evident)
    return b.add(f.Signature((UNKNOWN,), evident if returns == UNKNOWN else returns, True))
