"""Which of several functions of one name a call means."""

from typing import NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.members import followed_value, lineage, member
from graphkeep.link.namespaces.labels import positions, without_marks
from graphkeep.link.namespaces.published import closeness, published
from graphkeep.link.namespaces.visibility import includes_file
from graphkeep.link.questions import Question
from graphkeep.link.units import Unit
from graphkeep.link.values import (
    NOTHING,
    PRIMITIVE,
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
    Special,
    TypeVar,
    Union,
    Value,
    inner_values,
    is_prelude,
    options,
    substitute,
    trimmed,
    union,
)

# How well an argument fits a parameter. A subtype scores between the last two, the nearer the higher.
NO, MAYBE, SAME = 0, 1, 100
BOUND_KINDS = frozenset({SymbolKind.METHOD, SymbolKind.PROPERTY, SymbolKind.GETTER})
# Before a name, it asks for inner types alone, so that a field which is named after its type is not evaluated.
TYPE_MARK = "\t"


class Shape(NamedTuple):
    """What a function takes. Its result is left out, since inferring that may need this very choice."""

    takes: Function
    optional: int
    receiver: Value  # the type that an extension is for, else NOTHING
    is_private: bool
    labels: tuple[str, ...]
    selector: tuple[str, ...] | None
    overrides_by_name: bool = False


@Question
def _shape(u: Unit, key: str) -> Shape | None:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return None
    signature = u.facts.nodes[definition.signatures[0]] if definition.signatures else None
    takes = Function((), NOTHING)
    if isinstance(signature, f.Signature):
        parameters = tuple([trimmed(followed_value(u, node), 1) for node in signature.parameters])
        takes = Function(parameters, NOTHING, signature.variadic)
    receiver = followed_value(u, definition.extends)
    return Shape(
        takes,
        definition.optional,
        receiver,
        definition.is_private,
        definition.labels,
        definition.selector,
        overrides_by_name=u.language.overrides_by_name,
    )


def definition_of(candidate: Value) -> Def | None:
    found = candidate.definition if type(candidate) is Bound else candidate
    return found if type(found) is Def else None


def shape_of(u: Unit, candidate: Value) -> Shape | None:
    definition = definition_of(candidate)
    shape: Shape | None = u.ask(definition.path, _shape, definition.key) if definition else None
    if shape is None or type(candidate) is not Bound:
        return shape
    takes = substitute(shape.takes, dict(candidate.substitution))
    return shape._replace(takes=takes) if isinstance(takes, Function) else shape


@Question
def _declared(u: Unit, key: str, name: str) -> tuple[Value, ...]:
    """Every member of a name that a type declares itself."""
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
    return tuple([UNKNOWN if value is NOTHING else _received(u, owner, value) for value in found])


def _received(u: Unit, owner: Definition, value: Value) -> Value:
    if type(value) is not Def or value.kind not in BOUND_KINDS or value.path != u.path:
        return value
    if u.facts.definitions[value.key].is_static:
        return value
    variables = tuple([TypeVar(name, UNKNOWN) for name in owner.type_parameters])
    instance = Instance(Def(u.path, owner.key, owner.kind, owner.type_parameters), variables)
    given = [(variable.name, variable) for variable in variables if variable.name not in value.parameters]
    return Bound(value, (*given, (SELF, TypeVar(SELF, instance))))


def declared_in(u: Unit, ancestor: Instance, name: str) -> list[Value]:
    found: tuple[Value, ...] = u.ask(ancestor.definition.path, _declared, ancestor.definition.key, name)
    if not found or not ancestor.definition.parameters:
        return list(found)
    given = ancestor.substitution()
    return [substitute(value, given) for value in found]


def labelled_parameter(u: Unit, function: Value, label: str) -> Value:
    called = member(u, function, f.CONSTRUCT) if isinstance(function, Def) and function.kind in TYPE_KINDS else function
    shapes = [shape for option in options(called or UNKNOWN) if (shape := shape_of(u, option))]
    return next((s.takes.parameter(s.labels.index(label)) or UNKNOWN for s in shapes if label in s.labels), UNKNOWN)


def common_type(u: Unit, values: list[Value]) -> Value:
    known = [value.bound if isinstance(value, TypeVar) else value for value in values if value is not NOTHING]
    first = known[0] if known else NOTHING
    if all(value == first for value in known):
        return first
    if not isinstance(first, Instance) or not all(isinstance(value, Instance | Def) for value in known):
        return PRIMITIVE if all(isinstance(v, External) and v.reach == SEALED for v in known) else UNKNOWN
    ancestors = [substitute(a, first.substitution()) for a in lineage(u, first.definition.key, first.definition.path)]
    shared = (a for a in ancestors if isinstance(a, Instance) and all(fit(u, a, value) > MAYBE for value in known))
    return next(shared, UNKNOWN)


