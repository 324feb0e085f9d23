"""C# types as the values that they describe. The grammar spells a type's name like any other."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter, container
from graphkeep.languages.typed.expressions import dotted

HANDLERS = Handlers()

ARRAY = "array__"
NAMES = frozenset({"identifier", "generic_name", "qualified_name", "alias_qualified_name"})


def names_in(node: Node | None) -> list[Node]:
    """The words of a qualified name, without `global::` and type arguments."""
    if node is None or node.type not in NAMES:
        return []
    if node.type == "identifier":
        return [node]
    pieces = parts(node)[1:] if node.type == "alias_qualified_name" else parts(node)
    return [name for piece in pieces for name in names_in(piece)]


def type_arguments(b: Builder, node: Node | None) -> tuple[int, ...]:
    last = node.child_by_field_name("name") or node if node is not None else None
    listed = child_of_type(last, "type_argument_list") if last is not None else None
    return tuple([type_of(b, argument) for argument in parts(listed)])


def type_of(b: Builder, node: Node | None, action: int = f.REFERENCES) -> int:
    if node is None or node.type not in NAMES:
        return b.visit(node)
    names, arguments = names_in(node), type_arguments(b, node)
    match b.text(names[-1]) if names else "dynamic", arguments:
        case "dynamic", ():
            return UNKNOWN
        case "Func", [*taken, returns]:
            return b.add(f.Signature(tuple(taken), returns))
        case "Action" | "Predicate", [_, *_]:
            return b.add(f.Signature(arguments, NOTHING))
        case "Expression" | "Nullable", [inner]:
            return inner
    return b.add(f.InstanceOf(dotted(b, names, action, count=len(arguments)), arguments))


def declared_type(b: Builder, node: Node | None) -> int | None:
    """None where the value decides."""
    return None if node is None or node.type == "implicit_type" else type_of(b, node)


@HANDLERS.on("predefined_type")
def _predefined(b: Builder, node: Node) -> int:
    return NOTHING if b.text(node) == "void" else container(b, b.text(node))


@HANDLERS.on("nullable_type", "ref_type", "scoped_type", "pointer_type", "default_expression")
def _wrapped(b: Builder, node: Node) -> int:
    return type_of(b, node.child_by_field_name("type"))


@HANDLERS.on("array_type")
def _array(b: Builder, node: Node) -> int:
    b.visit_field(node, "rank")
    return container(b, ARRAY, _wrapped(b, node))


@HANDLERS.on("tuple_type")
def _tuple(b: Builder, node: Node) -> int:
    return typed.named_tuple(b, [(b.text(p.child_by_field_name("name")), _wrapped(b, p)) for p in parts(node)])


@HANDLERS.on("attribute")
def _attribute(b: Builder, node: Node) -> int:
    names = names_in(node.child_by_field_name("name"))
    if len(names) == 1 and not b.text(names[0]).endswith("Attribute"):
        named = places.look_up(b, b.text(names[0]) + "Attribute", f.TYPES)
        b.site(f.REFERENCES, named, names[0])
    else:
        named = dotted(b, names, f.REFERENCES)
    for argument in parts(child_of_type(node, "attribute_argument_list")):
        if (name := argument.child_by_field_name("name")) is not None and child_of_type(argument, "=") is not None:
            places.use(b, name, f.WRITES, f.VALUES, owner=b.add(f.InstanceOf(named)))
        b.visit(parts(argument)[-1] if parts(argument) else None)
    return UNKNOWN


def visit_attributes(b: Builder, node: Node) -> None:
    for part in parts(node):
        if part.type == "attribute_list":
            b.visit(part)


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    names = [b.text(p.child_by_field_name("name")) for p in parts(child_of_type(node, "type_parameter_list"))]
    bounds = {
        b.text(first_part(clause)): [bound for c in parts(clause) if (bound := c.child_by_field_name("type"))]
        for clause in parts(node)
        if names and clause.type == "type_parameter_constraints_clause"
    }
    return typed.bind_type_parameters(b, [(name, bounds.get(name, [])) for name in names], type_of)


def parameters(b: Builder, node: Node | None) -> list[Parameter]:
    found = []
    for part in [part for part in parts(node) if part.type == "parameter"]:
        visit_attributes(b, part)
        declared, is_optional = _wrapped(b, part), child_of_type(part, "=") is not None
        b.visit(parts(part)[-1] if is_optional else None)
        found.append(Parameter(b.text(part.child_by_field_name("name")).lstrip("@"), declared, is_optional))
    if node is not None and (name := node.child_by_field_name("name")) is not None:
        found.append(Parameter(b.text(name), b.member(_wrapped(b, node), f.ELEMENT), is_variadic=True))
    return found
