"""Routes as text."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from graphkeep.core import urls
from graphkeep.core.model import Route
from graphkeep.core.text import count
from graphkeep.query.text import short_name

if TYPE_CHECKING:
    from graphkeep.results.browse import RoutesResult

MAX_CALLERS = 3
PATH_COLUMN_CHARS = 50


def routes_text(result: "RoutesResult") -> str:
    warnings = [f"{place} does not parse, which may hide routes." for place in result.broken_files]
    if not result.routes:
        return "\n".join([f"No route fits {result.filter!r}." if result.filter else "No routes found.", *warnings])
    rows = route_rows(result.declared)
    is_adrift = any(route.pattern.startswith(urls.UNKNOWN_PREFIX) for route in result.declared)
    note = f" {urls.UNKNOWN_PREFIX} stands for a prefix that the code does not show." if is_adrift else ""
    return "\n".join([*rows, f"{count(len(rows), 'route')}.{note}", *warnings])


def requested_text(routes: list[Route]) -> str:
    """The routes, with the code that sends such requests."""
    rows = ["The routes that serve this:"]
    for route in routes:
        rows += [f"  {row}" for row in route_rows([route])]
        rows += [f"    sent from {c.path}:{c.line}  {short_name(c.id)}" for c in route.callers[:MAX_CALLERS]]
    return "\n".join(rows)


def route_rows(routes: Iterable[Route], quote: Callable[[str], str] = str) -> list[str]:
    rows = [(f"{route.method} {urls.shown(route.pattern)}", route) for route in routes]
    width = min(max((len(request) for request, _ in rows), default=0), PATH_COLUMN_CHARS) if quote is str else 0
    return list(dict.fromkeys(f"{quote(request):{width}}  {quote(_handler_text(route))}" for request, route in rows))


def _handler_text(route: Route) -> str:
    return f"{route.file}:{route.line} in {short_name(route.handler)}" if route.inline_end else route.handler
