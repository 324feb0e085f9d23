"""The field that a label names, and the other definitions that a use of a member reaches."""

from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    PRIMITIVE,
    UNKNOWN,
    ClassValue,
    Def,
    Instance,
    SuperValue,
    TypeVar,
    Value,
    definition_of,
    definitions_in,
    options,
    union_of_found,
)
from graphkeep.link.members import inherited_member, lineage, member, own_member, value_of
from graphkeep.link.namespaces.overloads import needs_no_arguments

DATA_KINDS = frozenset({SymbolKind.FIELD, SymbolKind.PROPERTY})


def labelled(u: Unit, node: f.Label) -> Value:
    find = (_key, _argument, _typed_key)[node.role]
    return union_of_found([find(u, owner, node.name) for owner in options(value_of(u, node.owner))]) or UNKNOWN


def _key(u: Unit, owner: Value, name: str) -> Value | None:
    if type(owner) not in (Instance, TypeVar):
        return None
    found = member(u, owner, name)
    # A member of an interface that holds a function is a method.
    is_declared = any(d.kind in DATA_KINDS or d.kind == SymbolKind.METHOD for d in definitions_in(found))
    return found if is_declared and _is_named(found, name) else None


def _is_named(found: Value | None, name: str) -> bool:
    return any(f.qualified_name(definition.key).endswith("." + name) for definition in definitions_in(found))


def _argument(u: Unit, callee: Value, name: str) -> Value | None:
    """A constructor that is generated, a library's, or takes any keyword, is taken to set the field."""
    if not (type(callee) in (ClassValue, SuperValue) or (type(callee) is Def and callee.kind in CLASS_KINDS)):
        return None
    for constructor in definitions_in(member(u, callee, f.CONSTRUCT)):
        if name in u.ask(constructor.path, _parameter_names, constructor.key):
            # The parameter is what is meant, so this is known to be no field.
            return PRIMITIVE
    found = member(u, callee.receiver if type(callee) is SuperValue else callee, name)
    return found if any(definition.kind in DATA_KINDS for definition in definitions_in(found)) else None


@Question
def _parameter_names(u: Unit, key: str) -> tuple[str, ...]:
    definition = u.facts.definitions.get(key)
    return definition.labels if definition else ()


def _typed_key(u: Unit, owner: Value, name: str) -> Value | None:
    is_keyed = type(owner) in (Instance, TypeVar) and member(u, owner, f.KEYED) == PRIMITIVE
    return _key(u, owner, name) if is_keyed else None


def runs_when_named(u: Unit, named: Value) -> bool:
    """Whether it is called where a method is read as a field is. Only overloads tell how many arguments they need."""
    if u.language.has_overloads:
        return needs_no_arguments(u, named)
    return (definition := definition_of(named)) is not None and definition.kind in CALLABLE_KINDS


def accessors(u: Unit, target: Def, *, writes: bool) -> list[Def]:
    """The function that runs when a property is used, where it has a name of its own."""
    return definitions_in(u.ask(target.path, own_member, target.key, f.SETTER if writes else f.GETTER))


def is_in_literal(u: Unit, node: f.AnyNode) -> bool:
    """Whether it is a member that a literal has, whose value alone is unknown."""
    if type(node) is not f.Member or type(owner := value_of(u, node.owner)) is not Instance:
        return False
    above = [a.definition for a in lineage(u, owner.definition.key, owner.definition.path) if type(a) is Instance]
    literals = [definition for definition in above if definition.kind == SymbolKind.OBJECT]
    return any(u.ask(literal.path, own_member, literal.key, node.name) is not None for literal in literals)


def fields_behind_literal(u: Unit, node: f.Member) -> list[Def]:
    """A variable that is declared with a type holds its literal, whose keys stand for that type's fields."""
    owner = value_of(u, node.owner)
    if type(owner) is not Instance or owner.definition.kind != SymbolKind.OBJECT:
        return []
    found = u.ask(owner.definition.path, inherited_member, owner.definition.key, node.name)
    return [definition for definition in definitions_in(found) if definition.kind == SymbolKind.FIELD]
