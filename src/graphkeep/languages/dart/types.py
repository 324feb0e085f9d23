"""Dart types as the values that they describe. The grammar leaves the pieces of one side by side."""

from collections.abc import Sequence

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "void_type")
HANDLERS.constant(UNKNOWN, "type_identifier")

WHOLE_TYPES = frozenset({"void_type", "function_type", "record_type"})
TYPE_PIECES = WHOLE_TYPES | {"type_identifier", "type_arguments"}


def spelled_types(nodes: Sequence[Node]) -> list[list[Node]]:
    """The pieces of each type among some siblings."""
    found: list[list[Node]] = []
    for node in nodes:
        is_qualified = node.prev_sibling is not None and node.prev_sibling.type == "."
        if found and (node.type == "type_arguments" or (node.type == "type_identifier" and is_qualified)):
            found[-1].append(node)
        elif node.type in TYPE_PIECES and node.type != "type_arguments":
            found.append([node])
    return found


def use_type(b: Builder, names: Sequence[Node], action: int) -> int:
    prefix = places.look_up(b, b.text(names[0]), f.VALUES | f.TYPES) if len(names) > 1 else None
    return places.use(b, names[-1], action, f.TYPES, owner=prefix)


def type_of(b: Builder, pieces: Sequence[Node], action: int = f.REFERENCES) -> int:
    if pieces[0].type in WHOLE_TYPES or b.text(pieces[0]) in ("dynamic", "Function"):
        return b.visit(pieces[0])
    arguments = tuple(types_in(b, pieces[-1])) if pieces[-1].type == "type_arguments" else ()
    return b.add(f.InstanceOf(use_type(b, [p for p in pieces if p.type == "type_identifier"], action), arguments))


def types_in(b: Builder, node: Node | None, action: int = f.REFERENCES) -> list[int]:
    return [type_of(b, pieces, action) for pieces in spelled_types(parts(node))]


def declared_type(b: Builder, nodes: Sequence[Node]) -> int | None:
    """None where the value decides."""
    return next((type_of(b, pieces) for pieces in spelled_types(nodes)), None)


@HANDLERS.on("type_bound", "type_cast", "type_test", "normal_parameter_type", "typed_identifier", "record_type_field")
def _inner_type(b: Builder, node: Node) -> int:
    return declared_type(b, parts(child_of_type(node, "typed_identifier") or node)) or UNKNOWN


@HANDLERS.on("function_type")
def _function_type(b: Builder, node: Node) -> int:
    listed = parts(child_of_type(node, "parameter_type_list"))
    taken = tuple([b.visit(part) for part in listed if part.type == "normal_parameter_type"])
    return b.add(f.Signature(taken, declared_type(b, parts(node)) or UNKNOWN))


@HANDLERS.on("record_type")
def _record_type(b: Builder, node: Node) -> int:
    fields = [(child_of_type(part, "typed_identifier") or part, _inner_type(b, part)) for part in parts(node)]
    return typed.named_tuple(b, [(b.text(child_of_type(part, "identifier")), held) for part, held in fields])


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    listed = parts(child_of_type(node, "type_parameters"))
    declared = [(b.text(first_part(part)), [p for p in parts(part) if p.type == "type_bound"]) for part in listed]
    return typed.bind_type_parameters(b, declared)


def parameters(b: Builder, listed: Node | None) -> list[tuple[Parameter, bool]]:
    """Each with whether it declares a type. Any that is named counts as optional."""
    found = []
    for part in parts(listed):
        if part.type == "optional_formal_parameters":
            found += [(taken._replace(is_optional=True), is_typed) for taken, is_typed in parameters(b, part)]
        elif part.type == "formal_parameter":
            found.append(_parameter(b, part))
        elif part.type not in ("selector", "annotation"):
            b.visit(part)
    return found


def _parameter(b: Builder, node: Node) -> tuple[Parameter, bool]:
    forwarded = child_of_type(node, "constructor_param") or child_of_type(node, "super_formal_parameter")
    name, declared = b.text(child_of_type(forwarded or node, "identifier")), declared_type(b, parts(forwarded or node))
    if (inner := child_of_type(node, "formal_parameter_list")) is not None:
        declared = b.add(f.Signature(tuple([taken.type for taken, _ in parameters(b, inner)]), declared or UNKNOWN))
    elif forwarded is not None and declared is None:
        declared = places.look_up(b, name, f.VALUES, owner=b.frame.receiver)
    return Parameter(name, declared or UNKNOWN), declared is not None
