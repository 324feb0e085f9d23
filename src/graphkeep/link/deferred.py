"""What a deferred value is known to be: the arguments of the project's calls, followed back over some hops.

Invariant: nothing that evaluates a node comes here, and each hop asks with one hop less. So there is no cycle, and an
answer is the same wherever linking began. What is found is never all: other callers may exist.
"""

from collections.abc import Iterable
from fnmatch import translate

from graphkeep.link.callers import Candidate, arguments_for, entered, heirs, is_telling
from graphkeep.link.calls import after_step, descends_from
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    SELF,
    Bound,
    ClassValue,
    Def,
    Deferred,
    Given,
    Heirs,
    Instance,
    NamePattern,
    Step,
    Table,
    Value,
    definitions_in,
    is_prelude,
    options,
    substitute,
)
from graphkeep.link.members import all_method_names, lineage, member, member_after, read, value_of

MAX_HOPS = 7
MAX_FUNCTIONS = 128
# A parameter that gets objects of more unrelated classes takes anything, and its users tell them apart by tests.
MAX_CLASSES = 8

Values = tuple[Value, ...]


def named_by(u: Unit, value: Deferred, hops: int = MAX_HOPS) -> Values:
    """As with `denote`, a field or a property at its end stays itself."""
    # Most origins have no values, and then no step from them is tried.
    found = u.ask(u.path, _at_origin, value.origin, hops) if hops > 0 else ()
    return u.ask(u.path, _after_steps, value, hops) if found and value.steps else found


def known_values(u: Unit, values: Iterable[Value | None], hops: int = MAX_HOPS) -> Values:
    """Those of the project's that the values are or hold."""
    found: dict[Value, None] = {}
    for value in values:
        for option in options(read(u, value)) if value else ():
            if type(option) is Deferred:
                if held := _held_by(u, option, hops):
                    found.update(dict.fromkeys(held))
            elif is_telling(option):
                found[substitute(option, {SELF: None}) if type(option) is not Bound else option] = None
    return tuple(found)


def _held_by(u: Unit, value: Deferred, hops: int) -> Values:
    found = named_by(u, value, hops)
    return u.ask(u.path, _held_in_named, value, hops) if found and (value.steps or value.is_mixed) else found


@Question
def _held_in_named(u: Unit, value: Deferred, hops: int) -> Values:
    found = named_by(u, value, hops)
    found = known_values(u, found, hops - 1) if value.steps else found
    return _agreed(u, found) if value.is_mixed else found


@Question
def _after_steps(u: Unit, value: Deferred, hops: int) -> Values:
    origin, steps = value.origin, value.steps
    if type(origin) is Heirs and origin.skips_base and len(steps) == 1:
        below = u.ask(origin.base.path, heirs, origin.base.key)
        found = [member_after(u, heir, origin.base, str(steps[0])) for heir in below]
    else:
        owners = _held_by(u, Deferred("", origin, steps[:-1], value.is_mixed), hops)
        found = [each for owner in owners for each in _after(u, owner, steps[-1])]
    return tuple(dict.fromkeys([option for each in found if each for option in options(each)]))


def _after(u: Unit, owner: Value, step: Step) -> list[Value | None]:
    if not isinstance(step, NamePattern):
        return [after_step(u, owner, step)]
    made = owner.instance if type(owner) is ClassValue else owner
    names = all_method_names(u, made.definition, translate(step.text)) if type(made) is Instance else []
    return [member(u, owner, name) for name in names]


@Question
def _at_origin(u: Unit, origin: Value, hops: int) -> Values:
    if type(origin) is Given:
        numbers = f"{origin.position} {origin.required} {hops - 1}"
        return u.ask(origin.path, _given_values, origin.key, origin.keyword, numbers)
    if type(origin) is Heirs:
        return tuple([Instance(heir) for heir in u.ask(origin.base.path, heirs, origin.base.key)])
    if type(origin) is Table:
        return known_values(u, u.ask(origin.path, _table_items, origin.key), hops - 1)
    return known_values(u, [origin], hops - 1)


@Question
def _table_items(u: Unit, key: str) -> list[Value]:
    table = u.facts.definitions.get(key)
    return [value_of(u, item) for item in u.alternatives(table.value)] if table else []


@Question
def _given_values(u: Unit, key: str, keyword: str, numbers: str) -> Values:
    position, required, hops = map(int, numbers.split())
    found: list[Value] = []
    for argument, candidate in u.ask(u.path, arguments_for, Given(u.path, key, position, keyword, required)):
        if not candidate.callees or _reaches(u, candidate, hops):
            values = known_values(u, [argument], hops)
            # One of several functions is called here, and each may get only its own kind of argument.
            found += values if candidate.is_named else _agreed(u, values)
    return _within_limits(u, tuple(dict.fromkeys(found)))


def _reaches(u: Unit, candidate: Candidate, hops: int) -> bool:
    for callee in candidate.callees if hops > 0 else ():
        if not u.ask(u.path, _deferred_targets, callee, hops).isdisjoint(candidate.targets):
            return True
    return False


@Question
def _deferred_targets(u: Unit, callee: Deferred, hops: int) -> set[Def]:
    """Only the unit itself asks, so no digest depends on the order of the set."""
    if not (values := named_by(u, callee, hops)):
        return set()
    named = [definition for each in values for definition in definitions_in(each)]
    return {*named, *[target for each in known_values(u, [callee], hops) for target in entered(u, each)]}


def own_objects(values: Values) -> list[Instance]:
    return [value for value in values if type(value) is Instance and not is_prelude(value.definition.path)]


def _within_limits(u: Unit, values: Values) -> Values:
    if len(values) > MAX_FUNCTIONS:
        return ()
    return _with_one_family(u, values) if len(own_objects(values)) > MAX_CLASSES else values


def _agreed(u: Unit, values: Values) -> Values:
    """What holds whichever of the values is the true one."""
    callables = [value for value in values if isinstance(value, Def | Bound | ClassValue)]
    return _with_one_family(u, tuple([value for value in values if len(callables) == 1 or value not in callables]))


def _with_one_family(u: Unit, values: Values) -> Values:
    """Objects of several classes give way to their nearest common ancestor, unless that is among them."""
    objects = own_objects(values)
    if len(objects) < 2:
        return values
    first = objects[0].definition
    above = [ancestor.definition for ancestor in lineage(u, first.key, first.path) if type(ancestor) is Instance]
    shared = [base for base in above if all(descends_from(u, each, base) for each in objects)]
    if any(each.definition in shared for each in objects):
        return values
    return (*[Instance(base) for base in shared[:1]], *[value for value in values if value not in objects])
