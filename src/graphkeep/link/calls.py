"""What calling a value gives, and what it expects."""

from collections.abc import Callable, Iterable

from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    LIBRARY_OBJECT,
    NOTHING,
    PRIMITIVE,
    RESULT,
    SEALED,
    SELF,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    Deferred,
    External,
    Function,
    Given,
    Instance,
    Module,
    NamePattern,
    Special,
    Step,
    Tuple,
    TypeVar,
    Union,
    Value,
    definition_of,
    has_deferred,
    has_type_variable,
    inner_values,
    is_prelude,
    is_sealed,
    options,
    substitute,
    tells_of_project,
    trimmed,
    union,
    union_of_found,
)
from graphkeep.link.members import held_value, item_at, lineage, member, read
from graphkeep.link.modules.imports import whole_module

# Calling an object may lead to another object, and so on.
MAX_CALL_HOPS = 4

# Evaluates the node of an argument. It is called only where the value matters.
Argument = Callable[[int], Value]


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
    if inner is None:
        return []
    return [signature for option in options(inner) for signature in signatures(u, option, hops + 1)]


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


def result_of(u: Unit, callee: Value, call: f.Call, argument: Argument) -> Value | None:
    """None if the callee is known and cannot be called."""
    if isinstance(callee, Union):
        return union_of_found([result_of(u, option, call, argument) for option in callee.options])
    if isinstance(callee, Special):
        return callee.then(RESULT) if type(callee) is Deferred else None if callee is NOTHING else UNKNOWN
    if isinstance(callee, External):
        return _external_result(u, callee, call, argument)
    if isinstance(callee, ClassValue):
        return callee.instance
    if isinstance(callee, Module) and not isinstance(whole := read(u, whole_module(u, callee)), Module | Union):
        callee = whole
    explicit = tuple([argument(node) for node in call.type_arguments])
    if isinstance(callee, Def) and (callee.kind not in CALLABLE_KINDS or call.constructs):
        return _constructed(u, callee, call, argument, explicit)
    return _returned(u, callee, call, argument, explicit)


def _constructed(u: Unit, callee: Def, call: f.Call, argument: Argument, explicit: tuple[Value, ...]) -> Value | None:
    """`explicit` has the type arguments that the call spells out."""
    if callee.kind not in CLASS_KINDS and not call.constructs and not u.language.structural:
        return None
    if explicit or not callee.parameters:
        return instantiate(u, callee, explicit)
    inferred = _infer(u, _choose(signatures(u, callee), call), call, argument)
    return Instance(callee, tuple([inferred.get(name, UNKNOWN) for name in callee.parameters]))


def _returned(u: Unit, callee: Value, call: f.Call, argument: Argument, explicit: tuple[Value, ...]) -> Value | None:
    signature = _choose(signatures(u, callee), call)
    if signature is None:
        return None
    definition, returns = definition_of(callee), signature.returns
    if definition and has_deferred(returns):
        arguments = call.arguments[names_receiver(u, call.callee, callee) :]
        returns = _for_arguments(u, returns, definition, lambda at: argument(arguments[at]), len(arguments))
    if not has_type_variable(signature.returns):
        return returns
    # In a structural language, the type parameters of a method are its receiver's.
    are_receivers = u.language.structural and isinstance(callee, Bound)
    own = definition.parameters if definition and not are_receivers else ()
    given: dict[str, Value | None] = dict.fromkeys(own)
    given |= _infer(u, signature, call, argument) | dict(zip(own, explicit, strict=False))
    return substitute(returns, given)


def names_receiver(u: Unit, node: int, callee: Value) -> bool:
    """Whether a method is called through its class, so that its first argument is the receiver."""
    named = u.facts.nodes[node]
    if type(callee) is not Bound or type(named) is not f.Member:
        return False
    method = callee.definition
    return _made_by(u.denote(named.owner)) is not None and u.ask(method.path, _takes_instance, method.key)


@Question
def _takes_instance(u: Unit, key: str) -> bool:
    definition = u.facts.definitions.get(key)
    return definition is not None and definition.takes_instance


def _for_arguments(u: Unit, result: Value, function: Def, argument: Argument, count: int) -> Value:
    """What a function returns of its parameters comes from this call's arguments, and not from every call's."""

    def filled(value: Value) -> Value:
        if type(value) is Union:
            return union(map(filled, value.options))
        if type(value) is Instance:
            return Instance(value.definition, tuple(map(filled, value.arguments)))
        if type(value) is Tuple:
            return Tuple(tuple(map(filled, value.items)))
        given = value.origin if type(value) is Deferred else None
        if type(value) is not Deferred or type(given) is not Given or given.key != function.key:
            return value
        if not 0 <= given.position < count or count < given.required:
            return UNKNOWN
        found = argument(given.position)
        for step in value.steps:
            found = read(u, union([after_step(u, option, step) for option in options(found)]))
        # The function may have put something else in its parameter's place.
        return found if type(found) is Deferred else union([found, UNKNOWN])

    return trimmed(filled(result), 1)


def after_step(u: Unit, value: Value, step: Step) -> Value | None:
    """One step of a deferred value, taken from what its origin turns out to be."""
    if type(value) is Deferred:
        return value.then(step)
    if isinstance(step, int):
        return item_at(u, value, step)
    if isinstance(step, Def):
        return None if descends_from(u, value, step) else value
    if step == RESULT:
        return result_of(u, value, f.Call(f.UNKNOWN), lambda _: UNKNOWN)
    if isinstance(step, NamePattern) or (u.language.classes_are_objects and _made_by(value)):
        return None
    return member(u, value, step) or (value if step in (f.AWAITED, f.DESCRIBED) else None)


