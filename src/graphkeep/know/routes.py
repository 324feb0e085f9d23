"""The routes: as a list, and as the answer to a question that holds a request."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from graphkeep import urls
from graphkeep.know.lookup import by_id
from graphkeep.know.text import count, short_name
from graphkeep.model import TYPE_KINDS, Route, Symbol
from graphkeep.store.graph import Graph

REQUEST = re.compile(
    rf"(?:\b(?P<method>(?i:{'|'.join(urls.METHODS)}))\s+(?:request\s+)?(?:to\s+|on\s+)?[`'\"]?|(?<![^\s`'\"(]))"
    r"(?P<host>https?://[^/\s]+)?(?P<path>/[^\s`'\"?#,;)]*)"
)
# A pasted log may hold hundreds.
MAX_REQUESTS = 20
MAX_HANDLERS = 8
PATH_COLUMN_CHARS = 50


def route_data(route: Route) -> dict[str, Any]:
    return {
        "method": route.method,
        "path": urls.shown(route.pattern),
        "handler": route.handler,
        "framework": route.framework,
        "file": route.file,
        "line": route.line,
        "callers": [caller._asdict() for caller in route.callers],
    }


def route_rows(routes: Iterable[Route], quote: Callable[[str], str] = str) -> list[str]:
    rows = [(f"{route.method} {urls.shown(route.pattern)}", route) for route in routes]
    width = min(max((len(request) for request, _ in rows), default=0), PATH_COLUMN_CHARS) if quote is str else 0
    return list(dict.fromkeys(f"{quote(request):{width}}  {quote(_handler_text(route))}" for request, route in rows))


def _handler_text(route: Route) -> str:
    return f"{route.file}:{route.line} in {short_name(route.handler)}" if route.inline_end else route.handler


def listed_routes(graph: Graph, wanted: str) -> list[Route]:
    """All, or those that a request reaches, or else those that have the text in their path or handler."""
    routes, text = graph.routes(), wanted.strip().lower()
    holding = [r for r in routes if text in f"{r.method} {urls.shown(r.pattern)} {r.handler}".lower()]
    reached = requested_routes(routes, wanted)
    return [route for route in routes if route in reached or route in holding] if reached else holding


def routes_text(routes: list[Route], wanted: str) -> str:
    if not routes:
        return f"No route fits {wanted!r}." if wanted else "No routes found."
    rows = route_rows(routes)
    is_adrift = any(route.pattern.startswith(urls.UNKNOWN_PREFIX) for route in routes)
    note = f" {urls.UNKNOWN_PREFIX} stands for a prefix that the code does not show." if is_adrift else ""
    return "\n".join([*rows, f"{count(len(rows), 'route')}.{note}"])


def requests_in(text: str) -> list[tuple[str, str]]:
    """The method, which may be empty, and the path of each."""
    found = [((match["method"] or "").upper(), match["path"].rstrip(".:!")) for match in REQUEST.finditer(text)]
    return list(dict.fromkeys(request for request in found if request[0] or request[1] != "/"))[:MAX_REQUESTS]


def requested_routes(routes: list[Route], text: str) -> list[Route]:
    """Without a method a path may be a file's or a command's, so it must then spell out a word of its route."""
    return [
        route
        for method, path in requests_in(text)
        for route in urls.best_routes(routes, method, path)
        if method or not set(urls.segments(path)).isdisjoint(urls.segments(route.pattern))
    ]


def requested_handlers(graph: Graph, text: str) -> list[Symbol]:
    """The code that serves the requests in a question. An inline handler is cut out of the code around it."""
    routes = requested_routes(graph.routes(), text) if "/" in text and requests_in(text) else []
    method = next((method.lower() for method, _ in requests_in(text) if method), "") if routes else ""
    handlers = []
    for route in routes[:MAX_HANDLERS]:
        symbol = by_id(graph, route.handler)
        if symbol and route.inline_end and symbol.path == route.file:
            symbol = symbol._replace(line=route.line, first_line=route.line, end_line=route.inline_end)
        elif symbol and symbol.kind in TYPE_KINDS and (member := by_id(graph, f"{symbol.id}.{method}")):
            handlers.append(member)
        handlers += [symbol] if symbol else []
    return list(dict.fromkeys(handlers))
