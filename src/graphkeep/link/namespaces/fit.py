"""How well a value fits a type."""

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    PRIMITIVE,
    SEALED,
    UNDECLARED,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    External,
    Function,
    Instance,
    Special,
    TypeVar,
    Union,
    Value,
    inner_values,
    is_library_type,
    is_prelude,
    library_name,
    substitute,
)
from graphkeep.link.members import lineage, member
from graphkeep.link.namespaces.shapes import may_be_same_type, shape_of
from graphkeep.link.published import published

# A subtype scores just under SAME, the nearer the higher.
NO, MAYBE, CONVERTED, SAME = 0, 1, 50, 100


def fit(u: Unit, wanted: Value, given: Value) -> int:
    if isinstance(given, TypeVar):
        return SAME if isinstance(wanted, TypeVar) and wanted.name == given.name else fit(u, wanted, given.bound)
    if isinstance(given, Def) and given.kind in TYPE_KINDS:
        given = Instance(given)
    if isinstance(wanted, TypeVar):
        return min(fit(u, wanted.bound, given), SAME - 1)
    if isinstance(wanted, Special | Union) or isinstance(given, Special | Union | ClassValue):
        return MAYBE
    if isinstance(wanted, Instance) and wanted.definition.key.startswith(f.KEY_SEPARATOR):
        return MAYBE
    if library_name(wanted) in u.language.top_types:
        return SAME if library_name(given) in u.language.top_types else MAYBE
    if isinstance(given, Function | Def | Bound):
        return _fit_of_function(u, wanted, given)
    if isinstance(given, Instance):
        return _fit_of_instance(u, wanted, given)
    return _fit_of_external(u, wanted, given) if isinstance(given, External) else MAYBE


def fit_of_receiver(u: Unit, wanted: Value, given: Value) -> int:
    """A library's class that is named for its static members is no text, number or container."""
    is_class = isinstance(given, External) and given.within and given.name[:1].isupper()
    is_plain = isinstance(wanted, External) and wanted.name not in u.language.scalar_types
    return NO if is_class and not is_plain else fit(u, wanted, given)


def _fit_of_function(u: Unit, wanted: Value, given: Value) -> int:
    called = member(u, wanted, f.CALL) if isinstance(wanted, Instance) else wanted
    takes = shape.takes if called and (shape := shape_of(u, called)) else called
    if isinstance(takes, Function) and isinstance(given, Function):
        return CONVERTED if len(takes.parameters) == len(given.parameters) else MAYBE
    is_closed = isinstance(wanted, Instance) and called is None and wanted.definition.kind != SymbolKind.INTERFACE
    return NO if is_closed or library_name(wanted) in u.language.scalar_types else MAYBE


def _fit_of_instance(u: Unit, wanted: Value, given: Instance) -> int:
    ancestors = lineage(u, given.definition.key, given.definition.path)
    for steps, ancestor in enumerate(ancestors):
        if may_be_same_type(ancestor, wanted) and not isinstance(ancestor, Special):
            seen = inner_values(substitute(ancestor, given.substitution()))
            pairs = zip(inner_values(wanted), seen, strict=False)
            are_unrelated = any(fit(u, one, other) == NO and fit(u, other, one) == NO for one, other in pairs)
            return NO if are_unrelated else SAME - steps
    return MAYBE if UNKNOWN in ancestors or _may_have_unseen_base(u, wanted, given, ancestors) else NO


def _may_have_unseen_base(u: Unit, wanted: Value, given: Instance, ancestors: tuple[Value, ...]) -> bool:
    """Whether the wanted type may stand above a library's type that the given one extends, as every enum does."""
    is_described = isinstance(wanted, Instance) and all(isinstance(a, Instance) for a in ancestors)
    if is_described or not is_library_type(wanted):
        return False
    if given.definition.kind == SymbolKind.ENUM:
        return True
    extends_library = any(not isinstance(a, Instance) or is_prelude(a.definition.path) for a in ancestors)
    return extends_library and library_name(wanted) not in u.language.scalar_types


def _fit_of_external(u: Unit, wanted: Value, given: External) -> int:
    if isinstance(wanted, Instance):
        if given.name.startswith("."):
            # It stands for a member of whichever type is wanted.
            return MAYBE if isinstance(member(u, wanted, given.name[1:]), External | None) else CONVERTED
        if u.language.limits_visibility and _is_adopted(u, wanted, given):
            return CONVERTED
        if not is_prelude(wanted.definition.path):
            return NO if given.reach else MAYBE
    return _fit_by_name(u, wanted, given)


def _fit_by_name(u: Unit, wanted: Value, given: External) -> int:
    """Of two libraries' types, little more is known than which are numbers, text and the like."""
    scalars, wanted_name = u.language.scalar_types, library_name(wanted)
    if given.name and given.name == wanted_name:
        return SAME
    if given.name in scalars and wanted_name in scalars:
        return CONVERTED if scalars[given.name] == scalars[wanted_name] else NO
    if given.within:
        return MAYBE
    names_a_type = given.name not in ("", UNDECLARED) and "." not in given.name
    if wanted_name in scalars and names_a_type:
        return NO
    is_closed = given.name in scalars and not isinstance(wanted, External)
    return NO if is_closed and scalars[given.name] != "text" else MAYBE


def _is_adopted(u: Unit, wanted: Instance, given: External) -> bool:
    """Whether the project gives an interface of its own to a library's type."""
    if wanted.definition.kind != SymbolKind.INTERFACE:
        return False
    parts = published(u, f.PART + given.name).get("", ())
    ancestors = [ancestor for part, _ in parts for ancestor in lineage(u, part.key, part.path)]
    return any(isinstance(ancestor, Instance) and ancestor.definition == wanted.definition for ancestor in ancestors)


def common_type(u: Unit, values: list[Value]) -> Value:
    """The nearest type that all the values fit."""
    known = [value.bound if isinstance(value, TypeVar) else value for value in values if value is not NOTHING]
    first = known[0] if known else NOTHING
    if all(value == first for value in known):
        return first
    if isinstance(first, Instance) and all(isinstance(value, Instance | Def) for value in known):
        return _common_ancestor(u, first, known)
    return PRIMITIVE if all(isinstance(value, External) and value.reach == SEALED for value in known) else UNKNOWN


def _common_ancestor(u: Unit, first: Instance, values: list[Value]) -> Value:
    for above in lineage(u, first.definition.key, first.definition.path):
        ancestor = substitute(above, first.substitution())
        if isinstance(ancestor, Instance) and all(fit(u, ancestor, value) > MAYBE for value in values):
            return ancestor
    return UNKNOWN
