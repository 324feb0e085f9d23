"""The routes that a change reaches, and the requests through which it goes on to their clients."""

from collections import defaultdict
from collections.abc import Iterable

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence
from graphkeep.core.model import Route
from graphkeep.query.lookup import enclosing
from graphkeep.query.relations.dependents import CALLS, Step
from graphkeep.store.graph import Graph


class RouteReach:
    """An inline handler shares its symbol with its neighbours, so it is reached by its lines and not by its id."""

    def __init__(self, graph: Graph) -> None:
        self._routes = graph.routes()
        self._reached: set[Route] = set()
        self._by_handler: dict[SymbolId, list[Route]] = defaultdict(list)
        self._inline: dict[str, list[Route]] = defaultdict(list)
        for route in self._routes:
            self._by_handler[route.handler].append(route)
            self._inline[route.file] += [route] if route.inline_end else []
        self._requests = {(by.path, by.line, route.handler) for route in self._routes for by in route.callers}

    @property
    def reached(self) -> list[Route]:
        return [route for route in self._routes if route in self._reached]

    def from_changed(self, symbols: Iterable[SymbolId]) -> list[Step]:
        return self._reach(route for symbol in symbols for route in self._served_by(symbol, with_inline=True))

    def from_step(self, step: Step) -> list[Step]:
        inline = [route for route in self._inline.get(step.path, ()) if route.line <= step.line <= route.inline_end]
        return self._reach([*inline, *self._served_by(step.id, with_inline=False)])

    def serves(self, symbol: SymbolId) -> bool:
        return bool(self._served_by(symbol, with_inline=False))

    def are_declared(self, path: str, first_line: int, last_line: int) -> bool:
        """Whether those lines have a route's declaration, or a part of its inline handler."""
        own = (route for route in self._routes if route.file == path)
        return any(route.line <= last_line and first_line <= max(route.line, route.inline_end) for route in own)

    def without_requests(self, steps: Iterable[Step]) -> list[Step]:
        """Requests are followed from the routes, which know more than the edges do."""
        return [step for step in steps if (step.path, step.line, step.target) not in self._requests]

    def _served_by(self, symbol: SymbolId, *, with_inline: bool) -> list[Route]:
        """A class serves its routes through its members."""
        owner = enclosing(symbol)
        own = [route for route in self._by_handler.get(symbol, ()) if with_inline or not route.inline_end]
        is_handler = symbol in self._by_handler
        return own if is_handler else [route for route in self._by_handler.get(owner, ()) if not route.inline_end]

    def _reach(self, routes: Iterable[Route]) -> list[Step]:
        fresh = [route for route in dict.fromkeys(routes) if route not in self._reached]
        self._reached.update(fresh)
        return [
            Step(by.id, by.path, by.line, CALLS, route.handler, Confidence.INFERRED, carrier=by.carrier)
            for route in fresh
            for by in route.callers
        ]
