"""What a test runner runs around each test of a file, though the test does not ask for it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from graphkeep.core.kinds import EdgeKind, SymbolKind
from graphkeep.frameworks.wiring.suites import (
    FIXTURE,
    FIXTURES,
    MARKED_SET_UPS,
    MARKED_TESTS,
    RUNNERS,
    SET_UP,
    Runner,
)
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import Def, Instance, definitions_in, library_name
from graphkeep.link.members import as_def, lineage, member, members_among
from graphkeep.link.modules.imports import shared_name
from graphkeep.link.wiring.fixtures import automatic_fixtures, declared_fixtures
from graphkeep.worktree.sources import is_test

TEST_KINDS = (SymbolKind.FUNCTION, SymbolKind.METHOD)


def prepared_tests(u: Unit) -> Iterator[tuple[EdgeKind, str, f.Definition, Def]]:
    """The kind, carrier, source and target of each edge. A class stands for the tests that it inherits."""
    runner = RUNNERS.get(u.family)
    if runner is None or not is_test(u.path):
        return
    by_owner = {owner: [u.facts.definitions[key] for key in keys] for owner, keys in u.ask(u.path, _tests).items()}
    for own in u.facts.definitions.values():
        if own.bases and _inherits_tests(u, own):
            by_owner.setdefault(own.key, []).append(own)
    asking = (
        {node.asker for node in u.facts.nodes if type(node) is f.Requested} if FIXTURES in u.facts.shared else set()
    )
    for owner, tests in by_owner.items():
        suite = _type_named(u, owner)
        if owner and not (suite and _is_suite(u, runner, suite)):
            continue
        set_ups = [*_functions(u, runner, owner), *(_methods(u, runner, suite) if suite else ())]
        fixtures = automatic_fixtures(u, owner) if runner.has_fixtures else []
        for test in tests:
            yield from ((EdgeKind.CALLS, SET_UP, test, target) for target in set_ups)
            if test.key not in asking:
                yield from ((EdgeKind.REFERENCES, FIXTURE, test, target) for target in fixtures)


@Question
def _tests(u: Unit) -> dict[str, list[str]]:
    """Their keys, by the name of their type. It is empty for those at the top of the file."""
    runner = RUNNERS.get(u.family)
    if runner is None:
        return {}
    named, marked = re.compile(runner.tests or "(?!)"), {own.key for own in _marked(u, MARKED_TESTS)}
    fixtures = {fixture.key for fixture in declared_fixtures(u)}
    found = defaultdict(list)
    for key, definition in u.facts.definitions.items():
        if definition.kind in TEST_KINDS and key not in fixtures:
            owner, _, name = f.qualified_name(key).rpartition(".")
            if key in marked or (named.fullmatch(name) and not (marked and runner.marks_replace_names)):
                found[owner].append(key)
    return dict(found)


@Question
def _test_owners(u: Unit) -> list[str]:
    return sorted(u.ask(u.path, _tests))


def _marked(u: Unit, group: str) -> list[Def]:
    return [own for node in u.facts.shared.get(group, ()) for own in definitions_in(u.denote(node))]


def _type_named(u: Unit, name: str) -> Def | None:
    """Where a method is declared away from its type, that may be in another file."""
    if own := u.facts.definitions.get(name):
        return as_def(u, own) if own.kind not in TEST_KINDS else None
    found = definitions_in(shared_name(u, u.facts.namespace, name)) if name and u.facts.namespace else []
    return next(iter(found), None)


def _ancestors(u: Unit, suite: Def) -> list[Def]:
    """Itself first, and none of a library's."""
    above = [each.definition for each in lineage(u, suite.key, suite.path) if type(each) is Instance]
    return [own for definition in above for own in definitions_in(definition)]


def _inherits_tests(u: Unit, own: f.Definition) -> bool:
    above = [base for base in _ancestors(u, as_def(u, own))[1:] if is_test(base.path)]
    return any(base.key in u.ask(base.path, _test_owners) for base in above)


def _is_suite(u: Unit, runner: Runner, suite: Def) -> bool:
    names = [*(own.key for own in _ancestors(u, suite)), *map(library_name, lineage(u, suite.key, suite.path))]
    return any(re.fullmatch(runner.suites, name) for name in names if name) or _is_marked(u, runner, suite)


def _is_marked(u: Unit, runner: Runner, suite: Def) -> bool:
    return bool(runner.test_marks) and any(u.ask(own.path, _has_marked_tests) for own in _ancestors(u, suite))


@Question
def _has_marked_tests(u: Unit) -> bool:
    return MARKED_TESTS in u.facts.shared


def _functions(u: Unit, runner: Runner, owner: str) -> list[Def]:
    names = runner.functions.split() + ([] if owner else runner.plain_functions.split())
    if u.facts.namespace:
        inner = u.facts.namespace.removesuffix(runner.outer_suffix)
        found = [shared_name(u, package, name) for package in (inner, inner + runner.outer_suffix) for name in names]
        return [own for value in found for own in definitions_in(value)]
    return [own for name in names if name in u.facts.exports for own in definitions_in(u.follow(u.facts.exports[name]))]


def _methods(u: Unit, runner: Runner, suite: Def) -> list[Def]:
    names = [] if runner.marks_replace_names and _is_marked(u, runner, suite) else runner.methods.split()
    names += [f.CONSTRUCT] if runner.constructs else []
    declared = names if u.facts.namespace else u.ask(suite.path, members_among, suite.key, *names)
    found = [own for name in declared for own in definitions_in(member(u, Instance(suite), name))]
    around: Def | None = suite if runner.set_up_marks else None
    while around:
        marked = [name for own in _ancestors(u, around) for name in u.ask(own.path, _marked_set_ups, own.key)]
        found += [own for name in marked for own in definitions_in(member(u, Instance(around), name))]
        around = _type_named(u, around.key.rpartition(".")[0]) if runner.has_nested_suites else None
    return found


@Question
def _marked_set_ups(u: Unit, owner: str) -> list[str]:
    names = [f.qualified_name(own.key).rpartition(".") for own in _marked(u, MARKED_SET_UPS)]
    return [name for declared_in, _, name in names if declared_in == owner]
