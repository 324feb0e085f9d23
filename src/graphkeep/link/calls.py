"""What calling a value gives, and what it expects."""

from collections.abc import Callable

from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.members import held_value, lineage, member, read
from graphkeep.link.modules.imports import whole_module
from graphkeep.link.questions import Question
from graphkeep.link.units import Unit
from graphkeep.link.values import (
    LIBRARY_OBJECT,
    NOTHING,
    PRIMITIVE,
    SEALED,
    SELF,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    External,
    Function,
    Instance,
    Module,
    Special,
    Tuple,
    TypeVar,
    Union,
    Value,
    has_type_variable,
    inner_values,
    is_prelude,
    is_sealed,
    options,
    substitute,
    tells_of_project,
    union,
    union_of_found,
)

# Calling an object may lead to another object, and so on.
MAX_CALL_HOPS = 4


def signatures(u: Unit, value: Value, hops: int = 0) -> list[Function]:
    """The overloads of one callable. For a class, those of its constructor."""
    if isinstance(value, Function):
        return [value]
    if isinstance(value, Bound):
        given = dict(value.substitution)
        filled = [substitute(signature, given) for signature in signatures(u, value.definition)]
        return [signature for signature in filled if isinstance(signature, Function)]
    if isinstance(value, Def) and value.kind in CALLABLE_KINDS:
        return [found for found in u.ask(value.path, _signatures, value.key) if isinstance(found, Function)]
    inner = _callable_in(u, value) if hops < MAX_CALL_HOPS else None
    return [signature for option in options(inner or NOTHING) if inner for signature in signatures(u, option, hops + 1)]


def _callable_in(u: Unit, value: Value) -> Value | None:
    found: Value | None = None
    if isinstance(value, Def) and value.kind in CLASS_KINDS:
        found = member(u, Instance(value, tuple([TypeVar(name, UNKNOWN) for name in value.parameters])), f.CONSTRUCT)
    elif isinstance(value, ClassValue):
        found = member(u, value.instance, f.CONSTRUCT)
    elif isinstance(value, Instance):
        found = member(u, value, f.CALL)
    elif isinstance(value, TypeVar):
        found = value.bound
    elif isinstance(value, Module):
        found = whole_module(u, value)
    return found and read(u, found)


@Question
def _signatures(u: Unit, key: str) -> tuple[Value, ...]:
    definition = u.facts.definitions.get(key)
    return tuple([u.denote(node) for node in definition.signatures]) if definition else ()


def parameter_of(u: Unit, function: Value, index: int) -> Value:
    expected = [signature.parameter(index) for option in options(function) for signature in signatures(u, option)]
    return union_of_found(expected) or UNKNOWN


def result_of(u: Unit, callee: Value, call: f.Call, argument: Callable[[int], Value]) -> Value | None:
    """None if the callee is known and cannot be called. `argument` evaluates a node, and only if it matters."""
    if isinstance(callee, Union):
        return union_of_found([result_of(u, option, call, argument) for option in callee.options])
    if isinstance(callee, Special):
        return None if callee is NOTHING else UNKNOWN
    if isinstance(callee, External):
        return _external_result(u, callee, call, argument)
    if isinstance(callee, ClassValue):
        return callee.instance
    if isinstance(callee, Module) and not isinstance(whole := read(u, whole_module(u, callee)), Module | Union):
        callee = whole
    explicit = tuple([argument(node) for node in call.type_arguments])
    if isinstance(callee, Def) and (callee.kind not in CALLABLE_KINDS or call.constructs):
        if callee.kind not in CLASS_KINDS and not call.constructs and not u.language.structural:
            return None
        if explicit or not callee.parameters:
            return instantiate(u, callee, explicit)
        inferred = _infer(u, _choose(signatures(u, callee), call), call, argument)
        return Instance(callee, tuple([inferred.get(name, UNKNOWN) for name in callee.parameters]))
    signature = _choose(signatures(u, callee), call)
    if signature is None or not has_type_variable(signature.returns):
        return signature and signature.returns
    definition = callee.definition if isinstance(callee, Bound) else callee
    own = (
        definition.parameters
        if isinstance(definition, Def) and not (u.language.structural and definition is not callee)
        else ()
    )
    given: dict[str, Value | None] = dict.fromkeys(own)
    given |= _infer(u, signature, call, argument) | dict(zip(own, explicit, strict=False))
    return substitute(signature.returns, given)


def instantiate(u: Unit, definition: Def, arguments: tuple[Value, ...]) -> Value:
    instance = Instance(definition, arguments)
    aliased: Value | None = (
        u.ask(definition.path, _aliased, definition.key) if definition.kind == SymbolKind.TYPE else None
    )
    return instance if aliased is None else substitute(aliased, instance.substitution())


