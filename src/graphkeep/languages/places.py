"""The places in which a statically typed language looks for a name that no local variable has.

They are the receivers around the code, its imports and its namespaces. The linker searches them in order.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition

# Stands before the name in a `Lookup` whose owner is a callee: the field that the call reaches by that word.
THROUGH_CALL = "="


@dataclass(slots=True)
class Level:
    """The places of one block. A name imported by itself is looked for before them."""

    places: list[int] = field(default_factory=list)
    imported: dict[str, list[int]] = field(default_factory=dict)  # nodes of `Alias`
    hidden: set[tuple[str, int]] = field(default_factory=set)  # names that are not taken from one of the places
    namespace: str | None = None  # the full name of the namespace that the block declares
    is_unnamed: bool = False  # what is declared in it is private to the file

    def places_for(self, name: str) -> tuple[int, ...]:
        opened = [place for place in self.places if (name, place) not in self.hidden] if self.hidden else self.places
        return (*self.imported.get(name, ()), *opened)


@contextmanager
def level(b: Builder, *places: int, namespace: str | None = None) -> Iterator[Level]:
    """The body of a type, with its receiver as a place, or of a namespace."""
    depth = len(b.levels)
    yield open_level(b, *places, namespace=namespace)
    del b.levels[depth:]


def open_level(b: Builder, *places: int, namespace: str | None = None) -> Level:
    """For a declaration that holds until the block around it ends."""
    b.levels.append(Level(list(places), namespace=namespace))
    return b.levels[-1]


def namespace(b: Builder, name: str) -> int:
    """A namespace by its full, dotted name. The outermost is the empty one."""
    return b.add(f.Namespace(name))


def current_namespace(b: Builder) -> str:
    return next((found.namespace for found in reversed(b.levels) if found.namespace is not None), "")


def import_name(b: Builder, owner: int, name: str, alias: str = "") -> None:
    b.levels[-1].imported.setdefault(alias or name, []).append(b.add(f.Alias(owner, name)))


def look_up(
    b: Builder,
    name: str,
    wants: int,
    *,
    owner: int | None = None,
    arguments: tuple[int, ...] | None = None,
    type_arguments: int = 0,
    labels: tuple[str, ...] | None = None,
) -> int:
    """A member of `owner`, or else a bare name, for which local variables come first."""
    if owner == UNKNOWN:
        return UNKNOWN
    local = _local(b, name, wants) if owner is None else None
    if local is not None and not _may_hide_function(b, name, local, arguments):
        return local
    # After a dot, the places are searched only for extensions.
    levels = reversed(b.levels) if owner is None or wants != f.TYPES else ()
    places = tuple([place for found in levels for place in found.places_for(name)])
    return b.add(
        f.Lookup(name, b.add(f.TupleOf(places)), wants, owner, arguments, type_arguments, labels, local or NOTHING)
    )


def look_in(b: Builder, name: str, wants: int, places: Iterable[int], arguments: tuple[int, ...] | None = None) -> int:
    """A bare name, for a language that works out the places name by name."""
    return b.add(f.Lookup(name, b.add(f.TupleOf(tuple(places))), wants, None, arguments))


def look_in_call(b: Builder, word: str, callee: int) -> int:
    if callee == UNKNOWN:
        return UNKNOWN
    return b.add(f.Lookup(THROUGH_CALL + word, b.add(f.TupleOf(())), f.VALUES, callee))


def use_label(b: Builder, at: Node, subject: int) -> None:
    """A bare name in a `case`, which is a member of the subject's type, or else a constant in scope."""
    name = b.text(at)
    if bound(b, name) is None:
        # A plain copy of the name, or a rename would take the label for both meanings.
        otherwise = look_up(b, str(name), f.VALUES)
        label = f.Lookup(name, b.add(f.TupleOf(())), f.VALUES, subject, local=otherwise)
        b.site(f.REFERENCES, b.add(label), at, "." + name)


def bound(b: Builder, name: str) -> int | None:
    """What a local name stands for, if there is one."""
    return b.lookup(name) if b.scope.bound_so_far(name, True) else None


def _may_hide_function(b: Builder, name: str, local: int, arguments: tuple[int, ...] | None) -> bool:
    """A variable that is called by name is passed over if its type turns out not to be callable."""
    is_typed = local > f.PRIMITIVE and not isinstance(b.nodes[local], f.Signature | f.TypeParameter)
    return arguments is not None and is_typed and b.scope.bound_so_far(name, True)[0].is_variable


def _local(b: Builder, name: str, wants: int) -> int | None:
    found = b.scope.bound_so_far(name, True)
    if not found:
        return None
    node = b.nodes[found[0].node]
    is_type = isinstance(node, f.TypeParameter) or (
        not found[0].is_variable and b.definition_at(found[0].node, SymbolKind.FUNCTION) is None
    )
    category = f.VALUES if found[0].is_variable else f.FUNCTIONS
    return b.lookup(name) if wants & (f.TYPES if is_type else category) else None


def use(
    b: Builder,
    at: Node,
    action: int,
    wants: int,
    *,
    owner: int | None = None,
    arguments: tuple[int, ...] | None = None,
    type_arguments: int = 0,
    labels: tuple[str, ...] | None = None,
) -> int:
    """Look up the name that `at` spells, and record the site."""
    name = b.text(at).strip("`@")
    node = look_up(b, name, wants, owner=owner, arguments=arguments, type_arguments=type_arguments, labels=labels)
    is_local = owner is None and _local(b, name, wants) == node
    if is_local and b.scope.bound_so_far(name, True)[0].is_variable:
        if action == f.CALLS and node != UNKNOWN:
            b.site(f.CALLS_VARIABLE, node, at)
    elif action in (f.CALLS, f.USES):
        # A bare name may be a member too, so it counts as called on a receiver.
        b.site(action, node, at, name if wants == f.TYPES else "." + name)
    elif owner is not None and wants & f.VALUES:
        # On a receiver of unknown type, it may be any field of this name.
        b.site(action, node, at, "." + name)
    elif node != UNKNOWN:
        b.site(action, node, at)
    return node


def publish(b: Builder, name: str, definition: Definition, namespace: str | None = None) -> None:
    """Make a definition known in a namespace, by default the one around it."""
    where = current_namespace(b) if namespace is None else namespace
    b.facts.published.setdefault(name, []).append((where, definition.key))


def publish_extension(
    b: Builder, name: str, definition: Definition, receiver: int, namespace: str | None = None
) -> None:
    """A function or property that is called as a member of `receiver` wherever its namespace is in scope."""
    definition.extends = receiver
    publish(b, f.EXTENSION + name, definition, namespace)


def open_type(b: Builder, definition: Definition) -> None:
    """Let other declarations add members and bases to a type."""
    name = f.qualified_name(definition.key)
    definition.open_as = f"{current_namespace(b)} {name} {len(definition.type_parameters)}"


def publish_partial(b: Builder, definition: Definition) -> None:
    """One of several declarations of equal rank that make up a type."""
    open_type(b, definition)
    publish(b, f.PART + f.plain_key(definition.key), definition, definition.open_as)


def publish_part(b: Builder, type_name: str, definition: Definition, whole: int) -> None:
    """Add a definition's members and bases to the open type of this simple name that the node `whole` names."""
    definition.extends = whole
    publish(b, f.PART + type_name, definition, "")
