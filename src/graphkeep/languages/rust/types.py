"""Rust types as the values that they describe. A reference is the same as what it refers to."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.rust.paths import bind_type, bound_type, is_instance_path, use_path
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "unit_type")
HANDLERS.constant(NOTHING, "never_type", "lifetime", "removed_trait_bound", "use_bounds")

GENERIC = ("generic_type", "generic_type_with_turbofish")
# They share their names with the iterators of sequences, but give pairs.
MAP_ITERATOR = re.compile(r"\b(?:hash|btree)_map::(?:Iter|IterMut|IntoIter|Drain)$")
# They have no methods that a call could mean.
MARKER_TRAITS = frozenset("Copy Debug Eq Send Sized Sync Unpin".split())


@HANDLERS.on("primitive_type")
def _primitive(b: Builder, node: Node) -> int:
    return b.builtin(b.text(node))


@HANDLERS.on("type_identifier", "scoped_type_identifier", *GENERIC)
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    head = (node.child_by_field_name("type") if node.type in GENERIC else None) or node
    if b.text(head) == "_":
        return UNKNOWN
    named = use_path(b, head, f.IN_TYPES, action)
    if is_instance_path(b, head):
        return bound_type(b, b.text(head)) or named
    arguments = type_arguments(b, node)
    if len(arguments) == 2 and MAP_ITERATOR.search(b.text(head)):
        arguments = (b.add(f.TupleOf(arguments)),)
    instance = b.add(f.InstanceOf(named, arguments))
    bindings = [part for part in parts(node.child_by_field_name("type_arguments")) if part.type == "type_binding"]
    names = tuple([b.text(binding.child_by_field_name("name")) for binding in bindings])
    values = tuple([b.visit_field(binding, "type") for binding in bindings])
    return b.add(f.Constrained(instance, names, values)) if bindings else instance


def type_arguments(b: Builder, node: Node) -> tuple[int, ...]:
    listed = parts(node.child_by_field_name("type_arguments"))
    return tuple([b.visit(part) for part in listed if part.type not in ("lifetime", "type_binding", "trait_bounds")])


@HANDLERS.on("reference_type", "pointer_type", "higher_ranked_trait_bound")
def _reference(b: Builder, node: Node) -> int:
    return b.visit_field(node, "type")


@HANDLERS.on("abstract_type", "dynamic_type")
def _some_implementor(b: Builder, node: Node) -> int:
    return b.visit_field(node, "trait")


@HANDLERS.on("bounded_type", "trait_bounds")
def _bounds(b: Builder, node: Node) -> int:
    return all_of(b, parts(node))


def all_of(b: Builder, bounds: list[Node]) -> int:
    """What meets several bounds: a function if one of them says so, else a type with each one's members."""
    values = [b.visit(bound) for bound in bounds if b.text(bound) not in MARKER_TRAITS]
    function = next((value for value in values if isinstance(b.nodes[value], f.Signature)), None)
    distinct = [value for value in values if value != NOTHING]
    if function is not None or len(distinct) < 2:
        return function or next(iter(distinct), UNKNOWN)
    inner = [found.bound if isinstance(found := b.nodes[value], f.TypeParameter) else value for value in distinct]
    return b.add(f.TypeParameter("", b.either(inner)))


@HANDLERS.on("array_type")
def _array(b: Builder, node: Node) -> int:
    b.visit_field(node, "length")
    return b.builtin("Slice", b.visit_field(node, "element"))


@HANDLERS.on("tuple_type", "tuple_expression")
def _tuple(b: Builder, node: Node) -> int:
    items = tuple([b.visit(part) for part in parts(node) if part.type != "attribute_item"])
    return items[0] if len(items) == 1 and child_of_type(node, ",") is None else b.add(f.TupleOf(items))


@HANDLERS.on("function_type")
def _function(b: Builder, node: Node) -> int:
    listed = parts(node.child_by_field_name("parameters"))
    inputs = [b.visit(part.child_by_field_name("type") if part.type == "parameter" else part) for part in listed]
    return b.add(f.Signature(tuple(inputs), b.visit_field(node, "return_type")))


def parameter_name(name: str, owner: str) -> str:
    """No two declarations share one, so a caller's `T` is never taken for the callee's."""
    return f"{name}{f.KEY_SEPARATOR}{owner}"


def bind_type_parameters(b: Builder, node: Node, owner: str) -> tuple[str, ...]:
    declared = [p for p in parts(node.child_by_field_name("type_parameters")) if p.type.startswith(("type_", "const_"))]
    bounds = {b.text(p.child_by_field_name("name")): parts(p.child_by_field_name("bounds")) for p in declared}
    names = {name: parameter_name(name, owner) for name in bounds}
    for name in bounds:
        bind_type(b, name, b.add(f.TypeParameter(names[name])))
    for predicate in parts(child_of_type(node, "where_clause")):
        left = predicate.child_by_field_name("left")
        name = b.text(left and (left.child_by_field_name("type") if left.type.startswith("higher") else left))
        if bound_type(b, name) is None:
            b.visit_field(predicate, "bounds")
        else:
            bounds.setdefault(name, []).extend(parts(predicate.child_by_field_name("bounds")))
    for part in declared:
        default = b.visit_field(part, "default_type")
        # A parameter that a use of the type leaves out stands for its bound.
        if default != UNKNOWN and node.type != "trait_item":
            name = b.text(part.child_by_field_name("name"))
            all_of(b, bounds.pop(name, []))
            _add_bounds(b, name, default)
    # A bound with arguments may mention the other parameters.
    for name in sorted(bounds, key=lambda name: any(first_part(bound) for bound in bounds[name])):
        _add_bounds(b, name, all_of(b, bounds[name]))
    return tuple(names.values())


def _add_bounds(b: Builder, name: str, added: int) -> None:
    before, bound = b.nodes[bound_type(b, name) or UNKNOWN], b.nodes[added]
    if isinstance(bound, f.Signature):
        bind_type(b, name, added)
    elif isinstance(before, f.TypeParameter) and added != UNKNOWN:
        added = bound.bound if isinstance(bound, f.TypeParameter) else added
        bind_type(b, name, b.add(f.TypeParameter(before.name, b.either([added, before.bound or NOTHING]))))