def choose(
    u: Unit, candidates: list[Value], arguments: list[Value], labels: tuple[str, ...] | None = None
) -> Value | None:
    """None if nothing fits, and UNKNOWN if the choice rests on types that are not known. Nearer ones come first."""
    scored: list[tuple[float, Value, Shape | None]] = []
    for candidate in candidates:
        definition = definition_of(candidate)
        shape = shape_of(u, candidate) if definition and definition.kind in CALLABLE_KINDS else None
        points = score(u, shape, arguments, labels) if shape else MAYBE
        if points and not (shape and any(_hides(u, nearer, known, candidate, shape) for _, nearer, known in scored)):
            scored.append((points, candidate, shape))
    if len(scored) < 2:
        return scored[0][1] if scored else None
    best = max(points for points, _, _ in scored)
    tied = [candidate for points, candidate, _ in scored if points == best]
    names = {(d.path, f.qualified_name(d.key)) if (d := definition_of(candidate)) else None for candidate in tied}
    if len(names) > 1 and None not in names:
        return union(tied) if u.language.limits_visibility and _are_builds_of_one(u, tied) else UNKNOWN
    return tied[0] if None in names else union(tied[:4])


def _are_builds_of_one(u: Unit, functions: list[Value]) -> bool:
    """Whether they define one prototype that the caller sees, as the files for several systems do."""
    definitions = [found for found in map(definition_of, functions) if found and found.kind != SymbolKind.VARIABLE]
    shapes = [shape for function in functions if (shape := shape_of(u, function))]
    names = {f.qualified_name(definition.key) for definition in definitions}
    if len(names) > 1 or not all(takes_the_same(shapes[0], shape) for shape in shapes):
        return False
    headers = [d.path for d, _ in published(u, names.pop().rpartition(".")[2]).get(f.PROTOTYPES, ())]
    paths = [u.path, *[definition.path for definition in definitions]]
    return any(all(u.ask(path, includes_file, header) for path in paths) for header in headers)


def _hides(u: Unit, nearer: Value, known: Shape | None, candidate: Value, shape: Shape) -> bool:
    one, other = definition_of(nearer), definition_of(candidate)
    if known is None or one is None or other is None or not takes_the_same(known, shape):
        return False
    is_copy = one.kind == SymbolKind.FUNCTION and one.path != other.path
    return _same_type(known.receiver, shape.receiver) and not (is_copy and closeness(u, one) == closeness(u, other))


def needs_no_arguments(u: Unit, value: Value) -> bool:
    definition = definition_of(value)
    shape = shape_of(u, value) if definition and definition.kind in CALLABLE_KINDS else None
    return shape is not None and takes_count(shape, 0)


def takes_count(shape: Shape, count: int) -> bool:
    most = len(shape.takes.parameters)
    return most - shape.optional - shape.takes.variadic <= count and (count <= most or shape.takes.variadic)


def takes_labels(u: Unit, candidate: Value, labels: tuple[str, ...]) -> bool:
    shape = shape_of(u, candidate)
    return shape is None or shape.selector is None or positions(shape.selector, labels) is not None


def position_of(u: Unit, function: Value, labels: tuple[str, ...], index: int) -> int:
    """The parameter that takes one of a call's labelled arguments."""
    shape = shape_of(u, options(function)[0])
    found = positions(shape.selector, labels) if shape and shape.selector else None
    return found[index] if found else index


def score(u: Unit, shape: Shape, arguments: list[Value], labels: tuple[str, ...] | None = None) -> float:
    takes = shape.takes
    by_label = positions(shape.selector, labels) if shape.selector and labels else None
    if not by_label and not takes_count(shape, len(arguments)):
        return NO
    total: float = MAYBE
    for index, given in enumerate(arguments):
        position = len(takes.parameters) - 1 if _is_trailing_block(shape, arguments, index) else index
        points = fit(u, takes.parameter(by_label[index] if by_label else position) or UNKNOWN, given)
        may_be_spread = takes.variadic and index == len(arguments) - 1 == len(takes.parameters) - 1
        if not points and not may_be_spread and not u.language.converts_implicitly:
            return NO
        total += points or MAYBE
    return total - (0.5 if takes.variadic else 0.25 if len(takes.parameters) > len(arguments) else 0)


