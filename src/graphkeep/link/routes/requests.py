"""Link each HTTP request in the code to the handler of the route that it would reach."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from graphkeep.core import urls
from graphkeep.core.model import LINK, Caller, Route
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing.model import LinkedRoutes, decode_linked_routes
from graphkeep.languages.language import upwards
from graphkeep.link.routes.names import RouteNames
from graphkeep.link.routes.table import RouteTable

ORIGIN = re.compile(r"(?:[a-z\0]+:)?//([^/]*)")
OWN_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|[\w-]*\0?)(?::[\d\0]+)?")


def join_routes(encoded: Mapping[str, bytes]) -> list[Route]:
    files = {path: decode_linked_routes(content) for path, content in encoded.items()}
    table = RouteTable(files)
    routes = sorted(set(table.routes()))
    callers = defaultdict(set)
    for route, caller in _requests(files, table, routes):
        callers[route].add(caller)
    return [route._replace(callers=tuple(sorted(callers[route]))) for route in routes]


def _requests(
    files: Mapping[str, LinkedRoutes], table: RouteTable, routes: list[Route]
) -> Iterator[tuple[Route, Caller]]:
    # A request must have the last word of its route. Parameters alone fit too much, and earlier words are shared.
    by_segment = defaultdict(list)
    for route in routes:
        words = [segment for segment in urls.segments(route.pattern) if "{" not in segment]
        if (words or route.pattern == "/") and not route.pattern.startswith(urls.UNKNOWN_PREFIX):
            by_segment[words[-1] if words else "/"].append(route)
    names = RouteNames(routes)
    for path, file in files.items():
        for request in file.statements.requests:
            for base in table.bases(file, request.client, request.framework):
                url, base_is_known = _own_path(base, file.texts[request.url])
                sharing = dict.fromkeys(
                    route
                    for word in urls.segments(url) or [url]
                    for route in by_segment.get(word, ())
                    if request.carrier == LINK or not route.is_page
                )
                reached = (
                    urls.best_routes(sharing, request.method, url, base_is_known=base_is_known)
                    if base_is_known or url != "/"
                    else []
                )
                if urls.NAME_MARK in file.texts[request.url]:
                    reached = names.reached(request.method, file.texts[request.url])
                yield from (
                    (route, Caller(request.source, path, request.line, request.carrier))
                    for route in _nearest(path, reached)
                )


def _own_path(base: str, url: str) -> tuple[str, bool]:
    """A URL's path, and whether its start is known. The path is empty if the URL is someone else's."""
    base = re.sub(r"^/(?=\0|\w+://)", "", base)
    url = re.split("[?#]", url if ORIGIN.match(url) or not base else f"{base}/{url}")[0]
    base_is_known = url.startswith("/")
    if origin := ORIGIN.match(url):
        if not OWN_HOST.fullmatch(origin[1]):
            return "", True
        url, base_is_known = url[origin.end() :], HOLE not in origin[1]
    # A hole that is glued to the end of a word is most often a query.
    return re.sub(r"(?<=\w)\0$", "", url.lstrip(HOLE)), base_is_known


def _nearest(path: str, routes: list[Route]) -> list[Route]:
    """Of several applications that serve a URL, the one nearest to the caller. None if that does not settle it."""
    by_closeness = defaultdict(list)
    for route in routes:
        by_closeness[len(set(upwards(path)).intersection(upwards(route.file)))].append(route)
    nearest = by_closeness[max(by_closeness, default=0)]
    return nearest if len({(route.handler, route.inline_end) for route in nearest}) == 1 else []
