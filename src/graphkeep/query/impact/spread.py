"""The search from a change against the direction of the calls: first by sure steps, then by doubtful ones."""

from collections import defaultdict
from collections.abc import Iterable

from graphkeep.core.ids import SymbolId, is_file_id, path_of
from graphkeep.core.kinds import TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Route, Symbol
from graphkeep.query.impact.doubts import Doubts, standing_for
from graphkeep.query.impact.suite import Suite, is_test_code
from graphkeep.query.lookup import by_id, enclosing
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.relations.dependents import (
    CALLS,
    IMPORTS,
    IS,
    USES,
    Dependent,
    Step,
    steps_to,
    without_vague,
)
from graphkeep.query.relations.route_reach import RouteReach
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# On one way to a test. With more, nearly every test is possible.
MAX_DOUBTS = 2
# Past the limit, the tests that were reached are still looked up in so many files.
MAX_LATE_FILES = 20


class Spread:
    """What lies behind a doubtful step is searched only for tests."""

    def __init__(self, graph: Graph, starts: Iterable[SymbolId], most: int) -> None:
        self._graph, self._sites_left, self._starts = graph, most, dict.fromkeys(starts)
        self._routes = RouteReach(graph)
        self.suite, self.doubts = Suite(graph), Doubts(graph, self._routes)
        self._doubted: list[Dependent] = []
        self._doubts_so_far = 0
        self._late_files: set[str] = set()
        self.followed = set(self._starts)
        self.dependents: dict[SymbolId, Dependent] = {}  # also test code
        self.tests: dict[SymbolId, Dependent] = {}
        self.targets: dict[SymbolId, set[SymbolId]] = defaultdict(set)  # of all the steps that were taken
        self.routes: list[Route] = []
        self.is_complete = True
        self.entered: set[SymbolId] = set()  # what was reached, and a framework may run though no edge says for whom

    @property
    def is_open(self) -> bool:
        """Whether a test may get there unseen: by a URL that was not understood, or through a framework."""
        return bool(self.entered or self._routes.reached) and self._graph.has_tests()

    def run(self, steps: list[Step], doubtful: list[Step]) -> None:
        """`steps` lead to the starts."""
        uses = defaultdict(list)
        for step in steps:
            uses[step.target].append(step)
        steps = self._routes.without_requests(steps) + self._routes.from_changed(self._starts)
        self._doubted += [Dependent(step, 1) for step in doubtful]
        for start in filter(None, map(self.symbol, self._starts)):
            itself = Dependent(Step(start.id, start.path, start.line, IS, start.id, Confidence.EXACT), 0)
            if is_test_code(start) or self._starts.keys().isdisjoint({enclosing(start.id), start.path}):
                self._look_beyond(start, itself, uses[start.id])
        self._search([Dependent(step, 1) for step in steps])
        self.routes, surely_followed = self._routes.reached, set(self.followed)
        while self._doubted and self._doubts_so_far < MAX_DOUBTS and self.is_complete:
            self._doubts_so_far += 1
            doubted, self._doubted = self._doubted, []
            self._search(self._follow([found for found in doubted if self.doubts.is_plausible(found.step)]))
        self.followed = surely_followed

    def symbol(self, key: SymbolId) -> Symbol | None:
        """Most of a test file's symbols are needed, and few of any other's."""
        return self.suite.symbol(key) if is_test(path_of(key)) else by_id(self._graph, key)

    def _search(self, reached: list[Dependent]) -> None:
        while reached:
            self._sites_left -= len(reached)
            sure = []
            for found in reached:
                if not self._doubts_so_far:
                    self._list(found)
                if found.step.is_sure:
                    sure.append(found)
                elif found.step.may_run:
                    self._doubted.append(found)
                    self._doubted += [found._replace(step=own) for own in self.doubts.redirects_by_object(found.step)]
            reached = self._follow(sure)

    def _list(self, found: Dependent) -> None:
        """The surest way is kept, but a direct dependent stays one."""
        step, known = found.step, self.dependents.get(found.step.id)
        if step.id in self._starts or (known and known.distance == 1 < found.distance):
            return
        if known is None or _doubt(step) < _doubt(known.step):
            self.dependents[step.id] = found

    def _follow(self, reached: list[Dependent]) -> list[Dependent]:
        """One step further. Past the limit, what was reached still leads to its routes and their tests."""
        further: list[Dependent] = []
        for found in reached:
            step, distance = found
            self.targets[step.id].add(step.target)
            steps = self._routes.from_step(step)
            for request in steps:
                self.targets[request.id].add(step.id)
            if is_file_id(step.id) and not is_test(step.path) and not is_template_at(self._graph, step.path):
                self._doubted += [Dependent(held, distance) for held in self.doubts.from_top(step)]
            if self.is_complete and step.id not in self.followed and (symbol := self.symbol(step.id)):
                self.is_complete = len(further) < self._sites_left
                if self.is_complete:
                    self.followed.add(step.id)
                    steps += self._routes.without_requests(self._steps_from(symbol, found))
            if not self.is_complete and is_test(step.path):
                self._note_late(found)
            further += [Dependent(onward, distance + 1) for onward in steps]
        return further

    def _note_late(self, found: Dependent) -> None:
        if len(self._late_files) < MAX_LATE_FILES:
            self._late_files.add(found.step.path)
        symbol = self.symbol(found.step.id) if found.step.path in self._late_files else None
        if symbol and self.suite.is_test(symbol):
            self._add_tests(self.suite.runs_of(symbol), found)

    def _steps_from(self, symbol: Symbol, found: Dependent) -> list[Step]:
        if symbol.kind == SymbolKind.VARIABLE and self._routes.are_declared(symbol.path, symbol.line, symbol.end_line):
            # What uses a table of routes does not run each of their handlers.
            return []
        if is_test_code(symbol) and symbol.kind != SymbolKind.FILE and self.suite.is_test(symbol):
            # Most dependents are tests, and they seldom call each other.
            edges = [edge for edge in self._graph.edges_to(symbol.id) if edge.kind == EdgeKind.CALLS]
            steps = [Step(e.source, e.path, e.line, CALLS, symbol.id, e.confidence) for e in edges]
        else:
            # The top of a file runs for whoever renders it. Its importers are not followed.
            steps = [step for step in without_vague(symbol, steps_to(self._graph, symbol)) if step.how != IMPORTS]
        self._look_beyond(symbol, found, steps)
        if is_test_code(symbol):
            steps = self._through_helper(steps, found)
        if symbol.kind in TYPE_KINDS and self._doubts_so_far:
            # A class that stands for its hook or field runs that for any of its routes.
            requests = self._routes.tests_through(self._routes.of_classes([symbol.id]), symbol.id)
            self._doubted += [Dependent(step, found.distance + 1) for step in requests]
        return [self._from_field(step) for step in steps] if symbol.kind in TYPE_KINDS else steps

    def _look_beyond(self, symbol: Symbol, found: Dependent, uses: list[Step]) -> None:
        """For what its uses do not show: the tests that it stands for, or a library that runs it."""
        is_used = any(step.is_sure for step in uses)
        if is_test_code(symbol):
            self._note_tests(symbol, found, is_used=is_used or bool(self._calls_by_name(uses)))
            return
        steps = self.doubts.from_around_requests(symbol, uses)
        if not is_used and symbol.kind != SymbolKind.FILE:
            steps += self.doubts.from_unused(symbol, may_be_used=any(map(self.doubts.is_plausible, uses)))
        is_carried = any(step.is_sure and step.carrier for step in uses)
        if is_carried or (
            not is_used and ((steps and symbol.kind != SymbolKind.FIELD) or self.doubts.is_entered(symbol))
        ):
            self.entered.add(symbol.id)
        self._doubted += [Dependent(step, found.distance + 1) for step in steps]

    def _through_helper(self, uses: list[Step], found: Dependent) -> list[Step]:
        """A helper that only may run the change counts for the tests that call its name with no other such object."""
        calls = self._calls_by_name(uses)
        fitting = [step for step in calls if not self.doubts.passes_namesake(step.path, found.step)]
        others = [step for step in uses if not (calls and step.is_possible)]
        return others + [step._replace(via=step.target) for step in fitting]

    def _calls_by_name(self, uses: list[Step]) -> list[Step]:
        """Those in tests, behind a doubtful step."""
        return [step for step in uses if self._doubts_so_far and step.is_possible and is_test(step.path)]

    def _from_field(self, step: Step) -> Step:
        """Of a class with a field of a type that depends on the change, only that field depends on it too."""
        field = self._graph.field_at(step.path, step.line) if step.how == USES else None
        return step._replace(id=field) if field and enclosing(field) == step.id else step

    def _note_tests(self, symbol: Symbol, found: Dependent, *, is_used: bool) -> None:
        """A helper that nothing is seen to use may run for all tests of its class or file."""
        if self.suite.is_test(symbol):
            self._add_tests(self.suite.runs_of(symbol), found)
        elif symbol.kind in TYPE_KINDS:
            self._add_tests(self.suite.tests_of_class(symbol), found)
        elif symbol.kind != SymbolKind.FILE and not is_used and (scope := self.suite.scope_of(symbol.id)):
            self._doubted.append(Dependent(standing_for(scope, symbol), found.distance + 1))

    def _add_tests(self, tests: list[SymbolId], found: Dependent) -> None:
        step = found.step._replace(confidence=Confidence.GUESS) if self._doubts_so_far else found.step
        for key in tests:
            self.targets[key].add(step.id)
            if key == step.id:
                self.tests.setdefault(key, found._replace(step=step))
            elif test := self.suite.symbol(key):
                own = Step(key, test.path, test.line, USES, step.id, step.confidence)
                self.tests.setdefault(key, Dependent(own, found.distance + 1))


def _doubt(step: Step) -> tuple[bool, bool]:
    return step.is_possible, not step.is_sure
