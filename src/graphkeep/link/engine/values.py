"""What a node can evaluate to. A value names code by path and key, never by line, so it survives edits nearby."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import repeat

from msgspec import Struct

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts
from graphkeep.languages.names import Family

SELF = facts.SELF

# Starts a path that no file can have.
PRELUDE_MARK = "\0"
MAX_OPTIONS = 8
MAX_TYPE_DEPTH = 4
MAX_STEPS = 6
REMEMBERED_IDS = 4096


class Value(Struct, frozen=True, gc=False, array_like=True, tag=True, cache_hash=True):
    """The tag keeps the digests of two kinds of value apart."""


class Special(Value, frozen=True):
    name: str


UNKNOWN = Special("unknown")
NOTHING = Special("nothing")

# The `reach` of a library's value that holds nothing of the project's, however deep its members are followed.
SEALED = 1000


class External(Value, frozen=True):
    """Something from outside the project."""

    name: str
    # How many members deep that stays certain: a library's object may hold one of the project's.
    reach: int
    within: tuple[str, ...] = ()  # the namespaces that it may be, since one is known only by what is published in it
    may_be_interface: bool = False
    description: str = ""  # for a module, the path of the prelude that describes some of its library


PRIMITIVE = External("", SEALED)
LIBRARY_OBJECT = External("", 1)
LIBRARY_MEMBER = External("", 0)
# Names a member that a type does not declare: its library base has it, or else a subclass does.
UNDECLARED = "<undeclared>"


class Module(Value, frozen=True):
    path: str  # a file, or the folder of a package
    namespace: str = ""


class Def(Value, frozen=True):
    """A definition itself: the function, the class, the variable."""

    path: str
    key: str
    kind: SymbolKind
    parameters: tuple[str, ...] = ()
    is_decorated: bool = False


class Given(Value, frozen=True):
    """The arguments that calls give for one parameter, or the values that are given to a field."""

    path: str
    key: str
    position: int
    keyword: str
    required: int = 0


class Heirs(Value, frozen=True):
    """An instance of any class that extends this one."""

    base: Def
    skips_base: bool = False  # its members are looked up in the classes that come after this one


class Table(Value, frozen=True):
    """Any item of a long literal."""

    path: str
    key: str


class NamePattern(Value, frozen=True):
    text: str


# A member's name, a position, a class that the value has failed a test for, a pattern of methods, or RESULT.
Step = str | int | Def | NamePattern
RESULT = "<result>"


class Deferred(Special, frozen=True):
    """An unknown value of which other code may tell more: what some steps lead to from an origin.

    Evaluation only adds steps, so it never waits on a function's callers. `link/deferred.py` takes them afterwards.
    """

    origin: Value
    steps: tuple[Step, ...] = ()
    is_mixed: bool = False  # it is read from one object, and the origin has the values of all objects of that class

    def then(self, step: Step) -> Value:
        if len(self.steps) == MAX_STEPS:
            return UNKNOWN
        return Deferred("", self.origin, (*self.steps, step), self.is_mixed)


def deferred(origin: Value, *steps: Step) -> Deferred:
    return Deferred("", origin, steps)


# An edge between two definitions that no site stands for: its kind, source, target and confidence.
Relation = tuple[EdgeKind, Def, Def, Confidence]

# A type variable that maps to None is replaced by its bound.
Substitution = Mapping[str, Value | None]


class Bound(Value, frozen=True):
    """A member, with what its type variables stand for on the receiver."""

    definition: Def
    substitution: tuple[tuple[str, Value | None], ...]


# In a member's substitution, says that a library's base class may hide it.
MAY_BE_HIDDEN = ("<may be hidden>", None)


class Instance(Value, frozen=True):
    definition: Def
    arguments: tuple[Value, ...] = ()

    def substitution(self) -> dict[str, Value | None]:
        given = self.arguments
        return {name: given[i] if i < len(given) else None for i, name in enumerate(self.definition.parameters)}


class ClassValue(Value, frozen=True):
    instance: Value


class SuperValue(Value, frozen=True):
    receiver: "TypeVar"


class TypeVar(Value, frozen=True):
    name: str
    bound: Value


class Function(Value, frozen=True):
    parameters: tuple[Value, ...]
    returns: Value
    variadic: bool = False
    receiver: Value = NOTHING
    actual: Deferred | None = None  # the functions that stand behind a parameter of this type

    def parameter(self, index: int) -> Value | None:
        if index < len(self.parameters):
            return self.parameters[index] if self.parameters else None
        return self.parameters[-1] if self.variadic else None


class Tuple(Value, frozen=True):
    items: tuple[Value, ...]


class Union(Value, frozen=True):
    options: tuple[Value, ...]


def is_prelude(path: str) -> bool:
    return path[:1] == PRELUDE_MARK


def prelude_path(family: Family, library: str = "") -> str:
    return f"{PRELUDE_MARK}{family}/{library}" if library else PRELUDE_MARK + family


def described_by(prelude: str) -> tuple[Family, str]:
    family, _, library = prelude.removeprefix(PRELUDE_MARK).partition("/")
    return Family(family), library


@lru_cache(maxsize=REMEMBERED_IDS)
def id_of(definition: Def) -> SymbolId:
    return symbol_id(definition.path, facts.qualified_name(definition.key))


def options(value: Value) -> tuple[Value, ...]:
    return value.options if type(value) is Union else (value,)


def may_be_unknown(value: Value) -> bool:
    if type(value) is Union:
        return any(map(may_be_unknown, value.options))
    return value is UNKNOWN or type(value) is Deferred


def definition_of(value: Value) -> Def | None:
    found = value.definition if type(value) is Bound else value
    return found if type(found) is Def else None


def definitions_in(value: Value | None) -> list[Def]:
    """The project's own named definitions that a value may be."""
    if type(value) is Union:
        return [found for option in value.options for found in definitions_in(option)]
    value = value.definition if type(value) is Bound else value
    if type(value) is Def and value.key[:1] != facts.KEY_SEPARATOR and value.path[:1] != PRELUDE_MARK:
        return [value]
    return []


