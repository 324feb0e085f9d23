"""Which member overrides which, and which types satisfy an interface without saying so."""

from collections.abc import Iterator

from graphkeep import languages
from graphkeep.core.kinds import TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.calls import signatures
from graphkeep.link.members import as_def, direct_bases, lineage, member, method_names, whole_type
from graphkeep.link.modules.imports import members_of
from graphkeep.link.namespaces.labels import without_marks
from graphkeep.link.namespaces.overloads import shape_of, takes_the_same
from graphkeep.link.namespaces.overriding import methods_in, overridden
from graphkeep.link.namespaces.published import published
from graphkeep.link.questions import Question
from graphkeep.link.traits.implementations import implemented
from graphkeep.link.units import GROUP_MARK, Unit
from graphkeep.link.values import (
    PRIMITIVE,
    Bound,
    Def,
    External,
    Function,
    Instance,
    Tuple,
    Union,
    Value,
    has_type_variable,
    is_prelude,
)

OVERRIDABLE = frozenset({"method", "property"})

Kinship = tuple[EdgeKind, Def, Def, Confidence]  # kind, source, target, confidence


def definitions_in(value: Value | None) -> list[Def]:
    """The project's own named definitions that a value may be."""
    if type(value) is Union:
        return [found for option in value.options for found in definitions_in(option)]
    value = value.definition if type(value) is Bound else value
    return (
        [value]
        if type(value) is Def and not value.key.startswith(f.KEY_SEPARATOR) and not is_prelude(value.path)
        else []
    )


def relations(u: Unit, definition: Definition) -> Iterator[Kinship]:
    if definition.kind == SymbolKind.IMPLEMENTATION:
        for kind, source, target in implemented(u, definition) if definition.bases else ():
            yield from ((kind, s, t, Confidence.EXACT) for s in definitions_in(source) for t in definitions_in(target))
    elif u.language.has_overloads:
        is_heir = definition.members and (definition.bases or definition.open_as or definition.extends != f.NOTHING)
        for method, hidden in overridden(u, definition) if is_heir or len(definition.bases) > 1 else ():
            if (
                not u.language.marks_virtual
                or member(u, Instance(as_def(u, definition)), _mark_of(method)) == PRIMITIVE
            ):
                yield EdgeKind.OVERRIDES, method, hidden, Confidence.EXACT
        if definition.extends != f.NOTHING and definition.key.startswith(f.KEY_SEPARATOR):
            yield from _added_from_outside(u, definition)
        if definition.members and (definition.bases or definition.extends != f.NOTHING):
            yield from _overrides_across_languages(u, definition)
    elif not u.language.structural:
        yield from _declared_overrides(u, definition)
    elif definition.kind in TYPE_KINDS and definition.kind != SymbolKind.INTERFACE and not definition.is_alias:
        yield from _satisfied_interfaces(u, as_def(u, definition))


def _mark_of(method: Def) -> str:
    return f.virtual_mark(f.qualified_name(method.key).rpartition(".")[2])


def _added_from_outside(u: Unit, part: Definition) -> Iterator[Kinship]:
    """The interfaces that a part with no symbol gives its type, and the defaults that it gives an interface."""
    for whole in definitions_in(u.ask(u.path, whole_type, part.key)):
        for base in direct_bases(u, part.key):
            interfaces = definitions_in(base.definition) if isinstance(base, Instance) else []
            yield from ((EdgeKind.IMPLEMENTS, whole, interface, Confidence.EXACT) for interface in interfaces)
        for name in part.members if whole.kind == SymbolKind.INTERFACE else ():
            required = methods_in(u, Instance(whole), name)
            for default, shape in methods_in(u, Instance(as_def(u, part)), name):
                yield from (
                    (EdgeKind.OVERRIDES, default, d, Confidence.EXACT)
                    for d, other in required
                    if takes_the_same(shape, other)
                )


