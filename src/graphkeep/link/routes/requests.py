"""Link each HTTP request in the code to the handler of the route that it would reach."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from graphkeep.core import urls
from graphkeep.core.model import LINK, REQUEST, Caller, Route
from graphkeep.frameworks.routing.model import NAVIGATION, TOP, LinkedRoutes, Request, decode_linked_routes
from graphkeep.languages.language import upwards
from graphkeep.link.routes.matching import Matcher, host_of
from graphkeep.link.routes.services import MODULE_SOURCES, Services, without_service
from graphkeep.link.routes.table import RouteTable, table_input


def join_routes(
    encoded: Mapping[str, bytes], former: Mapping[str, bytes], known: list[list[list[Caller]]]
) -> list[Route]:
    """`former` has the old parts of the files that changed, and `known` the sure and the possible callers before that.

    If the routes are the same but for their lines, only the requests of those files are matched again.
    """
    files = {path: decode_linked_routes(content) for path, content in encoded.items()}
    table = RouteTable(files)
    routes = _listed_once(set(table.routes()))
    matcher, services = Matcher(routes), Services(files)
    callers: dict[tuple[Route, bool], set[Caller]] = defaultdict(set)  # by route, and whether they are sure
    if all(table_input(old) == table_input(encoded.get(path, b"")) for path, old in former.items()):
        for route, (sure, possible) in zip(routes, known, strict=True):
            callers[route, True] = {caller for caller in sure if caller.path not in former}
            callers[route, False] = {caller for caller in possible if caller.path not in former}
        files = {path: file for path, file in files.items() if path in former}
    for path, file in files.items():
        for request in file.statements.requests:
            caller, url = Caller(request.source, path, request.line, request.carrier), file.texts[request.url]
            for base in _bases(table, file, request):
                for route, is_sure in _reached(matcher, services, request, path, base, url):
                    # A handler that builds its own URL, as for the next page, is no caller of itself.
                    if route.inline_end or route.handler != caller.id:
                        callers[route, is_sure].add(caller)
    return [
        route._replace(
            callers=_once_a_line(callers[route, True]),
            possible_callers=_once_a_line(callers[route, False] - callers[route, True]),
        )
        for route in routes
    ]


def _listed_once(routes: set[Route]) -> list[Route]:
    """A route that a setting may also put under a prefix is listed as it is without."""
    known = {route._replace(pattern=urls.UNKNOWN_PREFIX + route.pattern, names=()) for route in routes}
    return sorted(route for route in routes if route._replace(names=()) not in known)


def _reached(
    matcher: Matcher, services: Services, request: Request, path: str, base: str | None, url: str
) -> list[tuple[Route, bool]]:
    """Each route, and whether it is sure to be the one."""
    whole, base = f"{base or ''}{url}", base and without_service(base)
    choices = urls.choices(without_service(url))
    found = [
        route for each in choices for route in _meant(request, path, each, matcher.reached(request, base, each, path))
    ]
    is_only = _handler_count(found) == 1
    if urls.NAME_MARK in url:
        return [(route, is_only) for route in found]
    found = [route for route in found if not services.is_foreign(request, path, route)]
    return [(route, is_only and not services.is_doubtful(request, path, whole, route)) for route in found]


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
    """Handlers that share a method and a path in one file differ by a query or a header, so any of them may run."""
    are_variants = len({(route.method, route.pattern, route.file) for route in routes}) == 1
    return routes if are_variants or _handler_count(routes) == 1 else []


def _handler_count(routes: list[Route]) -> int:
    return len({(route.handler, route.inline_end) for route in routes})


def _nearest(path: str, routes: list[Route]) -> list[Route]:
    """Of several applications that serve a URL, those nearest to the caller."""
    by_closeness = defaultdict(list)
    for route in routes:
        by_closeness[len(set(upwards(path)).intersection(upwards(route.file)))].append(route)
    return by_closeness[max(by_closeness, default=0)]
