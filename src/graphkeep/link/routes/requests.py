"""Link each HTTP request in the code to the handler of the route that it would reach."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from graphkeep.core.model import LINK, REQUEST, Caller, Route
from graphkeep.frameworks.routing.model import NAVIGATION, TOP, LinkedRoutes, Request, decode_linked_routes
from graphkeep.languages.language import upwards
from graphkeep.link.routes.matching import Matcher, host_of
from graphkeep.link.routes.table import RouteTable, table_input

# Ends the path of a service's module.
MODULE_SOURCES = "src/main/"


def join_routes(encoded: Mapping[str, bytes], former: Mapping[str, bytes], known: list[list[Caller]]) -> list[Route]:
    """`former` has the old parts of the files that changed, and `known` the callers of each route before that.

    If the routes are the same but for their lines, only the requests of those files are matched again.
    """
    files = {path: decode_linked_routes(content) for path, content in encoded.items()}
    table = RouteTable(files)
    routes = sorted(set(table.routes()))
    matcher = Matcher(routes)
    callers: dict[Route, set[Caller]] = defaultdict(set)
    if all(table_input(old) == table_input(encoded.get(path, b"")) for path, old in former.items()):
        for route, own in zip(routes, known, strict=True):
            callers[route] = {caller for caller in own if caller.path not in former}
        files = {path: file for path, file in files.items() if path in former}
    for path, file in files.items():
        for request in file.statements.requests:
            caller, url = Caller(request.source, path, request.line, request.carrier), file.texts[request.url]
            for base in _bases(table, file, request):
                for route in _meant(request, path, url, matcher.reached(request, base, url, path)):
                    # A handler that builds its own URL, as for the next page, is no caller of itself.
                    if route.inline_end or route.handler != caller.id:
                        callers[route].add(caller)
    return [route._replace(callers=_once_a_line(callers[route])) for route in routes]


def _once_a_line(callers: set[Caller]) -> tuple[Caller, ...]:
    """A line that builds a URL and requests it is a request."""
    kept = (caller for caller in callers if caller.carrier != LINK or caller._replace(carrier=REQUEST) not in callers)
    return tuple(sorted(kept))


def _bases(table: RouteTable, file: LinkedRoutes, request: Request) -> Iterator[str | None]:
    """None for a client whose making is not seen."""
    if request.is_assumed and request.client != TOP and not table.bases(file, request.client, ""):
        yield None
    yield from table.bases(file, request.client, request.framework)


def _meant(request: Request, path: str, url: str, routes: list[Route]) -> list[Route]:
    if request.framework == NAVIGATION:
        return _if_one(_nearest(path, [route for route in routes if route.is_page]))
    if not request.is_outgoing:
        return _if_one(_nearest(path, routes))
    # A server that passes a request on may serve the same URL itself. The host may be named as the other's folder is.
    module = "".join(path.rpartition(MODULE_SOURCES)[:2]) or path
    others = [route for route in routes if not route.file.startswith(module)]
    return _if_one([route for route in others if host_of(url) in route.file.split("/")] or others)


def _if_one(routes: list[Route]) -> list[Route]:
    return routes if len({(route.handler, route.inline_end) for route in routes}) == 1 else []


def _nearest(path: str, routes: list[Route]) -> list[Route]:
    """Of several applications that serve a URL, those nearest to the caller."""
    by_closeness = defaultdict(list)
    for route in routes:
        by_closeness[len(set(upwards(path)).intersection(upwards(route.file)))].append(route)
    return by_closeness[max(by_closeness, default=0)]
