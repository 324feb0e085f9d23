"""Find the calls that may reach a function, and the classes that extend one.

A file is filed under each name that it calls or extends, so only the files that spell a name are asked.
"""

import posixpath
from functools import cache
from typing import NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.calls import names_receiver
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit
from graphkeep.link.engine.values import (
    UNKNOWN,
    ClassValue,
    Def,
    Deferred,
    External,
    Function,
    Given,
    Instance,
    Module,
    Special,
    Tuple,
    TypeVar,
    Value,
    definitions_in,
    inner_values,
    is_prelude,
    options,
)
from graphkeep.link.members import READ_KINDS, as_def, direct_bases, lineage, member, own_member, read, value_of
from graphkeep.link.modules.imports import whole_module
from graphkeep.link.published import common_folders, sharing_files
from graphkeep.worktree.sources import is_test

# Of a name that more files spell, the nearest by path are asked. It bounds what one edit makes the linker read.
MAX_FILES = 24
MAX_HEIRS = 32
# Each call of a variable is tried for each function of its file, which in a bundled library would take long.
MAX_NAMELESS = 48

_is_test = cache(is_test)


class Call(NamedTuple):
    targets: tuple[Def, ...]
    deferred: tuple[Deferred, ...]  # what else the callee may be
    is_dispatched: bool  # it may reach an override of its target
    positional: tuple[Value, ...]
    by_keyword: dict[str, Value]


class Candidate(NamedTuple):
    """A call that may reach a function."""

    call: Call
    is_named: bool  # it spells the function's name
    callees: tuple[Deferred, ...]  # if there are any, it counts only if one of them turns out to be a target
    targets: tuple[Def, ...]


@Question
def arguments_for(u: Unit, parameter: Given) -> list[tuple[Value, Candidate]]:
    """Only the function's own file asks."""
    found = []
    for candidate in u.ask(u.path, _candidate_calls, parameter.key):
        call = candidate.call
        is_placed = 0 <= parameter.position < len(call.positional)
        value = call.positional[parameter.position] if is_placed else call.by_keyword.get(parameter.keyword)
        if value is None or value is UNKNOWN or len(call.positional) + len(call.by_keyword) < parameter.required:
            continue
        found.append((value, candidate))
    return found


def is_telling(value: Value) -> bool:
    """Whether a value is, holds or may turn out to be something of the project's."""
    if type(value) is Special or type(value) is External:
        return False
    if type(value) is TypeVar:
        return is_telling(value.bound)
    if type(value) is Tuple or (type(value) is Instance and is_prelude(value.definition.path)):
        return any(is_telling(option) for inner in inner_values(value) for option in options(inner))
    return type(value) in (Instance, ClassValue, Module, Deferred) or bool(definitions_in(value))


@Question
def _candidate_calls(u: Unit, key: str) -> list[Candidate]:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return []
    owner = u.facts.definitions.get(f.qualified_name(key).rpartition(".")[0])
    calls = [(call, True) for name in _names(u, definition, owner) for call in _calls_named(u, name)]
    nameless = u.ask(u.path, _calls_filed, f.NAMELESS) if definition.kind not in READ_KINDS else []
    if len(nameless) <= MAX_NAMELESS:
        calls += [(call, False) for call in nameless]
    own = (as_def(u, definition),)
    dispatched = (*own, *_overridden(u, definition, owner)) if calls else own
    found = []
    for call, is_named in calls:
        targets = dispatched if call.is_dispatched else own
        is_reached = not set(targets).isdisjoint(call.targets)
        if is_reached or call.deferred:
            found.append(Candidate(call, is_named, () if is_reached else call.deferred, targets))
    return found


def _overridden(u: Unit, definition: f.Definition, owner: f.Definition | None) -> list[Def]:
    if owner is None or definition.kind != SymbolKind.METHOD:
        return []
    above = [a.definition for a in lineage(u, owner.key)[1:] if type(a) is Instance]
    return [d for a in above for d in definitions_in(u.ask(a.path, own_member, a.key, f.plain_key(definition.key)))]


