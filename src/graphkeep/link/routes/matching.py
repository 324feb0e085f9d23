"""Which routes a URL fits, where its start may not be known."""

import re
from collections import defaultdict
from itertools import takewhile

from graphkeep.core import urls
from graphkeep.core.model import LINK, Route
from graphkeep.core.urls import HOLE, WORD_MARK
from graphkeep.frameworks.routing.model import Request
from graphkeep.link.routes.formats import Formats
from graphkeep.link.routes.names import RouteNames
from graphkeep.worktree.sources import is_test

# Without a scheme, two slashes before a plain word come from joining two paths.
ORIGIN = re.compile(r"(?:[a-z\0]+:|\0|(?=//[^/]*[.:\0]))//([^/]*)")
OWN_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|[\w-]*\0?)(?::[\d\0]+)?")
# The segments that a client's base URL usually ends in.
API_ROOT = re.compile(r"api|rest|v\d[\w.]*")
IGNORES_CASE = ("asp.net",)


class Matcher:
    def __init__(self, routes: list[Route]) -> None:
        self._names = RouteNames(routes)
        self._formats = Formats(routes)
        # A request must have the last word of its route. Parameters alone fit too much, and earlier words are shared.
        self._by_word: dict[str, list[Route]] = defaultdict(list)
        self._roots: dict[str, None] = {}
        # Tests request the same few URLs again and again.
        self._fits: dict[tuple[str, str, str, bool], list[Route]] = {}
        for route in routes:
            words = words_of(route.pattern.lower()) or [route.pattern]
            if not route.pattern.startswith(urls.UNKNOWN_PREFIX):
                self._by_word[words[-1]].append(route)
                root = list(takewhile(API_ROOT.fullmatch, urls.segments(route.pattern)))
                self._roots |= dict.fromkeys("/".join(root[: end + 1]) for end in range(len(root)))

    def reached(self, request: Request, base: str | None, url: str, caller: str) -> list[Route]:
        routes = self._reached(request, base, url.replace(WORD_MARK, ""), caller)
        # A word that is not known is no value for a parameter such as `{id}`.
        if f"/{HOLE}{WORD_MARK}" in url.partition("?")[0].lstrip("/"):
            return [route for route in routes if urls.NAMES_A_WORD.search(route.pattern)]
        return routes

    def _reached(self, request: Request, base: str | None, url: str, caller: str) -> list[Route]:
        if urls.NAME_MARK in url:
            return self._names.reached(request.method, url)
        if base is None and "/" not in url:
            return []
        path, start_is_known = _own_path(base or "", url)
        has_unseen_base = base is None and not ORIGIN.match(url)
        if request.is_outgoing and (has_unseen_base or not start_is_known):
            return [route for route in self._fitting(request, path) if len(words_of(route.pattern)) > 1]
        if start_is_known and not has_unseen_base:
            return self._fitting(request, path)
        whole, under_roots = self._fitting(request, path), self._under_roots(request, path)
        # The unknown start of a link, or of a test's URL, is most often a host. Any other may end in `/api`.
        if whole and (request.carrier == LINK or is_test(caller)) and (has_unseen_base or words_of(path)):
            return whole
        whole = [route for route in whole if words_of(route.pattern)]
        if whole or (has_unseen_base and url[0] != HOLE):
            return whole + under_roots
        ends = self._fitting(request, path, start_is_known=False)
        # Where the unknown start might hold a parameter, it need not be a base URL.
        if len(ends) > 1 and len({route.pattern.count("{") for route in ends}) == 1:
            return [route for route in under_roots if route in ends]
        return [
            route for route in ends if request.carrier == LINK or any(map(API_ROOT.fullmatch, words_of(route.pattern)))
        ]

    def _under_roots(self, request: Request, path: str) -> list[Route]:
        found = [route for root in self._roots for route in self._fitting(request, f"/{root}/{path}")]
        return [route for route in found if set(words_of(route.pattern)) & set(urls.segments(path))]

    def _fitting(self, request: Request, path: str, *, start_is_known: bool = True) -> list[Route]:
        asked = request.method, request.carrier, path, start_is_known
        if asked not in self._fits:
            self._fits[asked] = self._find_fitting(*asked)
        return self._fits[asked]

    def _find_fitting(self, method: str, carrier: str, path: str, start_is_known: bool) -> list[Route]:
        path = self._formats.stripped(path)
        words = urls.segments(path) or ([path] if start_is_known else [])
        sharing = dict.fromkeys(route for word in words for route in self._by_word.get(word.lower(), ()))
        routes = [route for route in sharing if carrier == LINK or not route.is_page]
        if found := urls.best_routes(routes, method, path, base_is_known=start_is_known):
            return found
        lowered = {r._replace(pattern=r.pattern.lower()): r for r in routes if r.framework in IGNORES_CASE}
        found = urls.best_routes(lowered, method, path.lower(), base_is_known=start_is_known)
        return [lowered[route] for route in found]


def words_of(pattern: str) -> list[str]:
    return [segment for segment in urls.segments(pattern) if "{" not in segment]


def host_of(url: str) -> str:
    return origin[1].partition(":")[0] if (origin := ORIGIN.match(url)) else ""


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
