"""Whether a URL that fits a route is meant for another service, which has the same path."""

import re
from collections import defaultdict
from collections.abc import Mapping

from graphkeep.core.model import LINK, Route
from graphkeep.core.urls import HOLE, SERVICE_MARK
from graphkeep.frameworks.routing.model import APP, CLIENT, LinkedRoutes, Request
from graphkeep.link.routes.matching import API_ROOT, host_of, words_of
from graphkeep.worktree.sources import is_test

# Ends the path of a service's module.
MODULE_SOURCES = "src/main/"
# The first folder that does not only group others.
APPLICATION = re.compile(r"(?:(?:src|apps|services|microservices|packages|examples|cmd)/)*(?:[^/]+/)?")
SERVICE = re.compile(rf"{SERVICE_MARK}(\w*){SERVICE_MARK}")


class Services:
    def __init__(self, files: Mapping[str, LinkedRoutes]) -> None:
        self._frameworks: dict[str, set[str]] = defaultdict(set)  # of the servers in each application
        for path, file in files.items():
            for router in file.statements.routers:
                if router.kind == APP and router.framework != CLIENT and not router.is_assumed:
                    self._frameworks[_application(path)].add(router.framework)

    def is_foreign(self, request: Request, path: str, route: Route) -> bool:
        """Each server has a root, and a link means that of its own."""
        return not words_of(route.pattern) and self._leaves_own_server(request, path, route)

    def is_doubtful(self, request: Request, path: str, url: str, route: Route) -> bool:
        if is_test(path):
            return False
        if named := SERVICE.search(url):
            return named[1] not in route.file.lower()
        if request.carrier == LINK:
            is_api = any(map(API_ROOT.fullmatch, words_of(route.pattern)))
            return not is_api and self._leaves_own_server(request, path, route)
        # A server seldom requests itself.
        is_to_unknown_host = request.is_outgoing and not host_of(url).strip(HOLE)
        return is_to_unknown_host and MODULE_SOURCES not in path and _application(path) == _application(route.file)

    def _leaves_own_server(self, request: Request, path: str, route: Route) -> bool:
        own = _application(path)
        frameworks = self._frameworks[own] if request.carrier == LINK and not route.file.startswith(own) else ()
        return bool(frameworks) and route.framework not in frameworks


def without_service(url: str) -> str:
    return SERVICE.sub("", url)


def _application(path: str) -> str:
    return str(APPLICATION.findall(path)[0])
