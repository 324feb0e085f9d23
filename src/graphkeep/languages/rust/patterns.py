"""The variables that a pattern binds, each with its part of the value."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.rust.context import item, name_of
from graphkeep.languages.rust.paths import element, is_instance_path, use_field, use_path
from graphkeep.languages.syntax import child_of_type, parts

WRAPPERS = ("ref_pattern", "mut_pattern", "reference_pattern", "captured_pattern")
STANDARD_VARIANTS = ("Some", "Ok", "Err")


def bind_pattern(b: Builder, pattern: Node | None, value: int) -> None:
    if pattern is None:
        return
    kind = pattern.type
    if kind in ("identifier", "self") and not b.text(pattern)[:1].isupper():
        b.bind(name_of(b, pattern), value, variable=True)
    elif kind in WRAPPERS:
        for part in parts(pattern):
            bind_pattern(b, part, value)
    elif kind == "or_pattern":
        for part in reversed(parts(pattern)):
            bind_pattern(b, part, value)
    elif kind == "tuple_pattern":
        _bind_tuple(b, pattern, value)
    elif kind == "slice_pattern":
        _bind_slice(b, pattern, value)
    elif kind in ("tuple_struct_pattern", "struct_pattern") and (path := pattern.child_by_field_name("type")):
        _bind_fields(b, pattern, path, value)
    else:
        b.visit(pattern)


def _bind_tuple(b: Builder, pattern: Node, value: int) -> None:
    items = _positions(pattern.children)
    is_group = len(items) == 1 and child_of_type(pattern, ",") is None
    for index, part in items:
        bind_pattern(b, part, value if is_group else _field(b, value, index))


def _bind_slice(b: Builder, pattern: Node, value: int) -> None:
    for part in parts(pattern):
        bind_pattern(b, part, value if b.text(part).endswith("..") else element(b, value))


def _field(b: Builder, owner: int, name: str) -> int:
    return UNKNOWN if name.endswith("?") else item(b, f.AS_FIELD, name, owner)


def _positions(children: list[Node]) -> list[tuple[str, Node]]:
    """After `..` the position is not known."""
    found, index, is_known = [], 0, True
    for child in children:
        if child.type == ",":
            index += 1
        is_known = is_known and child.type != "remaining_field_pattern"
        if child.is_named and not child.is_extra:
            found.append((str(index) if is_known else "?", child))
    return found


def _bind_fields(b: Builder, pattern: Node, path: Node, value: int) -> None:
    variant, prefix = name_of(b, path.child_by_field_name("name") or path), path.child_by_field_name("path")
    named = use_path(b, path, f.IN_TYPES)
    owners = [value]
    if variant not in STANDARD_VARIANTS:
        # The pattern names the type too, though without its type arguments.
        node = b.nodes[named]
        is_variant = prefix is not None and not b.text(prefix).rpartition("::")[2].islower()
        whole = node.owner if is_variant and isinstance(node, f.Item) and node.owner is not None else named
        owners.append(whole if is_instance_path(b, path) else b.add(f.InstanceOf(whole)))

    def part_of(name: str) -> int:
        first, *others = [_field(b, owner, f"{variant}.{name}") for owner in owners]
        return b.fallback(first, others[0]) if others else first

    if pattern.type == "tuple_struct_pattern":
        for index, part in _positions(pattern.children[1:]):
            bind_pattern(b, part, part_of(index))
    for part in [part for part in parts(pattern) if part.type == "field_pattern"]:
        name, inner = name_of(b, part.child_by_field_name("name")), part.child_by_field_name("pattern")
        use_field(b, b.add(f.InstanceOf(named)), part.child_by_field_name("name"))
        if inner is None:
            # A plain copy of the name, since to a rename the word is the field.
            b.bind(str(name), part_of(name), variable=True)
        bind_pattern(b, inner, part_of(name))
