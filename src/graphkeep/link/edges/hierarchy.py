"""Which member overrides which, and which type implements which, by the rules of the language's model of names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from graphkeep.core.kinds import TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import Def, Instance, Relation, definitions_in
from graphkeep.link.members import all_method_names, as_def, direct_bases, member, members_among
from graphkeep.link.modules.interfaces import satisfied_interfaces
from graphkeep.link.namespaces.overriding import overrides_by_parameters
from graphkeep.link.namespaces.shapes import shape_of
from graphkeep.link.traits.implementations import implemented

OVERRIDABLE = frozenset({SymbolKind.METHOD, SymbolKind.PROPERTY, SymbolKind.FIELD})


def related_definitions(u: Unit) -> Iterable[Definition]:
    """Those that may have relations. Where members are paired by name, only a type's own bases give any."""
    definitions = u.facts.definitions.values()
    if u.language.has_overloads or u.language.structural:
        return definitions
    return [definition for definition in definitions if definition.bases]


def relations(u: Unit, definition: Definition) -> Iterable[Relation]:
    if definition.kind == SymbolKind.IMPLEMENTATION:
        return implemented(u, definition) if definition.bases else ()
    if u.language.has_overloads:
        return overrides_by_parameters(u, definition)
    if not u.language.structural:
        return _overrides_by_name(u, definition)
    if definition.kind in TYPE_KINDS and definition.kind != SymbolKind.INTERFACE and not definition.is_alias:
        return satisfied_interfaces(u, as_def(u, definition))
    return ()


def _overrides_by_name(u: Unit, definition: Definition) -> Iterator[Relation]:
    bases = [base for base in direct_bases(u, definition.key) if isinstance(base, Instance)]
    if not bases or definition.kind == SymbolKind.SCOPE:
        return
    own = Instance(as_def(u, definition))
    for name, owners in _bases_by_name(u, bases, _overriding_names(u, definition, bases)).items():
        inherited = _overridable(u, owners, name)
        if u.language.hides_private_methods:
            inherited = [d for d in inherited if (shape := shape_of(u, d)) and not shape.is_private]
        winners = _overridable(u, [own], name) if inherited else []
        if definition.kind == SymbolKind.OBJECT:
            # A key that holds what another object's field holds does not make that field an override.
            winners = [winner for winner in winners if winner.kind != SymbolKind.FIELD]
        for hidden in inherited:
            if hidden not in winners:
                yield from ((EdgeKind.OVERRIDES, winner, hidden, Confidence.EXACT) for winner in winners)


def _overriding_names(u: Unit, definition: Definition, bases: list[Instance]) -> list[str]:
    """With several bases, a member that comes from one also overrides its namesake in a later one."""
    names = set(definition.members).union(*[all_method_names(u, base.definition) for base in bases[:-1]])
    return sorted(filterfalse(u.language.is_own_to_class, names.difference(f.RESERVED_MEMBERS)))


def _bases_by_name(u: Unit, bases: list[Instance], names: list[str]) -> dict[str, list[Instance]]:
    """For each of the names that any of them has, those that do."""
    found = defaultdict(list)
    for base in bases if names else ():
        for name in u.ask(base.definition.path, members_among, base.definition.key, *names):
            found[name].append(base)
    return dict(sorted(found.items()))


def _overridable(u: Unit, owners: list[Instance], name: str) -> list[Def]:
    return [d for owner in owners for d in definitions_in(member(u, owner, name)) if d.kind in OVERRIDABLE]
