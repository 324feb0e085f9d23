"""What Python assignments and type tests do to the names on their left."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.containers import grow
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.passings import note_passing
from graphkeep.languages.python import special_methods as special
from graphkeep.languages.python.attributes import declare_in_body, set_attribute
from graphkeep.languages.scopes import CLASS
from graphkeep.languages.syntax import first_part, parts

SEQUENCE_PATTERNS = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"})


def assign(b: Builder, target: Node | None, value: int, declared: int = UNKNOWN, whole: Node | None = None) -> None:
    """`whole` is the assignment that has the target alone on its left."""
    if target is None:
        return
    kind = target.type
    if kind == "identifier":
        _assign_name(b, b.text(target), value, declared)
        if b.scope.kind == CLASS and b.frame.owner is not None:
            declare_in_body(b, b.frame.owner, target, whole)
    elif kind == "attribute":
        _assign_attribute(b, target, value, declared, whole or target)
    elif kind in SEQUENCE_PATTERNS:
        after_splat = False
        for index, part in enumerate(parts(target)):
            after_splat = after_splat or part.type.startswith("list_splat")
            assign(b, part, UNKNOWN if after_splat else b.position(value, index))
    elif kind in ("as_pattern_target", "parenthesized_expression", "list_splat_pattern", "list_splat"):
        assign(b, first_part(target), value)
    else:
        item = b.nodes[write_to(b, target)]
        item = b.nodes[item.second] if isinstance(item, f.Fallback) else item
        special.change_item(b, target, special.SETTING_ITEM)
        if kind == "subscript" and isinstance(item, f.Member | f.Position):
            add_item(b, item.owner, value)


def add_item(b: Builder, container: int, item: int) -> None:
    grow(b, container, item)
    field = b.nodes[container]
    if type(field) is f.Member and field.name not in f.RESERVED_MEMBERS and field.owner != b.frame.receiver:
        note_passing(b, container, (item,), (f.ADDED,))


def write_to(b: Builder, target: Node | None) -> int:
    """Visit what is changed or deleted, and give what it held."""
    since = len(b.facts.sites)
    held = b.visit(target)
    if target is not None and target.type in ("attribute", "subscript") and len(b.facts.sites) > since:
        last, item = b.facts.sites[-1], b.nodes[held]
        if target.type == "attribute" or (isinstance(item, f.Fallback) and item.first == last.node):
            last.action = f.WRITES
    return held


def _assign_name(b: Builder, name: str, value: int, declared: int) -> None:
    scope = b.scope
    if declared != UNKNOWN:
        scope.declared[name] = declared
    if name in scope.outer_names:
        b.reassign(name, value)
    elif name not in scope.declared:
        b.bind(name, value, variable=True)
    elif scope.kind == CLASS:
        b.bind(name, b.fallback(scope.declared[name], value), variable=True)
    else:
        # As in a type checker, an assignment narrows the declared type of a local.
        b.bind(name, b.fallback(value, scope.declared[name]), variable=True)


def _assign_attribute(b: Builder, target: Node, value: int, declared: int, declaration: Node) -> None:
    owner, name = b.visit_field(target, "object"), target.child_by_field_name("attribute")
    if name is None:
        return
    field = b.use_member(owner, name, f.WRITES)
    if owner != b.frame.receiver:
        note_passing(b, field, (value,), (f.ASSIGNED,))
    set_attribute(b, owner, b.text(name), value, declared, declaration)


def narrow_by(b: Builder, condition: Node | None, *, holds: bool) -> None:
    """Apply what a condition's being true, or false, says about the types of variables."""
    if condition is None:
        return
    kind = condition.type
    if kind == "call":
        _narrow_isinstance(b, condition, holds)
    elif kind in ("parenthesized_expression", "not_operator"):
        narrow_by(b, first_part(condition), holds=holds != (kind == "not_operator"))
    elif kind == "boolean_operator" and (b.text(condition.child_by_field_name("operator")) == "and") == holds:
        for part in parts(condition):
            narrow_by(b, part, holds=holds)


def _narrow_isinstance(b: Builder, call: Node, holds: bool) -> None:
    if b.text(call.child(0)) != "isinstance":
        return
    arguments = parts(call.child_by_field_name("arguments"))
    if len(arguments) == 2 and arguments[0].type == "identifier":
        name, tested = b.text(arguments[0]), arguments[1]
        # The receiver keeps its own members whatever else it turns out to be.
        if b.frame.receiver == UNKNOWN or b.lookup(name) != b.frame.receiver:
            classes = parts(tested) if tested.type in ("tuple", "binary_operator") else [tested]
            instance = b.either([instance_of_name(b, part) for part in classes])
            b.narrow(name, instance if holds else b.add(f.Without(b.lookup(name), instance)))


def instance_of_name(b: Builder, node: Node) -> int:
    """An instance of the class that a dotted name spells, without recording the name as a site again."""
    first, *rest = names = b.text(node).split(".")
    if not all(name.isidentifier() for name in names):
        return UNKNOWN
    found = b.lookup(first)
    for name in rest:
        found = b.member(found, name)
    return b.add(f.InstanceOf(found))
