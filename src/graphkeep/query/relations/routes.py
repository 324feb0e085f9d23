"""The routes: as a list, and as the answer to a question that holds a request."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from graphkeep import frameworks
from graphkeep.core import urls
from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Route, Symbol
from graphkeep.core.text import count
from graphkeep.query.lookup import by_id
from graphkeep.query.search.requests import Request, requests_in
from graphkeep.query.text import short_name
from graphkeep.store.graph import Graph

MAX_REQUESTED = 8
MAX_CALLERS = 3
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
    reached = requested_routes(routes, requests_in(wanted))
    return [route for route in routes if route in reached or route in holding] if reached else holding


def broken_route_files(graph: Graph) -> list[str]:
    """A warning for each file that is there to declare routes and has a syntax error."""
    signs = [entry.path_sign for entry in frameworks.TABLE if entry.path_sign]
    broken = [file for file in graph.files.values() if file.error_line]
    return [
        f"{file.path}:{file.error_line} does not parse, which may hide routes."
        for file in broken
        if any(re.search(sign, f"/{file.path}") for sign in signs)
    ]


def routes_text(routes: list[Route], wanted: str) -> str:
    if not routes:
        return f"No route fits {wanted!r}." if wanted else "No routes found."
    rows = route_rows(routes)
    is_adrift = any(route.pattern.startswith(urls.UNKNOWN_PREFIX) for route in routes)
    note = f" {urls.UNKNOWN_PREFIX} stands for a prefix that the code does not show." if is_adrift else ""
    return "\n".join([*rows, f"{count(len(rows), 'route')}.{note}"])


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
            handlers += [by_id(graph, f"{symbol.id}.{request.method.lower()}") for request in requests]
        handlers.append(symbol)
    return list(dict.fromkeys(filter(None, handlers)))


def requested_text(routes: list[Route]) -> str:
    """The routes, with the code that sends such requests."""
    rows = ["The routes that serve this:"]
    for route in routes:
        rows += [f"  {row}" for row in route_rows([route])]
        rows += [f"    sent from {c.path}:{c.line}  {short_name(c.id)}" for c in route.callers[:MAX_CALLERS]]
    return "\n".join(rows)
