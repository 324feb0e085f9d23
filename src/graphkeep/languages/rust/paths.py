"""Paths such as `crate::tank::Tank::new`: a variable, a type parameter, or an item that the linker finds."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.rust.context import context, item, name_of
from graphkeep.languages.syntax import first_part

SCOPED = ("scoped_identifier", "scoped_type_identifier")
NAMES = ("identifier", "type_identifier", "self", "super", "crate", "metavariable")
TYPE_MARK = "<"  # types that are bound like variables, `Self` and parameters, have names of their own


def bound_type(b: Builder, name: str) -> int | None:
    found = b.scope.bound_so_far(TYPE_MARK + name, True)
    return found[0].node if found else None


def bind_type(b: Builder, name: str, node: int) -> None:
    b.bind(TYPE_MARK + name, node, variable=True)


def segment(b: Builder, name: str, space: str, owner: int | None, argument: int = UNKNOWN) -> int:
    if name in ("crate", "$crate"):
        return item(b, f.ROOT, "")
    if name == "super":
        return item(b, f.PARENT, "", owner)
    if name == "self":
        return b.defined(context(b).module) if owner is None else owner
    return UNKNOWN if name.startswith("$") else item(b, space, name, owner, argument)


def use_path(b: Builder, node: Node, space: str, action: int | None = f.REFERENCES, argument: int = UNKNOWN) -> int:
    """With no action, the last name leaves no site."""
    at = node.child_by_field_name("name") if node.type in SCOPED else node
    if at is None or at.type not in NAMES:
        return b.visit(node)
    name, bound = name_of(b, at), bound_type(b, name_of(b, node))
    if bound is None:
        found, owner = _item_and_owner(b, node, name, space, argument)
    elif action == f.CALLS and name == "Self":
        made = b.nodes[bound]
        found, owner = made.named if isinstance(made, f.InstanceOf) else UNKNOWN, None
    else:
        return bound
    if action == f.CALLS:
        is_member = owner is not None and not b.text(node).rpartition("::")[0].rpartition("::")[2].islower()
        b.site(action, found, at, "." + name if is_member else name)
    elif action is not None and found != UNKNOWN:
        b.site(action, found, at)
    return found


def _item_and_owner(b: Builder, node: Node, name: str, space: str, argument: int) -> tuple[int, int | None]:
    if node.type not in SCOPED:
        return segment(b, name, space, None, argument), None
    path = node.child_by_field_name("path")
    if path is None:
        return item(b, f.OUTSIDE, name), None
    owner = _owner(b, path)
    found = segment(b, name, space, owner, argument)
    if space != f.IN_TYPES or not name[:1].islower():
        _note_dependency(b, node, owner)
    return found, owner


def _owner(b: Builder, path: Node) -> int:
    if path.type == "bracketed_type":
        inner = first_part(path)
        if inner is None or inner.type != "qualified_type":
            return b.visit(inner)
        trait, typed = b.visit_field(inner, "alias"), b.visit_field(inner, "type")
        return b.fallback(typed, trait) if isinstance(b.nodes[typed], f.Constant) else typed
    is_module = b.text(path.child_by_field_name("name") or path)[:1].islower()
    return use_path(b, path, f.IN_TYPES, None if is_module else f.REFERENCES)


def _note_dependency(b: Builder, node: Node, owner: int) -> None:
    """`crate::store::save()` leans on a module as an import does."""
    path = b.text(node.child_by_field_name("path"))
    if path.startswith(("crate", "super")) and path.islower():
        b.site(f.IMPORTS, owner, node)


def is_instance_path(b: Builder, node: Node) -> bool:
    """Whether a type's path starts at `Self` or a type parameter, and so names a type with its arguments filled in."""
    text = b.text(node)
    return text.startswith("<") or bound_type(b, text.partition("::")[0]) is not None


def call_method(b: Builder, receiver: int, name: str, *arguments: int) -> int:
    """A call that an operator or a statement makes. It leaves no site."""
    method = item(b, f.AS_METHOD, name, receiver)
    return UNKNOWN if method == UNKNOWN else b.add(f.Call(method, (receiver, *arguments)))


def use_field(b: Builder, owner: int, at: Node | None, action: int = f.REFERENCES) -> int:
    name = name_of(b, at)
    field = item(b, f.AS_FIELD, name, owner)
    if at is not None and name.isidentifier():
        b.site(action, field, at, "." + name)
    return field


def element(b: Builder, items: int) -> int:
    return item(b, f.AS_FIELD, "Some.0", call_method(b, call_method(b, items, "into_iter"), "next"))
