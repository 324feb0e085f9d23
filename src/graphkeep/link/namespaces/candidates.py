"""The members that a name may mean on a type, and what speaks for one of them."""

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.calls import learn
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    SEALED,
    SELF,
    UNDECLARED,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    External,
    Function,
    Instance,
    SuperValue,
    TypeVar,
    Value,
    definition_of,
    inner_values,
    is_library_type,
    is_prelude,
    prelude_path,
    substitute,
)
from graphkeep.link.members import lineage, member, own_instance, parts_of
from graphkeep.link.namespaces.shapes import shape_of
from graphkeep.link.published import published_here

BOUND_KINDS = frozenset({SymbolKind.METHOD, SymbolKind.PROPERTY, SymbolKind.FIELD, SymbolKind.GETTER})
# Before a name, it asks for inner types alone, so that a field which is named after its type is not evaluated.
TYPE_MARK = "\t"


def instance_behind(place: Value) -> Instance | None:
    while isinstance(place, TypeVar | SuperValue | ClassValue):
        match place:
            case TypeVar(bound=place) | SuperValue(receiver=place) | ClassValue(instance=place):
                pass
    if isinstance(place, Def) and place.kind in TYPE_KINDS | {SymbolKind.OBJECT}:
        return Instance(place)
    return place if isinstance(place, Instance) else None


def as_described_here(u: Unit, instance: Instance) -> list[Instance]:
    """A container that came from another language of the platform also has this language's members."""
    path, home = instance.definition.path, prelude_path(u.family)
    if path == home or not is_prelude(path):
        return [instance]
    return [
        *[Instance(d, instance.arguments) for d in u.ask(home, published_here, instance.definition.key)],
        instance,
    ]


def category(candidate: Value) -> int:
    definition = definition_of(candidate)
    if definition is None:
        return f.VALUES
    if definition.kind in CALLABLE_KINDS:
        return f.FUNCTIONS
    if definition.kind in TYPE_KINDS:
        return f.TYPES
    return f.GETTERS if definition.kind == SymbolKind.GETTER else f.VALUES


def with_type_parameters(candidates: list[Value], count: int) -> list[Value]:
    """`Result` and `Result<T>` may be two types."""
    fitting = [
        c for c in candidates if not isinstance(c, Def) or c.kind not in TYPE_KINDS or len(c.parameters) == count
    ]
    return fitting or [c for c in candidates if not (count and isinstance(c, Def) and not c.parameters)]


def first_of(candidates: list[Value]) -> Value:
    """Two modules may each declare a type of one name, with nothing to tell which is meant."""
    first, *rest = candidates
    if isinstance(first, Def) and first.kind in TYPE_KINDS and "." not in first.key:
        twins = [c for c in rest if isinstance(c, Def) and (c.key, c.parameters) == (first.key, first.parameters)]
        return UNKNOWN if any(twin.path != first.path for twin in twins) else first
    return first


def with_inferred_types(u: Unit, chosen: Value, arguments: list[Value]) -> Value:
    """What the other arguments say of a generic function's types, so that a lambda beside them is typed."""
    definition = definition_of(chosen)
    if not definition or not definition.parameters or not any(type(a) is Function for a in arguments):
        return chosen
    shape = shape_of(u, chosen)
    if shape is None:
        return chosen
    pairs = [(p, a) for p, a in zip(shape.takes.parameters, arguments, strict=False) if type(a) is not Function]
    learnt = {name: value for name, value in learn(u, pairs).items() if name in definition.parameters}
    known = chosen.substitution if isinstance(chosen, Bound) else ()
    return Bound(definition, tuple((learnt | dict(known)).items())) if learnt else chosen


def may_be_called(u: Unit, value: Value) -> bool | None:
    """None if that is not known."""
    if isinstance(value, Instance):
        return member(u, value, f.CALL) is not None
    if isinstance(value, External) and value.name in u.language.scalar_types:
        return False
    return True if isinstance(value, Function | Def | Bound) else None


def declared_in(u: Unit, ancestor: Instance, name: str) -> list[Value]:
    """Every member of a name that a type declares itself."""
    found = u.ask(ancestor.definition.path, _declared_members, ancestor.definition.key, name)
    if not found or not ancestor.definition.parameters:
        return list(found)
    given = ancestor.substitution()
    return [substitute(value, given) for value in found]


@Question
def _declared_members(u: Unit, key: str, name: str) -> tuple[Value, ...]:
    owner = u.facts.definitions.get(key)
    node = owner.members.get(name.removeprefix(TYPE_MARK)) if owner else None
    if owner is None or node is None:
        return ()
    nodes = u.alternatives(node)
    if name.startswith(TYPE_MARK):
        nodes = [
            option for option in nodes if not isinstance(u.facts.nodes[option], f.InstanceOf | f.Call | f.Signature)
        ]
    found = [u.guarded(option, u.denote, option) for option in nodes]
    return tuple([UNKNOWN if value is NOTHING else _bound_to(u, owner, value) for value in found])


def _bound_to(u: Unit, owner: Definition, value: Value) -> Value:
    if type(value) is not Def or value.kind not in BOUND_KINDS or value.path != u.path:
        return value
    if u.facts.definitions[value.key].is_static:
        return value
    instance = own_instance(u, owner)
    variables = zip(owner.type_parameters, instance.arguments, strict=True)
    given = [(name, variable) for name, variable in variables if name not in value.parameters]
    return Bound(value, (*given, (SELF, TypeVar(SELF, instance))))


@Question
def candidates_of(u: Unit, key: str, name: str) -> tuple[list[Value], Value | None]:
    inherited, fallback = u.ask(u.path, inherited_candidates, key, name)
    # What an interface requires comes before the defaults that others add to it.
    parts = sorted(parts_of(u, key), key=lambda part: part.definition.kind != SymbolKind.INTERFACE)
    return [*[found for part in parts for found in declared_in(u, part, name)], *inherited], fallback


@Question
def inherited_candidates(u: Unit, key: str, name: str) -> tuple[list[Value], Value | None]:
    """The members of a name, and what it is if none of them is meant."""
    everything = lineage(u, key)
    ancestors = [a for a in everything[len(parts_of(u, key)) :] if isinstance(a, Instance)]
    # A class's members come before those of interfaces, in whichever order they were named.
    if not u.language.interfaces_override:
        ancestors.sort(key=lambda ancestor: ancestor.definition.kind == SymbolKind.INTERFACE)
    found = [value for ancestor in ancestors for value in declared_in(u, ancestor, name)]
    found = [value for value in found if not ((shape := shape_of(u, value)) and shape.is_private)]
    return found, _undeclared_in(everything)


def _undeclared_in(ancestors: tuple[Value, ...]) -> Value | None:
    """What a member is that only an unknown base or a library's can have. None if there is no such base."""
    if UNKNOWN in ancestors:
        return UNKNOWN
    libraries = [ancestor for ancestor in ancestors if is_library_type(ancestor)]
    if not libraries:
        return None
    are_sealed = all(a.reach == SEALED if isinstance(a, External) else not inner_values(a) for a in libraries)
    return External(UNDECLARED, SEALED if are_sealed else 0)