def descends_from(u: Unit, value: Value, base: Def) -> bool:
    ancestors = lineage(u, value.definition.key, value.definition.path) if type(value) is Instance else ()
    return any(type(ancestor) is Instance and ancestor.definition == base for ancestor in ancestors)


def instantiate(u: Unit, definition: Def, arguments: tuple[Value, ...]) -> Value:
    instance = Instance(definition, arguments)
    aliased = u.ask(definition.path, _aliased_type, definition.key) if definition.kind == SymbolKind.TYPE else None
    return instance if aliased is None else substitute(aliased, instance.substitution())


@Question
def _aliased_type(u: Unit, key: str) -> Value | None:
    definition = u.facts.definitions.get(key)
    return u.ask(u.path, held_value, key) if definition and definition.is_alias else None


def _external_result(u: Unit, callee: External, call: f.Call, argument: Argument) -> Value:
    if call.constructs and u.language.has_overloads:
        return External(callee.name, 1 if call.type_arguments else SEALED)
    if u.language.has_generic_libraries:
        given = (*call.type_arguments, *call.arguments)
        return PRIMITIVE if is_sealed(callee) and all(is_sealed(argument(node)) for node in given) else UNKNOWN
    if u.language.libraries_are_typed:
        return _result_of_typed_library(u, callee, call, argument)
    is_class = callee.name.rpartition(".")[2][:1].isupper()
    return LIBRARY_OBJECT if call.constructs or (is_class and u.language.constructs_by_call) else UNKNOWN


def _result_of_typed_library(u: Unit, callee: External, call: f.Call, argument: Argument) -> Value:
    # A generic function can hand the project's own values back.
    passed = call.arguments if u.language.has_overloads else call.arguments[:1]
    passes_own = any(tells_of_project(argument(node)) for node in (*call.type_arguments, *passed))
    if passes_own or callee.reach != SEALED:
        return UNKNOWN
    is_class = u.language.constructs_by_call and callee.name[:1].isupper() and callee.within
    return External(callee.name if is_class else "", SEALED)


def _choose(overloads: list[Function], call: f.Call) -> Function | None:
    count = len(call.arguments)
    exact = [signature for signature in overloads if len(signature.parameters) == count and not signature.variadic]
    roomy = [signature for signature in overloads if signature.variadic or len(signature.parameters) > count]
    fitting = exact or roomy or overloads
    if len(fitting) > 1 and not all(signature.returns == fitting[0].returns for signature in fitting):
        return Function(fitting[0].parameters, union([signature.returns for signature in fitting]), fitting[0].variadic)
    return next(iter(fitting), None)


def _infer(u: Unit, signature: Function | None, call: f.Call, argument: Argument) -> dict[str, Value]:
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
    if type(actual) is Special:
        return
    if not isinstance(expected, TypeVar):
        for inner, known in _lined_up(u, expected, actual):
            _match(u, inner, known, found)
    elif expected.name != SELF and (expected.name not in found or _says_more(actual, found[expected.name])):
        found[expected.name] = actual


def _says_more(value: Value, known: Value) -> bool:
    return type(known) is Deferred and tells_of_project(value)


def _lined_up(u: Unit, expected: Value, actual: Value) -> Iterable[tuple[Value, Value]]:
    """Each part of the expected type, with the part of the argument that stands in its place."""
    if isinstance(expected, Union):
        variables_last = sorted(expected.options, key=lambda option: isinstance(option, TypeVar))
        return [(option, actual) for option in variables_last]
    if isinstance(actual, Union):
        return [(expected, option) for option in actual.options]
    if isinstance(expected, Instance):
        if isinstance(actual, Function | Bound | Def) and u.language.has_overloads:
            # A lambda stands for an interface's one method.
            return [(signature, actual) for signature in signatures(u, expected)[:1]]
        return zip(expected.arguments, _type_arguments_as(u, expected.definition, actual), strict=False)
    if isinstance(expected, ClassValue):
        return [(expected.instance, _made_by(actual) or UNKNOWN)]
    if isinstance(expected, Function):
        return [(expected.returns, _made_by(actual) or _first_result(u, actual))]
    if isinstance(expected, Tuple) and isinstance(actual, Tuple):
        return zip(expected.items, actual.items, strict=False)
    return ()


def _made_by(value: Value) -> Value | None:
    """The instance that calling a class gives."""
    if isinstance(value, ClassValue):
        return value.instance
    return Instance(value) if isinstance(value, Def) and value.kind in CLASS_KINDS else None


def _first_result(u: Unit, function: Value) -> Value:
    overloads = signatures(u, function)
    return overloads[0].returns if overloads else UNKNOWN


def _type_arguments_as(u: Unit, generic: Def, actual: Value) -> tuple[Value, ...]:
    """The type arguments that a value has when it is seen as an instance of a generic type."""
    if isinstance(actual, Instance):
        for ancestor in lineage(u, actual.definition.key, actual.definition.path):
            if isinstance(ancestor, Instance) and ancestor.definition == generic:
                return inner_values(substitute(ancestor, actual.substitution()))
    if is_prelude(generic.path) and generic.key == u.language.sequence_type:
        return (member(u, actual, f.ELEMENT) or UNKNOWN,)
    return ()
