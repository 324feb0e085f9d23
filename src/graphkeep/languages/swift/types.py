"""Swift types as the values that they describe. An optional is the same as what it wraps."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.native import all_of, standard
from graphkeep.languages.syntax import Handlers, child_of_type, parts

HANDLERS = Handlers()

# The initialisers that extensions add, by their type's name. It is searched last, so it serves a library's types.
INITIALISERS = "<initialisers>"


def is_type(node: Node) -> bool:
    return node.type.endswith("_type") or node.type == "metatype"


def types_in(node: Node | None) -> list[Node]:
    return [part for part in parts(node) if is_type(part)]


@HANDLERS.on("type_annotation", "optional_type", "opaque_type", "existential_type", "tuple_type_item")
def type_in(b: Builder, node: Node | None) -> int:
    """The type that a declaration states, or that a type wraps."""
    return b.visit(next(iter(types_in(node)), None))


def named(b: Builder, node: Node, action: int | None) -> tuple[int, tuple[int, ...]]:
    """What `A.B<C>` names, and its arguments. With no action, the use leaves no site."""
    words = [part for part in parts(node) if part.type == "type_identifier" and b.text(part) != "Type"]
    owner = None
    for word in words:
        if owner is None and b.text(word) == "Self":
            owner = b.frame.receiver
        elif action is None:
            owner = places.look_up(b, b.text(word), f.TYPES, owner=owner)
        else:
            owner = places.use(b, word, action if word == words[-1] else f.REFERENCES, f.TYPES, owner=owner)
    return owner or UNKNOWN, tuple([b.visit(part) for part in types_in(child_of_type(node, "type_arguments"))])


@HANDLERS.on("user_type")
def named_type(b: Builder, node: Node, action: int | None = f.REFERENCES) -> int:
    text = b.text(node)
    if text in ("Any", "AnyObject"):
        return UNKNOWN
    head, arguments = named(b, node, action)
    if text.startswith("Optional<") and arguments:
        return arguments[0]
    instance = b.add(f.InstanceOf(head, arguments))
    return b.add(f.ClassOf(instance)) if text.endswith(".Type") else instance


@HANDLERS.on("array_type", "dictionary_type")
def _collection(b: Builder, node: Node) -> int:
    return standard(b, "Array" if node.type == "array_type" else "Dictionary", *map(b.visit, types_in(node)))


@HANDLERS.on("tuple_type")
def _tuple(b: Builder, node: Node) -> int:
    items = tuple([b.visit(part) for part in parts(node)])
    labels = [b.text(child_of_type(part, "simple_identifier")) for part in parts(node)]
    if len(items) == 1 or not any(labels):
        return items[0] if len(items) == 1 else b.add(f.TupleOf(items))
    fields = b.anonymous(SymbolKind.OBJECT)
    fields.type_parameters = tuple([str(index) for index in range(len(items))])
    variables = tuple([b.add(f.TypeParameter(name)) for name in fields.type_parameters])
    fields.members = {**dict(zip(labels, variables, strict=True)), f.FIELDS: b.add(f.TupleOf(variables))}
    return b.add(f.InstanceOf(b.defined(fields), items))


@HANDLERS.on("function_type")
def _function(b: Builder, node: Node) -> int:
    takes, *rest = types_in(node) or [node]
    lone = [takes] if rest else []
    listed = parts(takes) if takes.type == "tuple_type" else lone
    return b.add(f.Signature(tuple(map(b.visit, listed)), b.visit(rest[-1] if rest else None)))


@HANDLERS.on("protocol_composition_type")
def _composition(b: Builder, node: Node) -> int:
    return all_of(b, [b.visit(part) for part in types_in(node)])


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    declared = [part for part in parts(child_of_type(node, "type_parameters")) if part.type == "type_parameter"]
    limits = [limit for part in parts(child_of_type(node, "type_constraints")) for limit in parts(part)]
    names = [b.text(child_of_type(part, "type_identifier")) for part in declared]
    # A constraint may mention any of the parameters.
    for name in names:
        b.bind(name, b.add(f.TypeParameter(name)), variable=True)
    bounds: dict[str, list[int]] = {}
    for limit in (*declared, *limits):
        name = b.text(limit.child_by_field_name("constrained_type") or child_of_type(limit, "type_identifier"))
        bounds.setdefault(name, []).extend(map(b.visit, types_in(limit)))
    for name, found in bounds.items():
        if found and name.isidentifier():
            b.bind(name, b.add(f.TypeParameter(name, all_of(b, found))), variable=True)
    return tuple(names)
