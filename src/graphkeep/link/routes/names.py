"""Which routes a URL leads to if a framework builds it from a route's name."""

import re
from collections import defaultdict

from graphkeep.core import urls
from graphkeep.core.model import Route
from graphkeep.core.urls import HOLE, NAME_MARK
from graphkeep.frameworks.routing.model import DIRECTLY

PARAMETER = re.compile(r"\{[^{}]*\}")


class RouteNames:
    def __init__(self, routes: list[Route]) -> None:
        self._routes = routes
        self._named: dict[str, list[Route]] = defaultdict(list)
        self._by_address: dict[tuple[str, str], list[Route]] = defaultdict(list)
        for route in routes:
            self._by_address[_address(route)].append(route)
            for name in route.names:
                self._named[name].append(route)
                # Within a blueprint, `.index` is enough. The one that is nearest to the caller is meant.
                if "." in name:
                    self._named[name[name.rindex(".") :]].append(route)

    def reached(self, method: str, url: str) -> list[Route]:
        """An empty method stands for those of the routes that have the name."""
        before, _, rest = url.partition(NAME_MARK)
        name, _, after = rest.partition(NAME_MARK)
        named = self._named.get(name.removeprefix(DIRECTLY), [])
        if not named or "?" in before or "#" in before:
            return []
        added = re.split("[?#&]", after)[0]
        # A hole alone is most often a query.
        if added != "/" and added.strip(HOLE):
            return urls.best_routes(self._routes, method, f"{_address(named[0])[1]}/{added}")
        if name.startswith(DIRECTLY):
            return _taking(method, named) or named
        # A name stands for a path, on which another route may take the other methods.
        beside = [other for route in named for other in self._by_address[_address(route)]]
        return _taking(method, named) or _taking(method, beside)


def _address(route: Route) -> tuple[str, str]:
    return route.framework, PARAMETER.sub(HOLE, route.pattern)


def _taking(method: str, routes: list[Route]) -> list[Route]:
    return [route for route in routes if not method or route.method in (method, urls.ANY)]
