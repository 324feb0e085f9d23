"""Which method overrides which, where functions of one name differ by their parameters."""

from collections.abc import Iterator

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.members import lineage, method_names, parts_of
from graphkeep.link.namespaces.overloads import Shape, declared_in, shape_of, takes_the_same
from graphkeep.link.units import Unit
from graphkeep.link.values import (
    Bound,
    Def,
    Instance,
    is_prelude,
)


def overridden(u: Unit, definition: Definition) -> Iterator[tuple[Def, Def]]:
    """Each method of a type, inherited or its own, with the nearest of each base that takes the same parameters."""
    parts = [part.definition for part in parts_of(u, definition.key)]
    ancestors = [a for a in lineage(u, definition.key) if isinstance(a, Instance) and not is_prelude(a.definition.path)]
    above = [ancestor for ancestor in ancestors if ancestor.definition not in parts]
    names = set(definition.members).difference(f.RESERVED_MEMBERS) if above else set()
    # What a class inherits may implement an interface that only the heir declares.
    if definition.kind != SymbolKind.INTERFACE and len(definition.bases) > 1 and any(_is_class(a) for a in above):
        interfaces = [ancestor.definition for ancestor in above if not _is_class(ancestor)]
        names.update(name for d in interfaces for name in u.ask(d.path, method_names, d.key))
    own = next((a for a in ancestors if (a.definition.path, a.definition.key) == (u.path, definition.key)), None)
    for name in sorted(names.difference(f.RESERVED_MEMBERS)) if own else ():
        inherited = [(a, method, shape) for a in above for method, shape in methods_in(u, a, name)]
        is_own = name in definition.members
        winners = [(own, *method) for method in methods_in(u, own, name)] if own and is_own else inherited
        for index, (holder, method, shape) in enumerate(winners):
            if not is_own and (not _is_class(holder) or any(takes_the_same(shape, s) for *_, s in winners[:index])):
                continue
            passed = [] if is_own else _definitions_above(u, holder)
            for ancestor, hidden, other in inherited:
                if is_own and _is_class(ancestor) and u.facts.definitions[method.key].hides:
                    continue
                if ancestor.definition not in passed and takes_the_same(shape, other):
                    passed += _definitions_above(u, ancestor)
                    yield method, hidden


def _is_class(ancestor: Instance) -> bool:
    return ancestor.definition.kind != SymbolKind.INTERFACE


def _definitions_above(u: Unit, holder: Instance) -> list[Def]:
    ancestors = lineage(u, holder.definition.key, holder.definition.path)
    return [ancestor.definition for ancestor in ancestors if isinstance(ancestor, Instance)]


def methods_in(u: Unit, holder: Instance, name: str) -> list[tuple[Def, Shape]]:
    found = [(value.definition, shape_of(u, value)) for value in declared_in(u, holder, name) if type(value) is Bound]
    return [(method, shape) for method, shape in found if shape and not shape.is_private and _is_written(method)]


def _is_written(method: Def) -> bool:
    return not method.key.startswith(f.KEY_SEPARATOR)