def _overrides_across_languages(u: Unit, definition: Definition) -> Iterator[Kinship]:
    own = Instance(as_def(u, definition))
    for name in definition.members:
        for method, shape in methods_in(u, own, name):
            spelled = f.labelled_name(name, without_marks(shape.selector))
            if shape.selector and published(u, spelled):
                ancestors = [a for a in lineage(u, definition.key) if isinstance(a, Instance)]
                foreign = [a for a in ancestors if languages.family_of(a.definition.path) != u.family]
                hidden = [d for ancestor in foreign for d, _ in methods_in(u, ancestor, spelled)]
                yield from ((EdgeKind.OVERRIDES, method, d, Confidence.INFERRED) for d in hidden[:1])


def _declared_overrides(u: Unit, definition: Definition) -> Iterator[Kinship]:
    bases = [base for base in direct_bases(u, definition.key) if isinstance(base, Instance)] if definition.bases else []
    if not bases or definition.kind == SymbolKind.SCOPE:
        return
    own = Instance(as_def(u, definition))
    # With several bases, a member that comes from one also overrides its namesake in a later one.
    names = {*definition.members, *(name for base in bases[:-1] for name in _member_names(u, base.definition))}
    for name in sorted(name for name in names.difference(f.RESERVED_MEMBERS) if not u.language.is_own_to_class(name)):
        inherited = [d for base in bases for d in definitions_in(member(u, base, name)) if d.kind in OVERRIDABLE]
        if u.language.hides_private_methods:
            inherited = [d for d in inherited if (shape := shape_of(u, d)) and not shape.is_private]
        winners = [d for d in definitions_in(member(u, own, name)) if d.kind in OVERRIDABLE] if inherited else []
        for hidden in inherited:
            if hidden not in winners:
                yield from ((EdgeKind.OVERRIDES, winner, hidden, Confidence.EXACT) for winner in winners)


def _member_names(u: Unit, definition: Def) -> list[str]:
    """The methods of a type and of its ancestors."""
    ancestors = [a.definition for a in lineage(u, definition.key, definition.path) if isinstance(a, Instance)]
    if u.language.structural and definition.kind == SymbolKind.TYPE:
        # A type defined from another takes its fields, not its methods.
        ancestors = [a for a in ancestors if a == definition or a.kind == SymbolKind.INTERFACE]
    return sorted({name for a in ancestors for name in u.ask(a.path, method_names, a.key)})


@Question
def _interfaces(group: Unit) -> list[Def]:
    return [
        as_def(unit, definition)
        for unit in members_of(group)
        for definition in unit.facts.definitions.values()
        if definition.kind == SymbolKind.INTERFACE
        and GROUP_MARK + f.interface_group(min(definition.members, default="")) == group.path
    ]


def _satisfied_interfaces(u: Unit, concrete: Def) -> Iterator[Kinship]:
    offered = _member_names(u, concrete)
    for first in ["", *offered] if offered else ():
        for interface in u.ask(GROUP_MARK + f.interface_group(first), _interfaces):
            required = _member_names(u, interface)
            if not required or not set(required) <= set(offered) or not _has_library_methods(u, concrete, interface):
                continue
            is_private = any(not name[:1].isupper() for name in required)
            if is_private and interface.path.rpartition("/")[0] != concrete.path.rpartition("/")[0]:
                continue
            pairs = [(member(u, Instance(concrete), name), member(u, Instance(interface), name)) for name in required]
            if all(_fits(u, given, wanted) for given, wanted in pairs):
                yield EdgeKind.IMPLEMENTS, concrete, interface, Confidence.INFERRED
                for given, wanted in pairs:
                    methods, declared = definitions_in(given), definitions_in(wanted)
                    yield from (
                        (EdgeKind.OVERRIDES, m, d, Confidence.INFERRED) for m in methods for d in declared if m != d
                    )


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
    return all(member(u, Instance(concrete), name) is not None for name in names)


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
