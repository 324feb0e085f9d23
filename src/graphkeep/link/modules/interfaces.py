"""Which interfaces a type satisfies without saying so, in a language whose types are structural."""

from collections.abc import Iterator
from itertools import product

from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.calls import signatures
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit, files_of
from graphkeep.link.engine.values import (
    Def,
    External,
    Function,
    Instance,
    Relation,
    Tuple,
    Value,
    definitions_in,
    has_type_variable,
)
from graphkeep.link.members import all_method_names, as_def, lineage, member


def satisfied_interfaces(u: Unit, concrete: Def) -> Iterator[Relation]:
    offered = all_method_names(u, concrete)
    if not offered:
        return
    for first in ["", *offered]:
        for interface in u.ask(GROUP_MARK + f.interface_group(first), _interfaces):
            required = all_method_names(u, interface)
            if required and set(required) <= set(offered) and _may_implement(u, concrete, interface, required):
                yield from _implementation(u, concrete, interface, required)


@Question
def _interfaces(group: Unit) -> list[Def]:
    return [
        as_def(unit, definition)
        for unit in files_of(group)
        for definition in unit.facts.definitions.values()
        if definition.kind == SymbolKind.INTERFACE
        and GROUP_MARK + f.interface_group(min(definition.members, default="")) == group.path
    ]


def _may_implement(u: Unit, concrete: Def, interface: Def, required: list[str]) -> bool:
    """Only a type of its own package can implement an interface that has a private method."""
    if not _has_library_methods(u, concrete, interface):
        return False
    is_public = all(name[:1].isupper() for name in required)
    return is_public or interface.path.rpartition("/")[0] == concrete.path.rpartition("/")[0]


def _implementation(u: Unit, concrete: Def, interface: Def, required: list[str]) -> Iterator[Relation]:
    """Nothing, unless every method has the signature that the interface wants."""
    pairs = [(member(u, Instance(concrete), name), member(u, Instance(interface), name)) for name in required]
    if not all(_fits(u, given, wanted) for given, wanted in pairs):
        return
    yield EdgeKind.IMPLEMENTS, concrete, interface, Confidence.INFERRED
    for given, wanted in pairs:
        for method, declared in product(definitions_in(given), definitions_in(wanted)):
            if method != declared:
                yield EdgeKind.OVERRIDES, method, declared, Confidence.INFERRED


def unknown_bases(u: Unit, definition: Def) -> list[str]:
    """The types of libraries that a type embeds, and whose methods nothing lists."""
    embedded = [base.name for base in lineage(u, definition.key, definition.path) if isinstance(base, External)]
    return [name for name in embedded if "." in name and name not in u.language.library_interfaces]


def _has_library_methods(u: Unit, concrete: Def, interface: Def) -> bool:
    """Whether a type has what the interface asks for by embedding a library's."""
    if not set(unknown_bases(u, interface)) <= set(unknown_bases(u, concrete)):
        return False
    embedded = [base for base in lineage(u, interface.key, interface.path) if isinstance(base, External)]
    names = sorted(name for base in embedded for name in u.language.library_interfaces.get(base.name, ()))
    offered = [member(u, Instance(concrete), name) for name in names]
    return all(found and all(d.kind != SymbolKind.FIELD for d in definitions_in(found)) for found in offered)


def _fits(u: Unit, given: Value | None, wanted: Value | None) -> bool:
    def shapes(value: Value | None) -> list[Function]:
        return [signature for definition in definitions_in(value) for signature in signatures(u, definition)]

    return any(_same_shape(one, other) for one in shapes(given) for other in shapes(wanted))


def _same_shape(one: Function, other: Function) -> bool:
    if len(one.parameters) != len(other.parameters) or one.variadic != other.variadic:
        return False
    pairs = zip((*one.parameters, one.returns), (*other.parameters, other.returns), strict=True)
    return all(_same_type(a, b) for a, b in pairs)


def _same_type(one: Value, other: Value) -> bool:
    if type(one) is External and type(other) is External:
        return one.name == other.name
    if type(one) is Tuple and type(other) is Tuple and len(one.items) == len(other.items):
        return all(map(_same_type, one.items, other.items))
    return one == other or has_type_variable(one) or has_type_variable(other)