@Question
def _aliased(u: Unit, key: str) -> Value | None:
    definition = u.facts.definitions.get(key)
    aliased: Value | None = u.ask(u.path, held_value, key) if definition and definition.is_alias else None
    return aliased


def _external_result(u: Unit, callee: External, call: f.Call, argument: Callable[[int], Value]) -> Value:
    if call.constructs and u.language.has_overloads:
        return External(callee.name, 1 if call.type_arguments else SEALED)
    if u.language.has_generic_libraries:
        given = (*call.type_arguments, *call.arguments)
        return PRIMITIVE if is_sealed(callee) and all(is_sealed(argument(node)) for node in given) else UNKNOWN
    if u.language.libraries_are_typed:
        # A generic function can hand the project's own values back.
        passed = call.arguments if u.language.has_overloads else call.arguments[:1]
        passes_own = any(tells_of_project(argument(node)) for node in (*call.type_arguments, *passed))
        made = callee.name if u.language.constructs_by_call and callee.name[:1].isupper() and callee.within else ""
        return UNKNOWN if passes_own or callee.reach != SEALED else External(made, SEALED)
    is_class = callee.name.rpartition(".")[2][:1].isupper()
    return LIBRARY_OBJECT if call.constructs or (is_class and u.language.constructs_by_call) else UNKNOWN


def _choose(overloads: list[Function], call: f.Call) -> Function | None:
    count = len(call.arguments)
    exact = [signature for signature in overloads if len(signature.parameters) == count and not signature.variadic]
    roomy = [signature for signature in overloads if signature.variadic or len(signature.parameters) > count]
    fitting = exact or roomy or overloads
    if len(fitting) > 1 and not all(signature.returns == fitting[0].returns for signature in fitting):
        return Function(fitting[0].parameters, union([signature.returns for signature in fitting]), fitting[0].variadic)
    return next(iter(fitting), None)


def _infer(u: Unit, signature: Function | None, call: f.Call, argument: Callable[[int], Value]) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for index, node in enumerate(call.arguments):
        expected = signature.parameter(index) if signature else None
        if signature and u.language.has_overloads and index == len(call.arguments) - 1 < len(signature.parameters) - 1:
            # A function given last may pass over the optional parameters before it.
            is_trailing = type(expected) is not Function and type(argument(node)) is Function
            expected = signature.parameters[-1] if is_trailing else expected
        if expected is not None and has_type_variable(expected):
            _match(u, expected, argument(node), found)
    return found


def learn(u: Unit, pairs: list[tuple[Value, Value]]) -> dict[str, Value]:
    """What type variables stand for, from pairs of an expected type and a value."""
    found: dict[str, Value] = {}
    for expected, actual in pairs:
        _match(u, expected, actual, found)
    return found


def _match(u: Unit, expected: Value, actual: Value, found: dict[str, Value]) -> None:
    """Learn what the type variables in a parameter's type stand for, from the argument."""
    if isinstance(actual, Special):
        return
    if isinstance(expected, TypeVar):
        if expected.name != SELF:
            found.setdefault(expected.name, actual)
    elif isinstance(expected, Union):
        for option in sorted(expected.options, key=lambda option: isinstance(option, TypeVar)):
            _match(u, option, actual, found)
    elif isinstance(actual, Union):
        for option in actual.options:
            _match(u, expected, option, found)
    elif isinstance(expected, Instance) and isinstance(actual, Function | Bound | Def) and u.language.has_overloads:
        # A lambda stands for an interface's one method.
        for signature in signatures(u, expected)[:1]:
            _match(u, signature, actual, found)
    else:
        for inner, known in zip(inner_values(expected), _seen_as(u, expected, actual), strict=False):
            _match(u, inner, known, found)


def _seen_as(u: Unit, expected: Value, actual: Value) -> tuple[Value, ...]:
    """The argument's parts that line up with the inner values of the expected type."""
    made = Instance(actual) if isinstance(actual, Def) and actual.kind in CLASS_KINDS else None
    made_by_call = actual.instance if isinstance(actual, ClassValue) else made
    if isinstance(expected, ClassValue):
        return (made_by_call or UNKNOWN,)
    if isinstance(expected, Function):
        returns = made_by_call or next((signature.returns for signature in signatures(u, actual)), UNKNOWN)
        return (*[UNKNOWN] * len(expected.parameters), returns)
    if isinstance(expected, Tuple) and isinstance(actual, Tuple):
        return actual.items
    if not isinstance(expected, Instance):
        return ()
    if isinstance(actual, Instance):
        for ancestor in lineage(u, actual.definition.key, actual.definition.path):
            if isinstance(ancestor, Instance) and ancestor.definition == expected.definition:
                return inner_values(substitute(ancestor, actual.substitution()))
    if is_prelude(expected.definition.path) and expected.definition.key == u.language.sequence_type:
        return (member(u, actual, f.ELEMENT) or UNKNOWN,)
    return ()
