"""Routes as text."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from graphkeep.core import urls
from graphkeep.core.model import LINK, Caller, Route
from graphkeep.core.text import count
from graphkeep.query.text import short_name
from graphkeep.render.limits import hidden_note
from graphkeep.worktree.sources import is_test

if TYPE_CHECKING:
    from graphkeep.results.browse import RoutesResult

MAX_CALLERS = 3
# A longer list only counts them.
MAX_ROUTES_WITH_CALLERS = 8
PATH_COLUMN_CHARS = 50


def routes_text(result: "RoutesResult") -> str:
    warnings = [f"{place} does not parse, which may hide routes." for place in result.broken_files]
    warnings += [hidden_note(result.hidden)] if result.hidden else []
    if not result.routes:
        return "\n".join([f"No route fits {result.filter!r}." if result.filter else "No routes found.", *warnings])
    by_row = _by_row(result.declared, str)
    is_narrow = len(by_row) <= MAX_ROUTES_WITH_CALLERS and result.filter
    rows = []
    for row, routes in by_row.items():
        callers = _callers(routes)
        rows += [row, *_caller_rows(callers, "  ")] if is_narrow else [row + _caller_counts(callers)]
    is_adrift = any(route.pattern.startswith(urls.UNKNOWN_PREFIX) for route in result.declared)
    note = f" {urls.UNKNOWN_PREFIX} stands for a prefix that the code does not show." if is_adrift else ""
    return "\n".join([*rows, f"{count(len(by_row), 'route')}.{note}", *warnings])


def requested_text(routes: list[Route]) -> str:
    """The routes, with the code that sends such requests."""
    rows = ["The routes that serve this:"]
    for route in routes:
        rows += [f"  {row}" for row in route_rows([route])]
        rows += _caller_rows(_callers([route]), "    ")
    return "\n".join(rows)


def route_rows(routes: Iterable[Route], quote: Callable[[str], str] = str) -> list[str]:
    return list(_by_row(routes, quote))


def _by_row(routes: Iterable[Route], quote: Callable[[str], str]) -> dict[str, list[Route]]:
    requests = [(f"{route.method} {urls.shown(route.pattern)}", route) for route in routes]
    width = min(max((len(request) for request, _ in requests), default=0), PATH_COLUMN_CHARS) if quote is str else 0
    by_row: dict[str, list[Route]] = {}
    for request, route in requests:
        by_row.setdefault(f"{quote(request):{width}}  {quote(_handler_text(route))}", []).append(route)
    return by_row


def _callers(routes: list[Route]) -> list[Caller]:
    """Production code comes first, and there a request before a link."""
    callers = {caller for route in routes for caller in route.callers}
    # A test builds a URL in order to send it, and the request says to which method.
    sending = {caller.path for caller in callers if caller.carrier != LINK and is_test(caller.path)}
    callers = {caller for caller in callers if caller.carrier != LINK or caller.path not in sending}
    return sorted(callers, key=lambda caller: (is_test(caller.path), caller.carrier == LINK, caller.path, caller.line))


def _caller_counts(callers: list[Caller]) -> str:
    in_tests = sum(is_test(caller.path) for caller in callers)
    return f"  ({count(len(callers), 'caller')}{f', {in_tests} in tests' if in_tests else ''})" if callers else ""


def _caller_rows(callers: list[Caller], indent: str) -> list[str]:
    rows = [
        f"{indent}{'linked' if c.carrier == LINK else 'sent'} from {c.path}:{c.line}  {short_name(c.id)}"
        for c in callers[:MAX_CALLERS]
    ]
    more = len(callers) - MAX_CALLERS
    return [*rows, f"{indent}… and {more} more"] if more > 0 else rows


def _handler_text(route: Route) -> str:
    return f"{route.file}:{route.line} in {short_name(route.handler)}" if route.inline_end else route.handler
