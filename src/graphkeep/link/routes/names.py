"""Which routes a URL leads to if a framework builds it from a route's name."""

import re
from collections import defaultdict

from graphkeep.core import urls
from graphkeep.core.model import Route
from graphkeep.core.urls import HOLE, NAME_MARK

PARAMETER = re.compile(r"\{[^{}]*\}")


class RouteNames:
    def __init__(self, routes: list[Route]) -> None:
        self._routes = routes
        self._named: dict[str, list[Route]] = defaultdict(list)
        for route in routes:
            for name in route.names:
                self._named[name].append(route)
                # Within a blueprint, `.index` is enough. The one that is nearest to the caller is meant.
                if "." in name:
                    self._named[name[name.rindex(".") :]].append(route)

    def reached(self, method: str, url: str) -> list[Route]:
        """An empty method stands for the route's own, or for GET where the name has several."""
        before, _, rest = url.partition(NAME_MARK)
        name, _, after = rest.partition(NAME_MARK)
        if "?" in before or "#" in before:
            return []
        named = self._named.get(name, [])
        added = re.split("[?#]", after)[0]
        if named and added.strip(f"/{HOLE}"):
            return urls.best_routes(self._routes, method, PARAMETER.sub(HOLE, named[0].pattern) + "/" + added)
        fitting = [route for route in named if route.method in (method or "GET", urls.ANY)]
        return fitting if fitting or method else named
