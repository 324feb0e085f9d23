"""Which of several functions of one name a call means."""

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import UNKNOWN, Function, Value, definition_of, union
from graphkeep.link.namespaces.fit import MAYBE, NO, fit
from graphkeep.link.namespaces.labels import positions
from graphkeep.link.namespaces.shapes import Shape, may_be_same_type, shape_of, takes_count, takes_the_same
from graphkeep.link.namespaces.visibility import includes_file
from graphkeep.link.published import closeness, published

# These only break ties, in favour of the function that takes just the arguments that are given.
VARIADIC_PENALTY, DEFAULTS_PENALTY = 0.5, 0.25
MAX_TIED = 4


def choose(
    u: Unit, candidates: list[Value], arguments: list[Value], labels: tuple[str, ...] | None = None
) -> Value | None:
    """None if nothing fits, and UNKNOWN if the choice rests on types that are not known. Nearer ones come first."""
    scored: list[tuple[float, Value, Shape | None]] = []
    for candidate in candidates:
        definition = definition_of(candidate)
        shape = shape_of(u, candidate) if definition and definition.kind in CALLABLE_KINDS else None
        points = _score(u, shape, arguments, labels) if shape else MAYBE
        if points and not (shape and any(_hides(u, nearer, known, candidate, shape) for _, nearer, known in scored)):
            scored.append((points, candidate, shape))
    if len(scored) < 2:
        return scored[0][1] if scored else None
    best = max(points for points, _, _ in scored)
    return _one_of_tied(u, [candidate for points, candidate, _ in scored if points == best])


def _one_of_tied(u: Unit, tied: list[Value]) -> Value:
    """A tie does no harm between overloads that share an id."""
    definitions = [found for found in map(definition_of, tied) if found]
    if len(definitions) < len(tied):
        return tied[0]
    if len({(definition.path, f.qualified_name(definition.key)) for definition in definitions}) == 1:
        return union(tied[:MAX_TIED])
    return union(tied) if u.language.limits_visibility and _are_builds_of_one(u, tied) else UNKNOWN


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
    if not may_be_same_type(known.receiver, shape.receiver):
        return False
    is_copy = one.kind == SymbolKind.FUNCTION and one.path != other.path
    return not (is_copy and closeness(u, one) == closeness(u, other))


def needs_no_arguments(u: Unit, value: Value) -> bool:
    definition = definition_of(value)
    shape = shape_of(u, value) if definition and definition.kind in CALLABLE_KINDS else None
    return shape is not None and takes_count(shape, 0)


def _score(u: Unit, shape: Shape, arguments: list[Value], labels: tuple[str, ...] | None) -> float:
    takes = shape.takes
    by_label = positions(shape.selector, labels) if shape.selector and labels else None
    if not by_label and not takes_count(shape, len(arguments)):
        return NO
    total: float = MAYBE
    for index, given in enumerate(arguments):
        position = by_label[index] if by_label else _position(shape, arguments, index)
        points = fit(u, takes.parameter(position) or UNKNOWN, given)
        if not points and not _may_be_spread(takes, arguments, index) and not u.language.converts_implicitly:
            return NO
        total += points or MAYBE
    if takes.variadic:
        return total - VARIADIC_PENALTY
    return total - DEFAULTS_PENALTY if len(takes.parameters) > len(arguments) else total


def _position(shape: Shape, arguments: list[Value], index: int) -> int:
    """A function given last may pass over the optional parameters before it."""
    is_trailing = shape.optional and index == len(arguments) - 1 and type(arguments[index]) is Function
    return len(shape.takes.parameters) - 1 if is_trailing else index


def _may_be_spread(takes: Function, arguments: list[Value], index: int) -> bool:
    """A lone argument for a variadic parameter may be an array of them."""
    return takes.variadic and index == len(arguments) - 1 == len(takes.parameters) - 1