def is_library_type(value: Value) -> bool:
    """Whether it is a library's, be it known by its name alone or described in a prelude."""
    return type(value) is External or (type(value) is Instance and is_prelude(value.definition.path))


def library_name(value: Value) -> str:
    """Of a library's type. The languages of one platform each describe it in their own prelude."""
    if isinstance(value, Instance) and is_prelude(value.definition.path):
        return value.definition.key
    return value.name if isinstance(value, External) else ""


def union(values: Iterable[Value | None]) -> Value:
    """None, a lookup that found nothing, adds nothing."""
    distinct: list[Value] = []
    for value in values:
        if type(value) is Union:
            distinct += [option for option in value.options if option not in distinct]
        elif value is not None and value is not NOTHING and value not in distinct:
            distinct.append(value)
    if len(distinct) > MAX_OPTIONS:
        # Overloads often differ in nothing but type arguments.
        distinct = list(dict.fromkeys(option for value in distinct for option in options(_erased(value))))
        if len(distinct) > MAX_OPTIONS:
            return UNKNOWN
    if len(distinct) > 1:
        return Union(tuple(distinct))
    return distinct[0] if distinct else NOTHING


def _erased(value: Value) -> Value:
    if type(value) is Deferred:
        return UNKNOWN
    if type(value) is Instance:
        return Instance(value.definition)
    if type(value) is Function:
        parameters = tuple([_erased(parameter) for parameter in value.parameters])
        return Function(parameters, UNKNOWN, value.variadic, _erased(value.receiver))
    if type(value) is Union:
        return union([_erased(option) for option in value.options])
    return _erased(value.bound) if type(value) is TypeVar and value.name != SELF else value


def union_of_found(values: list[Value | None]) -> Value | None:
    return union(values) if any(values) else None


