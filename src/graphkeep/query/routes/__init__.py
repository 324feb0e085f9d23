"""The HTTP requests that a question or a pasted log spells out, and the routes that they reach."""

import re
from typing import NamedTuple

from graphkeep.core import urls
from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Route, Symbol
from graphkeep.core.urls import METHODS
from graphkeep.languages import entry_for
from graphkeep.query.lookup import by_id, member_id
from graphkeep.store.graph import Graph

REQUEST = (
    rf"""(?:\b(?P<method>(?i:{"|".join(METHODS)}))[ \t]+(?:request )?(?:to |on )?[`'"]?|(?<![^\s`'"(]))"""
    r"""(?P<host>https?://[^/\s]+|localhost:\d+)?(?P<path>/[^\s`'"?#,;)]*)"""
)
OWN_HOST = r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b"
AGENT_COMMAND = r"/[\w:-]+\s"
MAX_REQUESTS = 20
MAX_REQUESTED = 8


class Request(NamedTuple):
    method: str  # empty if none is given
    path: str
    is_sure: bool  # its method is in capitals, so it is no verb before a file's path


def requests_in(text: str) -> list[Request]:
    """Without a method in capitals, a path counts only in the first line, and not if it is a file's or a link."""
    if "/" not in text:
        return []
    start = command.end() if (command := re.match(AGENT_COMMAND, text)) else 0
    title_end = len(text.partition("\n")[0])
    found = []
    for match in re.compile(REQUEST).finditer(text, start):
        method, path = match["method"] or "", match["path"].rstrip(".:!")
        is_own = not match["host"] or re.match(OWN_HOST, match["host"])
        if method.isupper() or (is_own and match.start() < title_end and path != "/" and not entry_for(path)):
            found.append(Request(method.upper(), path, method.isupper()))
    return list(dict.fromkeys(found))[:MAX_REQUESTS]


def listed_routes(graph: Graph, wanted: str) -> list[Route]:
    """All, or those that a request reaches, or else those that have the text in their path, handler or name."""
    routes, text = graph.routes(), wanted.strip().lower()
    holding = [r for r in routes if text in f"{r.method} {urls.shown(r.pattern)} {r.handler} {r.names}".lower()]
    reached = requested_routes(routes, requests_in(wanted))
    return [route for route in routes if route in reached or route in holding] if reached else holding


def broken_route_files(graph: Graph) -> list[str]:
    """As `path:line`, each file that is there to declare routes and has a syntax error."""
    # A hook reads routes too, and has no time for the table.
    from graphkeep.frameworks.table import TABLE

    signs = [entry.path_sign for entry in TABLE if entry.path_sign]
    broken = [file for file in graph.files.values() if file.error_line]
    return [
        f"{file.path}:{file.error_line}" for file in broken if any(re.search(sign, f"/{file.path}") for sign in signs)
    ]


def requested_routes(routes: list[Route], requests: list[Request]) -> list[Route]:
    """A path may as well be a file's, so without a clear method it must spell out a word of its route."""
    found = [
        route
        for request in requests
        for route in urls.best_routes(routes, request.method, request.path)
        if request.is_sure or not set(urls.segments(request.path)).isdisjoint(urls.segments(route.pattern))
    ]
    return list(dict.fromkeys(found))[:MAX_REQUESTED]


def handlers_of(graph: Graph, routes: list[Route], requests: list[Request]) -> list[Symbol]:
    """An inline handler is cut out of the code around it, and a class comes after its member for the method."""
    handlers = []
    for route in routes:
        symbol = by_id(graph, route.handler)
        if symbol and route.inline_end and symbol.path == route.file:
            symbol = symbol._replace(line=route.line, first_line=route.line, end_line=route.inline_end)
        elif symbol and symbol.kind in TYPE_KINDS:
            handlers += [by_id(graph, member_id(symbol.id, request.method.lower())) for request in requests]
        handlers.append(symbol)
    return list(dict.fromkeys(filter(None, handlers)))
