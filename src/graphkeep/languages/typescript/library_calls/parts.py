"""What the handlers of libraries' calls share."""

from collections.abc import Iterable

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Definition
from graphkeep.languages.syntax import first_part, parts, type_arguments
from graphkeep.languages.typescript.expressions import use, walk_arguments
from graphkeep.languages.typescript.names import imported_from


def is_of(b: Builder, call: Node, *libraries: str) -> bool:
    """Whether the call names a function of one of the libraries. The empty name is for one that nothing binds."""
    name = b.text(call.child_by_field_name("function")).partition(".")[0]
    specifier = imported_from(b, name)
    return specifier is not None and any(f"{specifier}/".startswith(f"{library}/") for library in libraries)


def arguments_of(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def walk_call(b: Builder, call: Node, *expected: int) -> tuple[int, tuple[int, ...]]:
    """Its value and those of its arguments, of which the first ones have these types."""
    callee = use(b, call.child_by_field_name("function") or call, f.CALLS)
    types = type_arguments(b, call)
    values = walk_arguments(b, callee, call.child_by_field_name("arguments"), types, expected)
    return f.UNKNOWN if callee == f.UNKNOWN else b.add(f.Call(callee, values, types)), values


def new_object(b: Builder, members: dict[str, int], bases: Iterable[int] = ()) -> tuple[Definition, int]:
    """Its definition, which may be filled later, and its value."""
    definition = b.anonymous(SymbolKind.OBJECT)
    definition.members, definition.bases = members, list(bases)
    return definition, b.add(f.InstanceOf(b.defined(definition)))


def literal_behind(b: Builder, node: int) -> Definition | None:
    """The object literal that a value is, or that a variable of this file holds."""
    if variable := b.definition_at(f.alternatives(b.nodes, node)[0], SymbolKind.VARIABLE):
        node = variable.value
    made = b.nodes[node]
    return b.definition_at(made.named, SymbolKind.OBJECT) if type(made) is f.InstanceOf else None


def open_value(b: Builder) -> int:
    """A node for what is known only after the code that uses it has been walked. `widen` fills it."""
    b.nodes.append(f.Either((f.NOTHING,)))
    return len(b.nodes) - 1


def widen(b: Builder, opened: int, value: int) -> None:
    known = b.nodes[opened]
    b.nodes[opened] = f.Either((*known.options, value) if type(known) is f.Either else (value,))


def string_in(b: Builder, node: Node | None) -> str:
    """Empty unless it is a plain string."""
    is_plain = node is not None and node.type in ("string", "template_string") and node.named_child_count == 1
    return b.text(text) if is_plain and (text := first_part(node)) and text.type == "string_fragment" else ""


def mapped_names(b: Builder, listed: Node) -> list[tuple[str, str, Node]]:
    """Of `["save"]` or `{ keep: "save" }`: each new name, the old one, and where that is spelled."""
    found = []
    for item in parts(listed):
        value = item.child_by_field_name("value") or item
        if name := string_in(b, value):
            found.append((b.text(item.child_by_field_name("key")).strip("'\"") or name, name, parts(value)[0]))
    return found
