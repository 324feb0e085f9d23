"""Rails lets any path end in a format, so `/issues.json` is a request for the route `/issues`."""

import re

from graphkeep.core import urls
from graphkeep.core.model import Route

FORMAT = re.compile(r"\.(?:json|xml|js|csv|atom|rss|pdf|html|txt|turbo_stream|\0)$")
TAKES_FORMAT = "rails"


class Formats:
    def __init__(self, routes: list[Route]) -> None:
        self._are_taken = any(route.framework == TAKES_FORMAT for route in routes)
        self._with_own = [route for route in routes if "." in route.pattern.rpartition("/")[2]]

    def stripped(self, path: str) -> str:
        """The format stays where a route spells it."""
        if self._are_taken and FORMAT.search(path) and not urls.best_routes(self._with_own, "", path):
            return FORMAT.sub("", path)
        return path
