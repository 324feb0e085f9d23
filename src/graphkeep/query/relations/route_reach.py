"""The routes that a change reaches, and the requests through which it goes on to their clients."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from graphkeep.core.ids import SymbolId, is_within
from graphkeep.core.kinds import Confidence
from graphkeep.core.model import Route
from graphkeep.query.lookup import enclosing, reach
from graphkeep.query.relations.dependents import CALLS, IMPORTS, Step
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# With middleware before its handler, one argument to a line.
MAX_DECLARATION_LINES = 20
CONTINUES = re.compile(r"\s*(?:\.|->)")


class RouteReach:
    """An inline handler shares its symbol with its neighbours, so it is reached by its lines and not by its id."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._routes = graph, graph.routes()
        self._reached: set[Route] = set()
        self._by_handler: dict[SymbolId, list[Route]] = defaultdict(list)
        self._by_file: dict[str, list[Route]] = defaultdict(list)
        for route in self._routes:
            self._by_handler[route.handler].append(route)
            self._by_file[route.file].append(route)
        self._requests = {(by.path, by.line, route.handler) for route in self._routes for by in route.callers}

    @property
    def reached(self) -> list[Route]:
        return [route for route in self._routes if route in self._reached]

    @property
    def exist(self) -> bool:
        return bool(self._routes)

    def from_changed(self, symbols: Iterable[SymbolId]) -> list[Step]:
        return self._reach(route for symbol in symbols for route in self._served_by(symbol, with_inline=True))

    def from_step(self, step: Step) -> list[Step]:
        return self._reach([*self.declared_at(step), *self._served_by(step.id, with_inline=False)])

    def declared_at(self, step: Step) -> list[Route]:
        """Those whose inline handler has the step, or whose declaration names its target, as it does middleware."""
        near = [route for route in self._by_file.get(step.path, ()) if route.line <= step.line]
        inline = [route for route in near if step.line <= route.inline_end]
        if not near or step.how == IMPORTS or self.is_handler(step.target):
            return inline
        return inline + [route for route in near if not route.inline_end and self._extends_to(route, step.line)]

    def is_handler(self, symbol: SymbolId) -> bool:
        """Or a class of handlers."""
        return self.serves(symbol) or symbol in self._by_owner

    def of_classes(self, owners: Iterable[SymbolId]) -> list[Route]:
        """Those that the classes or their heirs serve."""
        family = reach(owners, self._graph.below) if self._routes else []
        return [route for key in family for route in (*self._by_owner.get(key, ()), *self._by_handler.get(key, ()))]

    def behind(self, middleware: SymbolId, path: str, uses: list[Step]) -> list[Route]:
        """The routes and controllers that name it, or all of its platform if it is set up anywhere else."""
        named = [
            self.declared_at(use) or self.of_classes([enclosing(use.id) or use.id])
            for use in uses
            if not is_test(use.path) and not is_within(use.id, middleware)
        ]
        if named and all(named):
            return [route for own in named for route in own]
        platform = self._graph.platform_of(path)
        return [
            route for file, own in self._by_file.items() if self._graph.platform_of(file) == platform for route in own
        ]

    def tests_through(self, routes: Iterable[Route], target: SymbolId) -> list[Step]:
        """From the tests that request routes which may run the target."""
        steps = [step for step in requests_to(dict.fromkeys(routes)) if is_test(step.path)]
        return [step._replace(target=target, confidence=Confidence.GUESS, via=step.target) for step in steps]

    def serves(self, symbol: SymbolId) -> bool:
        return bool(self._served_by(symbol, with_inline=False))

    def are_declared(self, path: str, first_line: int, last_line: int) -> bool:
        """Whether those lines have a route's declaration, or a part of its inline handler."""
        own = self._by_file.get(path, ())
        return any(route.line <= last_line and first_line <= max(route.line, route.inline_end) for route in own)

    def without_requests(self, steps: Iterable[Step]) -> list[Step]:
        """Requests are followed from the routes, which know more than the edges do."""
        return [step for step in steps if (step.path, step.line, step.target) not in self._requests]

    @cached_property
    def _by_owner(self) -> dict[SymbolId, list[Route]]:
        found = defaultdict(list)
        for route in self._routes:
            if owner := enclosing(route.handler):
                found[owner].append(route)
        return found

    def _extends_to(self, route: Route, line: int) -> bool:
        """A declaration goes on while a bracket is open, or a call is chained to it."""
        if line - route.line > MAX_DECLARATION_LINES:
            return False
        lines, depth = (self._graph.lines(route.file) or [])[route.line - 1 : line], 0
        for text, following in pairwise(lines):
            depth += text.count("(") - text.count(")")
            if depth <= 0 and not CONTINUES.match(following):
                return False
        return True

    def _served_by(self, symbol: SymbolId, *, with_inline: bool) -> list[Route]:
        """A class serves its routes through its members."""
        owner = enclosing(symbol)
        own = [route for route in self._by_handler.get(symbol, ()) if with_inline or not route.inline_end]
        is_handler = symbol in self._by_handler
        return own if is_handler else [route for route in self._by_handler.get(owner, ()) if not route.inline_end]

    def _reach(self, routes: Iterable[Route]) -> list[Step]:
        fresh = [route for route in dict.fromkeys(routes) if route not in self._reached]
        self._reached.update(fresh)
        return requests_to(fresh)


def requests_to(routes: Iterable[Route]) -> list[Step]:
    return [
        Step(by.id, by.path, by.line, CALLS, route.handler, Confidence.INFERRED, carrier=by.carrier)
        for route in routes
        for by in route.callers
    ]
