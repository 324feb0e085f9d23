"""The tests of a change in three tiers: reached by edges, by possible ones, or by imports alone."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from posixpath import dirname

from graphkeep.core.ids import SymbolId, is_file_id, parent_of, path_of, symbol_id
from graphkeep.core.kinds import Confidence
from graphkeep.query.impact.spread import Spread
from graphkeep.query.impact.suite import TEST_HELPERS
from graphkeep.query.lookup import reach
from graphkeep.query.relations.dependents import IMPORTS, Dependent, Step
from graphkeep.store.graph import Graph


class Tier(StrEnum):
    __repr__ = str.__repr__

    EDGES = "edges"
    POSSIBLE = "possible"
    IMPORTS = "imports"


RANKS = {tier: rank for rank, tier in enumerate(Tier)}


def tier_of(test: Step) -> Tier:
    if test.how == IMPORTS:
        return Tier.IMPORTS
    return Tier.POSSIBLE if test.is_possible else Tier.EDGES


def ranked_tests(graph: Graph, spread: Spread, changed: list[list[SymbolId]]) -> tuple[list[Dependent], list[str]]:
    """The tests, and the changed files for which none was found. Each change is given by its symbols."""
    covered = set(reach(spread.tests, lambda key: list(spread.targets.get(key, ()))))
    unreached = sorted({path_of(parts[0]) for parts in changed if covered.isdisjoint(parts)})
    importing = {path: _importing(graph, spread, path) for path in (unreached if spread.is_complete else ())}
    # A test file that imports what has changed, and of whose tests none is seen to use it, may fail to load.
    listed = {test.step.path for test in spread.tests.values()}
    direct = [found for found in spread.dependents.values() if found.step.how == IMPORTS]
    direct = [found for found in direct if found.step.path not in listed and spread.suite.holds_tests(found.step.path)]
    tests = dict(spread.tests)
    for step, distance in [*direct, *(test for found in importing.values() for test in found)]:
        tests.setdefault(step.id, Dependent(step._replace(confidence=Confidence.GUESS), distance))
    ranked = sorted(
        _without_covered(tests), key=lambda t: (RANKS[tier_of(t.step)], t.distance, t.step.path, t.step.line)
    )
    return ranked, [path for path, found in importing.items() if not found]


def _importing(graph: Graph, spread: Spread, path: str) -> list[Dependent]:
    """The test files that are the fewest imports away. Further out, nearly every test imports everything."""
    seen, ring, distance = {path}, [path], 1
    while ring:
        steps = {step.path: step for own in ring for step in _imports_of(graph, spread, own) if step.path not in seen}
        if tests := [Dependent(step, distance) for step in steps.values() if spread.suite.holds_tests(step.path)]:
            return tests
        seen.update(steps)
        ring, distance = list(steps), distance + 1
    return []


def _imports_of(graph: Graph, spread: Spread, path: str) -> Iterator[Step]:
    """A runner loads a folder's shared helpers for each test below it."""
    importers = spread.doubts.importers(path)
    if path.endswith(TEST_HELPERS) and (file := graph.file_at(path)) and file.is_test:
        folder = f"{dirname(path)}/".lstrip("/")
        importers = {f.path: 1 for f in graph.files.values() if f.is_test and f.path.startswith(folder)} | importers
    for importer, line in importers.items():
        yield Step(symbol_id(importer), importer, line, IMPORTS, symbol_id(path), Confidence.GUESS)


def _without_covered(tests: dict[SymbolId, Dependent]) -> Iterator[Dependent]:
    """Leaves out those whose class or file is listed, and no less surely."""
    for key, test in tests.items():
        rank, scope = RANKS[tier_of(test.step)], key
        while not is_file_id(scope):
            scope = parent_of(scope)
            if scope in tests and RANKS[tier_of(tests[scope].step)] <= rank and test.distance:
                break
        else:
            yield test


def by_tier_and_file(tests: Iterable[Dependent]) -> dict[Tier, dict[str, list[SymbolId]]]:
    """In the order of the tests."""
    tiers: dict[Tier, dict[str, list[SymbolId]]] = {}
    for step, _ in tests:
        tiers.setdefault(tier_of(step), {}).setdefault(step.path, []).append(step.id)
    return tiers
