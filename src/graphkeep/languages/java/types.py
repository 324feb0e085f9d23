"""Java types as the values that they describe."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter, container
from graphkeep.languages.typed.expressions import agreed, dotted

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "void_type")
HANDLERS.on("annotated_type", "wildcard")(inner_value)

ARRAY = "array__"
NAMES = frozenset({"type_identifier", "identifier"})


def names_in(node: Node | None) -> list[Node]:
    """The words of a qualified name, without annotations and type arguments."""
    if node is None or node.type in NAMES:
        return [node] if node else []
    inner = [part for part in parts(node) if not part.type.endswith(("annotation", "type_arguments"))]
    return [name for part in inner for name in names_in(part)]


def type_arguments(b: Builder, node: Node | None) -> tuple[int, ...]:
    listed = child_of_type(node, "type_arguments") if node is not None else None
    return tuple([UNKNOWN if (value := b.visit(part)) == NOTHING else value for part in parts(listed)])


@HANDLERS.on("type_identifier", "scoped_type_identifier", "generic_type")
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    arguments = type_arguments(b, node)
    return b.add(f.InstanceOf(dotted(b, names_in(node), action, count=len(arguments)), arguments))


@HANDLERS.on("integral_type", "floating_point_type", "boolean_type")
def _primitive(b: Builder, node: Node) -> int:
    return container(b, b.text(node))


@HANDLERS.on("array_type")
def _array(b: Builder, node: Node) -> int:
    return with_dimensions(b, b.visit_field(node, "element"), node)


def with_dimensions(b: Builder, element: int, node: Node) -> int:
    for dimensions in node.children_by_field_name("dimensions"):
        for _ in range(1 if dimensions.type == "dimensions_expr" else b.text(dimensions).count("[")):
            element = container(b, ARRAY, element)
    return element


@HANDLERS.on("catch_type")
def _alternatives(b: Builder, node: Node) -> int:
    return agreed(b, [b.visit(part) for part in parts(node)])


def declared_type(b: Builder, node: Node | None) -> int | None:
    """None where the value decides."""
    return None if node is None or b.text(node) in ("var", "val") else b.visit(node)


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    listed = parts(node.child_by_field_name("type_parameters"))
    declared = [(b.text(child_of_type(p, "type_identifier")), parts(child_of_type(p, "type_bound"))) for p in listed]
    return typed.bind_type_parameters(b, declared)


def parameters(b: Builder, node: Node | None) -> list[Parameter]:
    found = []
    for part in parts(node):
        b.visit(child_of_type(part, "modifiers"))
        if part.type == "formal_parameter":
            value = with_dimensions(b, b.visit_field(part, "type"), part)
            found.append(Parameter(b.text(part.child_by_field_name("name")), value))
        elif part.type == "spread_parameter":
            element = next((piece for piece in parts(part) if piece.type != "modifiers"), None)
            name = first_part(child_of_type(part, "variable_declarator"))
            found.append(Parameter(b.text(name), b.visit(element), is_variadic=True))
    return found
