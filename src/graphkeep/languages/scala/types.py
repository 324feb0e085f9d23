"""Scala types as the values that they describe."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, first_part, inner_value, parts, type_arguments
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter

HANDLERS = Handlers()
HANDLERS.on("lazy_parameter_type", "repeated_parameter_type", "upper_bound")(inner_value)

SEQUENCE = "Seq"
NAMED = frozenset({"type_identifier", "stable_type_identifier", "generic_type", "projected_type"})


def use_type(b: Builder, node: Node, action: int, count: int = 0) -> int:
    """A type's name may follow a path of packages, objects and values."""
    *path, name = parts(node) or [node]
    return places.use(b, name, action, f.TYPES, owner=_stable(b, path[0]) if path else None, type_arguments=count)


def _stable(b: Builder, node: Node) -> int:
    *path, name = parts(node) or [node]
    if not name.type.endswith("identifier") or b.text(name) in ("this", "super", "_root_"):
        return b.visit(node)
    return places.use(b, name, f.REFERENCES, f.TYPES | f.VALUES, owner=_stable(b, path[0]) if path else None)


@HANDLERS.on(*NAMED)
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    if node.type not in NAMED:
        return b.visit(node)
    arguments = type_arguments(b, node)
    head = first_part(node) or node if node.type == "generic_type" else node
    return b.add(f.InstanceOf(use_type(b, head, action, len(arguments)), arguments))


@HANDLERS.on("annotated_type", "singleton_type")
def _first(b: Builder, node: Node) -> int:
    return b.visit(first_part(node))


@HANDLERS.on("compound_type", "infix_type")
def _compound(b: Builder, node: Node) -> int:
    operator = node.child_by_field_name("operator")
    types = [b.visit(part) for part in parts(node) if part != operator]
    return typed.intersection(b, types) if b.text(operator) in ("", "&") else UNKNOWN


@HANDLERS.on("tuple_type", "tuple_expression")
def _tuple(b: Builder, node: Node) -> int:
    items = tuple([b.visit(part) for part in parts(node)])
    return items[0] if len(items) == 1 else typed.container(b, f"Tuple{len(items)}", *items)


@HANDLERS.on("function_type")
def _function_type(b: Builder, node: Node) -> int:
    taken = tuple([b.visit(part) for part in parts(node.child_by_field_name("parameter_types"))])
    return b.add(f.Signature(taken, b.visit_field(node, "return_type")))


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    bounds: dict[str, list[Node]] = {}
    listed = [piece for part in parts(node) if part.type == "type_parameters" for piece in parts(part)]
    for piece in [inner for p in listed for inner in (parts(p) if p.type.endswith("variant_type_parameter") else [p])]:
        if piece.type == "identifier":
            bounds[b.text(piece)] = []
        elif piece.type == "upper_bound" and bounds:
            bounds[next(reversed(bounds))].append(piece)
    return typed.bind_type_parameters(b, list(bounds.items()))


def is_implicit(listed: Node) -> bool:
    return any(child.type in ("implicit", "using") for child in listed.children)


def parameters(b: Builder, listed: Node) -> list[Parameter]:
    found = []
    for part in parts(listed):
        declared, default = part.child_by_field_name("type"), part.child_by_field_name("default_value")
        value = b.visit(declared)
        b.visit_expecting(default, value)
        is_variadic = declared is not None and declared.type == "repeated_parameter_type"
        name = b.text(part.child_by_field_name("name")).strip("`")
        found.append(Parameter(name, value, default is not None or is_implicit(listed), is_variadic))
    return found