def _names(u: Unit, definition: f.Definition, owner: f.Definition | None) -> list[str]:
    """A constructor goes by its class and by the heirs of that, and an inner function by those around it too."""
    if owner and definition.kind == SymbolKind.CONSTRUCTOR:
        classes = [as_def(u, owner), *u.ask(u.path, heirs, owner.key)]
        names = [f.plain_key(each.key) for each in classes]
    elif owner and owner.kind in CALLABLE_KINDS:
        names = [f.plain_key(definition.key), f.plain_key(owner.key), f.plain_key(owner.key.rpartition(".")[0])]
    else:
        names = [f.plain_key(definition.key)]
    if f.WHOLE_MODULE in u.facts.exports or "default" in u.facts.exports:
        names += map(f.file_name, (u.path, posixpath.dirname(u.path)))
    return [name for name in dict.fromkeys(names) if name]


def _calls_named(u: Unit, name: str) -> list[Call]:
    return [call for path in _files(u, f.callers_group(u.family, name)) for call in u.ask(path, _calls_filed, name)]


def _files(u: Unit, group: str) -> list[str]:
    """What a test passes or extends may be a fake, which says nothing of the code under test."""
    paths = u.ask(GROUP_MARK + group, _test_files if _is_test(u.path) else _production_files)
    if len(paths) <= MAX_FILES:
        return paths
    return sorted(paths, key=lambda path: (path != u.path, -common_folders(u.path, path)))[:MAX_FILES]


@Question
def _production_files(group: Unit) -> list[str]:
    return [path for path in sharing_files(group, group.path.removeprefix(GROUP_MARK)) if not _is_test(path)]


@Question
def _test_files(group: Unit) -> list[str]:
    return [path for path in sharing_files(group, group.path.removeprefix(GROUP_MARK)) if _is_test(path)]


@Question
def _calls_filed(u: Unit, name: str) -> list[Call]:
    return [call for passing in u.facts.passings.get(name, ()) if (call := _call(u, passing))]


def _call(u: Unit, passing: f.Passing) -> Call | None:
    callee = u.denote(passing.callee)
    is_write = passing.keywords in ((f.ADDED,), (f.ASSIGNED,))
    callees = options(callee if is_write else read(u, callee))
    targets = definitions_in(callee) if is_write else [target for each in callees for target in entered(u, each)]
    later = [found for each in callees if (found := deferred_callee(each))]
    if not targets and not later:
        return None
    skipped = any(names_receiver(u, passing.callee, each) for each in callees)
    given = [value_of(u, argument) for argument in passing.arguments[skipped:]]
    values = [value if any(map(is_telling, options(value))) else UNKNOWN for value in given]
    if values.count(UNKNOWN) == len(values):
        return None
    count = len(values) - len(passing.keywords)
    named = u.facts.nodes[passing.callee]
    owner = named.owner if isinstance(named, f.Member | f.Lookup) else None
    is_dispatched = not skipped and (owner is None or type(u.facts.nodes[owner]) is not f.Super)
    by_keyword = dict(zip(passing.keywords, values[count:], strict=False))
    return Call(tuple(targets), tuple(later), is_dispatched, tuple(values[:count]), by_keyword)


def deferred_callee(callee: Value) -> Deferred | None:
    return callee if type(callee) is Deferred else callee.actual if type(callee) is Function else None


def entered(u: Unit, callee: Value) -> list[Def]:
    """The functions that take the arguments when a value is called."""
    if type(callee) is Module:
        callee = read(u, whole_module(u, callee))
    if type(callee) is ClassValue or (type(callee) is Def and callee.kind in CLASS_KINDS):
        return definitions_in(member(u, callee, f.CONSTRUCT))
    return definitions_in(member(u, callee, f.CALL) if isinstance(callee, Instance | TypeVar) else callee)


@Question
def heirs(u: Unit, key: str) -> list[Def]:
    """The nearest first."""
    definition = u.facts.definitions.get(key)
    found = [as_def(u, definition)] if definition else []
    # The list grows while it is walked.
    for base in found:
        for path in _files(u, f.heirs_group(u.family, f.plain_key(base.key))) if len(found) <= MAX_HEIRS else ():
            found += [heir for heir in u.ask(path, _heirs_here, base.path, base.key) if heir not in found]
    return found[1 : MAX_HEIRS + 1]


@Question
def _heirs_here(u: Unit, path: str, key: str) -> list[Def]:
    return [
        as_def(u, own)
        for own in u.facts.definitions.values()
        if own.bases and own.kind in CLASS_KINDS
        for base in direct_bases(u, own.key)
        if type(base) is Instance and (base.definition.path, base.definition.key) == (path, key)
    ]
