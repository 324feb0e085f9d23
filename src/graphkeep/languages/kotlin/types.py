"""Kotlin types as the values that they describe."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, inner_value, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter
from graphkeep.languages.typed.expressions import dotted

HANDLERS = Handlers()
HANDLERS.on("nullable_type", "parenthesized_type")(inner_value)

ARRAY = "Array"
TYPES = frozenset({"user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type"})


def type_in(node: Node | None) -> Node | None:
    return next((part for part in parts(node) if part.type in TYPES), None)


def declared_type(b: Builder, node: Node | None) -> int | None:
    """Of a variable or parameter. None where the value decides."""
    return None if (found := type_in(node)) is None else b.visit(found)


def name_of(b: Builder, node: Node | None) -> str:
    return b.text(child_of_type(node, "identifier") if node is not None else None).strip("`")


def type_arguments(b: Builder, node: Node) -> tuple[int, ...]:
    return tuple([b.visit(type_in(projection)) for projection in parts(child_of_type(node, "type_arguments"))])


@HANDLERS.on("user_type")
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    names, arguments = [part for part in parts(node) if part.type == "identifier"], type_arguments(b, node)
    return b.add(f.InstanceOf(dotted(b, names, action, count=len(arguments)), arguments))


@HANDLERS.on("non_nullable_type")
def _not_null(b: Builder, node: Node) -> int:
    return b.visit(type_in(node))


@HANDLERS.on("function_type")
def _function_type(b: Builder, node: Node) -> int:
    listed = parts(child_of_type(node, "function_type_parameters"))
    taken = tuple([b.visit(part if part.type in TYPES else type_in(part)) for part in listed])
    *receiver, returns = [b.visit(part) for part in parts(node) if part.type in TYPES] or [UNKNOWN]
    return b.add(f.Signature(taken, returns, False, *receiver[:1]))


@HANDLERS.on("annotation")
def _annotation(b: Builder, node: Node) -> int:
    for part in parts(node):
        b.visit(part if part.type != "use_site_target" else None)
    return UNKNOWN


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    bounds: dict[str, list[Node]] = {}
    for part in parts(child_of_type(node, "type_parameters")) + parts(child_of_type(node, "type_constraints")):
        bounds.setdefault(name_of(b, part), []).extend(filter(None, [type_in(part)]))
    return typed.bind_type_parameters(b, list(bounds.items()))


def parameters(b: Builder, listed: Node | None) -> list[Parameter]:
    """Binds them too, since a default may use those before it."""
    found: list[Parameter] = []
    is_variadic = False
    for part in parts(listed):
        if part.type == "parameter_modifiers":
            b.visit(part)
            is_variadic = "vararg" in b.text(part).split()
        elif part.type == "parameter":
            found.append(Parameter(name_of(b, part), b.visit(type_in(part)), is_variadic=is_variadic))
            typed.bind_parameters(b, found[-1:], ARRAY)
            is_variadic = False
        elif found:
            b.visit_expecting(part, found[-1].type)
            found[-1] = found[-1]._replace(is_optional=not found[-1].is_variadic)
    return found


def after(node: Node, token: str) -> Node | None:
    """The first named child that follows a token, such as a variable's value after `=`."""
    found = child_of_type(node, token)
    return next((part for part in parts(node) if found is not None and part.start_byte >= found.end_byte), None)


def unpack(b: Builder, target: Node, value: int) -> int:
    """Bind a variable, or those in parentheses. Gives its type."""
    if target.type == "multi_variable_declaration":
        for index, part in enumerate(parts(target)):
            unpack(b, part, b.position(value, index))
        return value
    declared = declared_type(b, target)
    b.bind(name_of(b, target), value if declared is None else declared, variable=True)
    return value if declared is None else declared


def variable_in(node: Node | None) -> Node | None:
    return next((part for part in parts(node) if part.type.endswith("variable_declaration")), None)
