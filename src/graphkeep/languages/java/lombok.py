"""The methods that Lombok writes. They are no symbols: a call of one is a use of its field, and has its type."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.typed.declarations import Parameter, generated, own_type
from graphkeep.languages.typed.fields import stands_for, use_through

READABLE = frozenset({"Getter", "Data", "Value"})
WRITABLE = frozenset({"Setter", "Data"})
BUILT = frozenset({"Builder", "SuperBuilder"})
ACCESSOR = re.compile(r"(get|is|set|with)([A-Z])(\w*)")
FLAG = re.compile(r"is[A-Z]")


def add_accessors(b: Builder, owner: Definition, field: Parameter, annotations: set[str]) -> None:
    """Called after the type's own methods, which Lombok leaves in place. The type of `field` is its node."""
    names = [field.name[:1].upper() + field.name[1:]]
    # A flag named `isOpen` has `isOpen()` and `setOpen()`.
    names += [field.name[2:]] if FLAG.match(field.name) else []
    readers = ("get", "is") if annotations & READABLE else ()
    writers = [prefix for prefix, asked in (("set", WRITABLE), ("with", {"With"})) if annotations & asked]
    for prefix in (*readers, *writers):
        for name in [prefix + name for name in names]:
            if name not in owner.members or name == field.name:
                taken, returns = ([], field.type) if prefix in readers else ([field], own_type(b, owner))
                stands_for(generated(b, owner, name, taken, returns), [(name, field.type)])


def add_builder(b: Builder, owner: Definition, annotations: set[str]) -> Definition | None:
    """Gives the method that stands for all of the builder's setters."""
    if not annotations & BUILT or "builder" in owner.members:
        return None
    builder = b.anonymous(SymbolKind.CLASS)
    instance = own_type(b, builder)
    generated(b, builder, "build", [], own_type(b, owner))
    for name in ("builder", "toBuilder"):
        generated(b, owner, name, [], instance)
    return generated(b, builder, f.ANY_MEMBER, [Parameter("", UNKNOWN, is_variadic=True)], instance)


def use_field(b: Builder, callee: int, at: Node, count: int) -> None:
    """For a call with `count` arguments, which may be of a generated accessor or of a builder's setter."""
    if count > 1:
        return
    spelled = ACCESSOR.fullmatch(b.text(at))
    if spelled and count == (spelled[1] in ("set", "with")):
        use_through(b, callee, at, f.WRITES if count else f.REFERENCES, spelled[2].lower() + spelled[3])
    elif count and b.mentions(b"uilder"):
        use_through(b, callee, at)


def use_field_by_reference(b: Builder, method: int, at: Node) -> None:
    """`Order::getTotal`."""
    if spelled := ACCESSOR.fullmatch(b.text(at)):
        use_field(b, method, at, int(spelled[1] in ("set", "with")))