def _is_trailing_block(shape: Shape, arguments: list[Value], index: int) -> bool:
    """A function given last may pass over the optional parameters before it."""
    return bool(shape.optional) and index == len(arguments) - 1 and type(arguments[index]) is Function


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
    is_foreign = isinstance(given, External) and not given.name.startswith(".")
    if is_foreign and u.language.limits_visibility and isinstance(wanted, Instance) and _is_adopted(u, wanted, given):
        return SAME // 2
    if isinstance(given, Function | Def | Bound):
        return _fit_of_function(u, wanted, given)
    if isinstance(given, Instance):
        return _fit_of_instance(u, wanted, given)
    if not isinstance(given, External):
        return MAYBE
    if given.name.startswith(".") and isinstance(wanted, Instance):
        # It stands for a member of whichever type is wanted.
        return MAYBE if isinstance(member(u, wanted, given.name[1:]), External | None) else SAME // 2
    scalars = u.language.scalar_types
    if isinstance(wanted, Instance) and not is_prelude(wanted.definition.path):
        return NO if given.reach else MAYBE
    if given.name and library_name(wanted) == given.name:
        return SAME
    if given.name in scalars and library_name(wanted) in scalars:
        return SAME // 2 if scalars[given.name] == scalars[library_name(wanted)] else NO
    if given.within:
        return MAYBE
    if library_name(wanted) in scalars and given.name and "." not in given.name and given.name != UNDECLARED:
        return NO
    is_closed = given.name in scalars and not isinstance(wanted, External)
    return NO if is_closed and scalars[given.name] != "text" else MAYBE


def _is_adopted(u: Unit, wanted: Instance, given: Value) -> bool:
    """Whether the project gives an interface of its own to a library's type."""
    parts = (
        published(u, f.PART + library_name(given)).get("", ()) if wanted.definition.kind == SymbolKind.INTERFACE else ()
    )
    ancestors = [ancestor for part, _ in parts for ancestor in lineage(u, part.key, part.path)]
    return any(isinstance(ancestor, Instance) and ancestor.definition == wanted.definition for ancestor in ancestors)


def _fit_of_function(u: Unit, wanted: Value, given: Value) -> int:
    called = member(u, wanted, f.CALL) if isinstance(wanted, Instance) else wanted
    takes = shape.takes if called and (shape := shape_of(u, called)) else called
    if isinstance(takes, Function) and isinstance(given, Function):
        return SAME // 2 if len(takes.parameters) == len(given.parameters) else MAYBE
    is_closed = isinstance(wanted, Instance) and called is None and wanted.definition.kind != SymbolKind.INTERFACE
    return NO if is_closed or library_name(wanted) in u.language.scalar_types else MAYBE


def _fit_of_instance(u: Unit, wanted: Value, given: Instance) -> int:
    ancestors = lineage(u, given.definition.key, given.definition.path)
    for steps, ancestor in enumerate(ancestors):
        if _same_type(ancestor, wanted) and not isinstance(ancestor, Special):
            seen = inner_values(substitute(ancestor, given.substitution()))
            is_other = any(
                fit(u, *pair) == NO == fit(u, *pair[::-1]) for pair in zip(inner_values(wanted), seen, strict=False)
            )
            return NO if is_other else SAME - steps
    if UNKNOWN in ancestors:
        return MAYBE
    is_foreign = any(not isinstance(a, Instance) or is_prelude(a.definition.path) for a in ancestors)
    wants_foreign = isinstance(wanted, External) or (
        isinstance(wanted, Instance) and is_prelude(wanted.definition.path)
    )
    is_described = isinstance(wanted, Instance) and all(isinstance(a, Instance) for a in ancestors)
    is_open = is_foreign and wants_foreign and not is_described and library_name(wanted) not in u.language.scalar_types
    return MAYBE if is_open or (given.definition.kind == SymbolKind.ENUM and wants_foreign and not is_described) else NO


def library_name(value: Value) -> str:
    """Of a library's type. The languages of one platform each describe it in their own prelude."""
    if isinstance(value, Instance) and is_prelude(value.definition.path):
        return value.definition.key
    return value.name if isinstance(value, External) else ""


def _same_type(one: Value, other: Value) -> bool:
    if UNKNOWN in (one, other) or (isinstance(one, TypeVar) and isinstance(other, TypeVar)):
        return True
    if isinstance(one, Function) and isinstance(other, Function):
        return len(one.parameters) == len(other.parameters)
    if isinstance(one, Instance) and isinstance(other, Instance) and one.definition == other.definition:
        return True
    return library_name(one) == library_name(other) if library_name(one) else type(one) is type(other) is not Instance


def takes_the_same(one: Shape, other: Shape) -> bool:
    if one.overrides_by_name:
        return True
    ours, theirs = one.takes.parameters, other.takes.parameters
    if without_marks(one.selector) != without_marks(other.selector):
        return False
    return len(ours) == len(theirs) and all(map(_same_type, ours, theirs))
