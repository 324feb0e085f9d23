"""The functions that a site runs without naming them: special methods, wrappers, and what a value holds."""

from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS
from graphkeep.languages import facts as f
from graphkeep.link.calls import result_of
from graphkeep.link.deferred import known_values, named_by, own_objects
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    UNKNOWN,
    ClassValue,
    Def,
    Deferred,
    External,
    Given,
    Instance,
    Module,
    Special,
    Value,
    definitions_in,
    is_library_type,
    library_name,
    options,
)
from graphkeep.link.members import lineage, member, value_of

OBJECTLESS = frozenset({Special, External, Module})


@Question
def _objects(u: Unit, operand: Value) -> list[Instance]:
    return own_objects(known_values(u, [operand]))


def special_methods(u: Unit, operand: int, names: list[str]) -> list[tuple[Def, Def]]:
    """Each class that the operand may have, with the first of these methods that it has."""
    value = u.denote(operand)
    if type(value) in OBJECTLESS or (type(value) is Deferred and not named_by(u, value)):
        return []
    found = []
    for owner in u.ask(u.path, _objects, value):
        for name in names:
            if method := member(u, owner, name):
                found += [(owner.definition, each) for each in definitions_in(method) if each.kind in CALLABLE_KINDS]
                break
    return found


def member_hooks(u: Unit, node: f.Member, *, writes: bool) -> list[tuple[Def, Def]]:
    """The same for the method that runs when any member is set, or when one that is not declared is read."""
    hooks = special_methods(u, node.owner, [f.ON_WRITE if writes else f.ON_MISSING])
    if writes or not hooks:
        return hooks
    return [(owner, hook) for owner, hook in hooks if u.ask(owner.path, _lacks, owner.key, node.name)]


@Question
def _lacks(u: Unit, key: str, name: str) -> bool:
    for ancestor in lineage(u, key):
        if is_library_type(ancestor):
            if u.language.library_has(library_name(ancestor), name) is not False:
                return False
        elif type(ancestor) is not Instance or u.ask(
            ancestor.definition.path, _declares, ancestor.definition.key, name
        ):
            return False
    return True


@Question
def _declares(u: Unit, key: str, name: str) -> bool:
    return key in u.facts.definitions and name in u.facts.definitions[key].members


def held_callables(u: Unit, callee: Deferred) -> list[Def]:
    found = []
    for value in known_values(u, [callee]):
        if type(value) is ClassValue and type(value.instance) is Instance:
            found += definitions_in(value.instance.definition)
        else:
            found += definitions_in(member(u, value, f.CALL) if type(value) is Instance else value)
    return [each for each in found if each.kind in CALLABLE_KINDS or each.kind in CLASS_KINDS]


def wrappers_on_the_way(u: Unit, function: Def, origin: Value) -> list[Def]:
    """A decorator's own parameter holds the function with only the wrappers that were put on before."""
    found = u.ask(function.path, _wrappers, function.key)
    for index, wrapper in enumerate(found):
        if type(origin) is Given and wrapper.path == origin.path and wrapper.key.startswith(origin.key + "."):
            return found[index + 1 :]
    return found


@Question
def _wrappers(u: Unit, key: str) -> list[Def]:
    """The project's functions that a function's decorators put in its place, the outermost first."""
    definition = u.facts.definitions.get(key)
    decorators = [value_of(u, node) for node in definition.decorators] if definition else []
    results: list[Value | None] = [result_of(u, each, f.Call(f.UNKNOWN), lambda _: UNKNOWN) for each in decorators]
    returned = [each for result in results if result for option in options(result) for each in definitions_in(option)]
    return [each for each in returned if each.kind in CALLABLE_KINDS]
