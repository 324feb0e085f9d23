"""What the readers of PHP's frameworks ask of its terms."""

from collections.abc import Sequence

from tree_sitter import Node

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.php.names import class_named
from graphkeep.languages.syntax import first_part, parts


def is_static(call: Term) -> bool:
    return call.node is not None and call.node.type == "scoped_call_expression"


def facade(call: Term) -> str:
    """`Event` for `Event::listen()`, with or without its namespace."""
    return call.receiver.name.rpartition("\\")[2] if is_static(call) else ""


def properties(w: Wiring, *names: str) -> list[Term]:
    """The default values of the properties with these names."""
    return [own.item(0) for own in w.code.all(t.DECLARE) if own.head.name in names]


def entries(w: Wiring, array: Term) -> list[tuple[Term, Term]]:
    """With their keys as terms, since most are `Name::class`."""
    listed = [w.code.dialect.inside(entry) for entry in parts(array.node)] if array.kind == t.MAP else []
    return [(entry[0], entry[1]) for entry in listed if len(entry) == 2]


def listed(term: Term) -> Sequence[Term]:
    return term.items if term.kind == t.LIST else [term]


def methods(owner: Term) -> dict[str, Term]:
    return {member.name: member for member in owner.items if member.kind == t.FUNCTION}


def method_of(w: Wiring, owner: int, *names: str) -> int:
    """The first of these methods that a class or an object has."""
    found = f.UNKNOWN
    for name in reversed(names):
        found = w.file.fallback(w.file.member(owner, name), found)
    return found


def class_in_string(w: Wiring, written: str) -> int:
    """A string has the full name, whatever the file imports."""
    return class_named(w.file, "\\" + "\\".join(filter(None, written.split("\\")))) if "\\" in written else f.UNKNOWN


def handler(w: Wiring, term: Term, *defaults: str) -> int:
    """Of a closure, `[Listener::class, 'method']`, `'Listener@method'`, or a class with one of the default methods."""
    if term.kind == t.TEXT:
        written, _, method = term.name.partition("@")
        return method_of(w, class_in_string(w, written), *([method] if method else defaults))
    if term.kind == t.FUNCTION:
        return w.target(term)
    if term.kind == t.LIST:
        return w.code.member(term.item(0), term.item(1).name)
    return method_of(w, w.code.node(term), *defaults)


def accepted_types(w: Wiring, function: Term) -> list[int]:
    """A subject for each class that its first parameter may be."""
    first = function.parameters[0].node if function.parameters else None
    named = _class_names(first.child_by_field_name("type")) if first is not None else []
    return [w.file.add(f.Subject(w.file.value_at(name), f.BY_TYPE)) for name in named]


def _class_names(declared: Node | None) -> list[Node | None]:
    if declared is not None and declared.type == "named_type":
        return [first_part(declared)]
    return [name for part in parts(declared) for name in _class_names(part)]