def substitute(value: Value, given: Substitution, depth: int = 0) -> Value:
    """Fill in type variables. What lies too deep is dropped, so that no type grows without end."""
    if depth > MAX_TYPE_DEPTH:
        return UNKNOWN
    if type(value) is TypeVar:
        return _filled_in(value, given[value.name], depth) if value.name in given else value
    if type(value) is Instance:
        return Instance(value.definition, _each(value.arguments, given, depth)) if value.arguments else value
    if type(value) is Union:
        return union(map(substitute, value.options, repeat(given), repeat(depth)))
    if type(value) is Bound:
        pairs = []
        for name, known in value.substitution:
            pairs.append((name, known and substitute(known, given, depth + 1)))
        return Bound(value.definition, tuple(pairs))
    if type(value) is Function:
        returns = substitute(value.returns, given, depth + 1)
        receiver = NOTHING if value.receiver is NOTHING else substitute(value.receiver, given, depth + 1)
        return Function(
            _each(value.parameters, given, depth), returns, value.variadic, receiver, _mixed(value.actual, given)
        )
    if type(value) is Tuple:
        return Tuple(_each(value.items, given, depth))
    if type(value) is ClassValue:
        return ClassValue(substitute(value.instance, given, depth + 1))
    return (_mixed(value, given) or value) if type(value) is Deferred else value


def on_receiver(found: Value, owner: Instance, receiver: Value) -> Value:
    """A member as one receiver has it. Most are plain methods and fields, in which only `self` is open."""
    if type(found) is Bound and len(found.substitution) == 1:
        ((name, own),) = found.substitution
        is_plain = type(receiver) is TypeVar or (type(receiver) is Instance and not receiver.arguments)
        if is_plain and type(own) is TypeVar and own.name == SELF:
            return Bound(found.definition, ((name, _filled_in(own, receiver, 0)),))
    given = owner.substitution() if owner.definition.parameters else {}
    given[SELF] = receiver
    return substitute(found, given)


def _mixed(value: Deferred | None, given: Substitution) -> Deferred | None:
    """Only the methods of a class see the values of all its objects."""
    if value is None or type(given.get(SELF)) is not Instance:
        return value
    return Deferred("", value.origin, value.steps, is_mixed=True)


def _filled_in(variable: TypeVar, given: Value | None, depth: int) -> Value:
    if given is None or given is UNKNOWN or (type(given) is Deferred and variable.bound is not UNKNOWN):
        return variable.bound
    if type(given) is TypeVar:
        return variable if given.name == variable.name and given.bound is UNKNOWN else given
    return substitute(given, {}, depth) if depth else given


def trimmed(value: Value, depth: int = 0) -> Value:
    return substitute(value, {}, depth)


def _each(values: tuple[Value, ...], given: Substitution, depth: int) -> tuple[Value, ...]:
    return tuple(map(substitute, values, repeat(given), repeat(depth + 1)))


def inner_values(value: Value) -> tuple[Value, ...]:
    if type(value) is Instance:
        return value.arguments
    if type(value) is Union:
        return value.options
    if type(value) is Tuple:
        return value.items
    if type(value) is Function:
        return (*value.parameters, value.returns)
    return (value.instance,) if type(value) is ClassValue else ()


def has_type_variable(value: Value) -> bool:
    return type(value) is TypeVar or any(map(has_type_variable, inner_values(value)))


def has_deferred(value: Value) -> bool:
    return type(value) is Deferred or any(map(has_deferred, inner_values(value)))


def is_sealed(value: Value) -> bool:
    """Whether a value is known to be a library's through and through."""
    if isinstance(value, Union | Tuple) or (isinstance(value, Instance) and is_prelude(value.definition.path)):
        is_complete = not isinstance(value, Instance) or len(value.arguments) >= len(value.definition.parameters)
        return is_complete and all(map(is_sealed, inner_values(value)))
    return value is NOTHING or (isinstance(value, External) and value.reach == SEALED)


def tells_of_project(value: Value) -> bool:
    """Whether a value is, or holds, something of the project's own, whichever of its options it takes."""
    if isinstance(value, Special | External) or may_be_unknown(value):
        return False
    if isinstance(value, Union | Tuple) or (isinstance(value, Instance) and is_prelude(value.definition.path)):
        return any(tells_of_project(inner) for inner in inner_values(value))
    return True
