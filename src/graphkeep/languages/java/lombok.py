"""The methods that Lombok writes. They are no symbols, but their types carry a chain of calls on."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.typed.declarations import Parameter, generated, own_type

READABLE = frozenset({"Getter", "Data", "Value"})
WRITABLE = frozenset({"Setter", "Data"})
BUILT = frozenset({"Builder", "SuperBuilder"})


def add_accessors(b: Builder, owner: Definition, field: Parameter, annotations: set[str]) -> None:
    """Called after the type's own methods, which Lombok leaves in place."""
    name = field.name[:1].upper() + field.name[1:]
    for prefix in ("get", "is") if annotations & READABLE else ():
        if prefix + name not in owner.members:
            generated(b, owner, prefix + name, [], field.type)
    if annotations & WRITABLE and "set" + name not in owner.members:
        generated(b, owner, "set" + name, [field], own_type(b, owner))


def add_builder(b: Builder, owner: Definition, annotations: set[str]) -> None:
    if annotations & BUILT and "builder" not in owner.members:
        builder = b.anonymous(SymbolKind.CLASS)
        instance = own_type(b, builder)
        generated(b, builder, "build", [], own_type(b, owner))
        generated(b, builder, f.ANY_MEMBER, [Parameter("", UNKNOWN, is_variadic=True)], instance)
        for name in ("builder", "toBuilder"):
            generated(b, owner, name, [], instance)
