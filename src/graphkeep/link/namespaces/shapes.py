"""What a function takes: how many arguments, with which labels, and whether another takes the same."""

from typing import NamedTuple

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    UNKNOWN,
    Bound,
    Def,
    Function,
    Instance,
    TypeVar,
    Value,
    definition_of,
    library_name,
    options,
    substitute,
    trimmed,
)
from graphkeep.link.members import followed_value, member
from graphkeep.link.namespaces.labels import positions, without_marks


class Shape(NamedTuple):
    """What a function takes. Its result is left out, since inferring that may need the choice among overloads."""

    takes: Function
    optional: int
    receiver: Value  # the type that an extension is for, else NOTHING
    is_private: bool
    labels: tuple[str, ...]
    selector: tuple[str, ...] | None
    overrides_by_name: bool = False
    may_override: bool = True  # or be overridden, as most fields may not


def shape_of(u: Unit, candidate: Value) -> Shape | None:
    definition = definition_of(candidate)
    shape = u.ask(definition.path, _shape, definition.key) if definition else None
    if shape is None or type(candidate) is not Bound:
        return shape
    takes = substitute(shape.takes, dict(candidate.substitution))
    return shape._replace(takes=takes) if isinstance(takes, Function) else shape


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
        may_override=not (definition.kind == SymbolKind.FIELD and definition.hides),
    )


def takes_count(shape: Shape, count: int) -> bool:
    required = len(shape.takes.parameters) - shape.optional
    if shape.takes.variadic:
        return count >= required - 1
    return required <= count <= len(shape.takes.parameters)


def takes_labels(u: Unit, candidate: Value, labels: tuple[str, ...]) -> bool:
    shape = shape_of(u, candidate)
    return shape is None or shape.selector is None or positions(shape.selector, labels) is not None


def position_of(u: Unit, function: Value, labels: tuple[str, ...], index: int) -> int:
    """The parameter that takes one of a call's labelled arguments."""
    shape = shape_of(u, options(function)[0])
    found = positions(shape.selector, labels) if shape and shape.selector else None
    return found[index] if found else index


def labelled_parameter(u: Unit, function: Value, label: str) -> Value:
    called = member(u, function, f.CONSTRUCT) if isinstance(function, Def) and function.kind in TYPE_KINDS else function
    shapes = [shape for option in options(called or UNKNOWN) if (shape := shape_of(u, option))]
    return next((s.takes.parameter(s.labels.index(label)) or UNKNOWN for s in shapes if label in s.labels), UNKNOWN)


def takes_the_same(one: Shape, other: Shape) -> bool:
    if one.overrides_by_name:
        return True
    ours, theirs = one.takes.parameters, other.takes.parameters
    if without_marks(one.selector) != without_marks(other.selector):
        return False
    return len(ours) == len(theirs) and all(map(may_be_same_type, ours, theirs))


def may_be_same_type(one: Value, other: Value) -> bool:
    """Type arguments are not compared."""
    if UNKNOWN in (one, other) or (isinstance(one, TypeVar) and isinstance(other, TypeVar)):
        return True
    if isinstance(one, Function) and isinstance(other, Function):
        return len(one.parameters) == len(other.parameters)
    if isinstance(one, Instance) and isinstance(other, Instance) and one.definition == other.definition:
        return True
    if name := library_name(one):
        return name == library_name(other)
    return type(one) is type(other) and type(one) is not Instance
