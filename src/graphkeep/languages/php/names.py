"""Namespaces and `use`. A file alone settles the full name of a class, so no autoloader's folders are needed."""

from dataclasses import dataclass, field

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts

HANDLERS = Handlers()

NAMES = ("name", "qualified_name", "relative_name", "relative_scope")
WANTED = {"": f.TYPES, "function": f.FUNCTIONS, "const": f.VALUES}


@dataclass
class Names:
    namespace: str = ""  # with dots
    aliases: dict[tuple[int, str], str] = field(default_factory=dict)  # full names, by what is wanted and the alias
    parents: dict[str, int] = field(default_factory=dict)  # by the key of the subclass


@HANDLERS.on("namespace_definition")
def _namespace(b: Builder, node: Node) -> int:
    names = b.state(Names)
    names.namespace, names.aliases = b.text(node.child_by_field_name("name")).replace("\\", "."), {}
    return b.visit_field(node, "body")


@HANDLERS.on("namespace_use_declaration")
def _use(b: Builder, node: Node) -> int:
    group, names = node.child_by_field_name("body"), b.state(Names)
    prefix = b.text(child_of_type(node, "namespace_name"))
    stated = b.text(node.child_by_field_name("type"))
    for clause in (part for part in parts(group or node) if part.type == "namespace_use_clause"):
        own = b.text(clause.child_by_field_name("type"))
        stated = own or stated if group is None else stated
        wants = WANTED.get((own or stated).lower(), f.TYPES)
        full = f"{prefix}\\{b.text(first_part(clause))}".strip("\\").replace("\\", ".")
        names.aliases[wants, b.text(clause.child_by_field_name("alias")) or full.rpartition(".")[2]] = full
        imported = _by_full_name(b, full, wants)
        b.site(f.IMPORTS, imported, clause)
        b.site(f.BINDS, imported, clause)
    return UNKNOWN


def full_name(b: Builder, written: str, wants: int = f.TYPES) -> str:
    names = b.state(Names)
    head, dot, rest = written.replace("\\", ".").partition(".")
    if not head:
        return rest
    if head == "namespace":
        return f"{names.namespace}.{rest}".lstrip(".")
    return (
        (names.aliases.get((f.TYPES if dot else wants, head)) or f"{names.namespace}.{head}".lstrip(".")) + dot + rest
    )


def _by_full_name(b: Builder, full: str, wants: int) -> int:
    namespace, _, name = full.rpartition(".")
    arguments = () if wants == f.FUNCTIONS else None
    return places.look_up(b, name, wants, owner=places.namespace(b, namespace), arguments=arguments)


def class_named(b: Builder, written: str) -> int:
    owner = b.frame.owner
    match written.lower():
        case "self":
            return b.defined(owner) if owner else UNKNOWN
        case "static" | "$this":
            return b.add(f.ClassOf(b.frame.receiver)) if owner else UNKNOWN
        case "parent":
            return b.state(Names).parents.get(owner.key, UNKNOWN) if owner else UNKNOWN
    return _by_full_name(b, full_name(b, written), f.TYPES)


def use_class(b: Builder, at: Node, action: int = f.REFERENCES) -> int:
    written = b.text(at)
    named = class_named(b, written)
    is_own = written.lower() in ("self", "static", "parent")
    if action != f.REFERENCES or not is_own:
        b.site(action, named, at, written.rpartition("\\")[2] if action == f.CALLS and not is_own else "")
    return named


def global_named(b: Builder, written: str, wants: int) -> int:
    """A function or constant. Unlike a class, it falls back on the global namespace."""
    names = b.state(Names)
    if "\\" in written or (wants, written) in names.aliases:
        return _by_full_name(b, full_name(b, written, wants), wants)
    searched = [places.namespace(b, name) for name in dict.fromkeys([names.namespace, ""])]
    return places.look_in(b, written, wants, searched, () if wants == f.FUNCTIONS else None)


@HANDLERS.on("name", "qualified_name", "relative_name")
def _constant(b: Builder, node: Node) -> int:
    value = global_named(b, b.text(node), f.VALUES)
    b.site(f.REFERENCES, value, node)
    return value
