"""Which method overrides which, where functions of one name differ by their parameters."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import PRIMITIVE, Bound, Def, Instance, Relation, definitions_in, is_prelude
from graphkeep.link.members import as_def, direct_bases, lineage, member, method_names, parts_of, whole_type
from graphkeep.link.namespaces.candidates import declared_in
from graphkeep.link.namespaces.labels import without_marks
from graphkeep.link.namespaces.shapes import Shape, shape_of, takes_the_same
from graphkeep.link.published import published


class _Method(NamedTuple):
    holder: Instance
    definition: Def
    shape: Shape


def overrides_by_parameters(u: Unit, definition: Definition) -> Iterator[Relation]:
    is_part = definition.extends != f.NOTHING
    may_inherit = definition.bases or is_part
    if (definition.members and (may_inherit or definition.open_as)) or len(definition.bases) > 1:
        for method, hidden in _overridden(u, definition):
            if not u.language.marks_virtual or _is_virtual(u, definition, method):
                yield EdgeKind.OVERRIDES, method, hidden, Confidence.EXACT
    if is_part and definition.key.startswith(f.KEY_SEPARATOR):
        yield from _added_from_outside(u, definition)
    if definition.members and may_inherit:
        yield from _overrides_across_languages(u, definition)


def _is_virtual(u: Unit, owner: Definition, method: Def) -> bool:
    mark = f.virtual_mark(f.plain_key(method.key))
    return member(u, Instance(as_def(u, owner)), mark) == PRIMITIVE


def _overridden(u: Unit, definition: Definition) -> Iterator[tuple[Def, Def]]:
    """Each method of a type, inherited or its own, with the nearest of each base that takes the same parameters."""
    parts = [part.definition for part in parts_of(u, definition.key)]
    ancestors = [a for a in lineage(u, definition.key) if isinstance(a, Instance) and not is_prelude(a.definition.path)]
    above = [ancestor for ancestor in ancestors if ancestor.definition not in parts]
    names = _names_to_compare(u, definition, above)
    own = next((a for a in ancestors if (a.definition.path, a.definition.key) == (u.path, definition.key)), None)
    if own is None:
        return
    for name in names:
        inherited = [method for ancestor in above for method in _methods_in(u, ancestor, name)]
        if name in definition.members:
            yield from _overridden_by_own(u, _methods_in(u, own, name), inherited)
        else:
            yield from _overridden_by_inherited(u, inherited)


def _names_to_compare(u: Unit, definition: Definition, above: list[Instance]) -> list[str]:
    names = set(definition.members) if above else set()
    # What a class inherits may implement an interface that only the subclass declares.
    if definition.kind != SymbolKind.INTERFACE and len(definition.bases) > 1 and any(map(_is_class, above)):
        interfaces = [ancestor.definition for ancestor in above if not _is_class(ancestor)]
        names.update(name for d in interfaces for name in u.ask(d.path, method_names, d.key))
    return sorted(names.difference(f.RESERVED_MEMBERS))


def _overridden_by_own(u: Unit, own: list[_Method], inherited: list[_Method]) -> Iterator[tuple[Def, Def]]:
    for method in own:
        key = method.definition.key
        reached = [other for other in inherited if not (_is_class(other.holder) and u.facts.definitions[key].hides)]
        yield from _nearest_alike(u, method, reached, [])


def _overridden_by_inherited(u: Unit, inherited: list[_Method]) -> Iterator[tuple[Def, Def]]:
    """The first method of each shape, if a class has it, implements those of the interfaces that the class lacks."""
    for index, method in enumerate(inherited):
        if _is_class(method.holder) and not any(takes_the_same(method.shape, m.shape) for m in inherited[:index]):
            yield from _nearest_alike(u, method, inherited, _definitions_above(u, method.holder))


def _nearest_alike(u: Unit, method: _Method, others: list[_Method], passed: list[Def]) -> Iterator[tuple[Def, Def]]:
    """`passed` has the types that are left out. Those above each method that is found are added to it."""
    for other in others:
        if other.holder.definition not in passed and takes_the_same(method.shape, other.shape):
            passed += _definitions_above(u, other.holder)
            yield method.definition, other.definition


def _added_from_outside(u: Unit, part: Definition) -> Iterator[Relation]:
    """The interfaces that a part with no symbol gives its type, and the defaults that it gives an interface."""
    for whole in definitions_in(u.ask(u.path, whole_type, part.key)):
        for base in direct_bases(u, part.key):
            interfaces = definitions_in(base.definition) if isinstance(base, Instance) else []
            yield from ((EdgeKind.IMPLEMENTS, whole, interface, Confidence.EXACT) for interface in interfaces)
        if whole.kind == SymbolKind.INTERFACE:
            yield from _defaults(u, part, whole)


def _defaults(u: Unit, part: Definition, interface: Def) -> Iterator[Relation]:
    for name in part.members:
        requirements = _methods_in(u, Instance(interface), name)
        for default in _methods_in(u, Instance(as_def(u, part)), name):
            for required in requirements:
                if takes_the_same(default.shape, required.shape):
                    yield EdgeKind.OVERRIDES, default.definition, required.definition, Confidence.EXACT


def _overrides_across_languages(u: Unit, definition: Definition) -> Iterator[Relation]:
    own = Instance(as_def(u, definition))
    for name in definition.members:
        for _, method, shape in _methods_in(u, own, name):
            if shape.selector and published(u, spelled := f.labelled_name(name, without_marks(shape.selector))):
                ancestors = [a for a in lineage(u, definition.key) if isinstance(a, Instance)]
                foreign = [a for a in ancestors if languages.family_of(a.definition.path) != u.family]
                if hidden := [found for ancestor in foreign for found in _methods_in(u, ancestor, spelled)]:
                    yield EdgeKind.OVERRIDES, method, hidden[0].definition, Confidence.INFERRED


def _is_class(ancestor: Instance) -> bool:
    return ancestor.definition.kind != SymbolKind.INTERFACE


def _definitions_above(u: Unit, holder: Instance) -> list[Def]:
    ancestors = lineage(u, holder.definition.key, holder.definition.path)
    return [ancestor.definition for ancestor in ancestors if isinstance(ancestor, Instance)]


def _methods_in(u: Unit, holder: Instance, name: str) -> list[_Method]:
    found = [(value.definition, shape_of(u, value)) for value in declared_in(u, holder, name) if type(value) is Bound]
    return [_Method(holder, d, s) for d, s in found if s and s.may_override and not s.is_private and _is_written(d)]


def _is_written(method: Def) -> bool:
    return not method.key.startswith(f.KEY_SEPARATOR)
