"""All that is told about one symbol or file at once, as plain data."""

from collections.abc import Iterable
from typing import Any

from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.model import Route, Symbol
from graphkeep.query.lookup import merged
from graphkeep.query.relations import calls
from graphkeep.query.relations.routes import route_data
from graphkeep.query.structure.export import symbol_data
from graphkeep.query.structure.picture import owner_of
from graphkeep.store.graph import Graph

MAX_LISTED = 100


def exactly(graph: Graph, key: str) -> Symbol:
    parts = graph.symbols_with_id(key)
    if not parts:
        raise NotFoundError(f"No symbol or file {key!r}.")
    return merged(parts)


def details(graph: Graph, symbol: Symbol, routes: list[Route]) -> dict[str, Any]:
    incoming, outgoing = calls.callers(graph, symbol), calls.callees(graph, symbol)
    return symbol_data(symbol) | {
        "first_line": symbol.first_line,
        "owner": owner_of(symbol.id, lambda key: bool(graph.symbols_with_id(key))),
        "callers": _by_symbol(incoming.calls),
        "possible": _by_symbol(incoming.possible),
        "references": _by_symbol(incoming.references),
        "callees": _by_symbol(outgoing.calls),
        "unresolved": len(outgoing.unresolved),
        "routes": [route_data(route) for route in routes if _is_handled_in(route, symbol)],
    }


def _is_handled_in(route: Route, symbol: Symbol) -> bool:
    return f"{route.handler}.".startswith(f"{symbol.id}.") or route.handler.startswith(f"{symbol.id}::")


def _by_symbol(uses: Iterable[calls.Use]) -> dict[str, Any]:
    """A row for each symbol and confidence, at its first site."""
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for use in uses:
        row = {"id": use.id, "line": use.line, "confidence": use.confidence, "sites": 0}
        rows.setdefault((use.id, use.confidence), row)["sites"] += 1
    return {"rows": list(rows.values())[:MAX_LISTED], "total": len(rows)}


def source_of(graph: Graph, path: str) -> dict[str, str]:
    """Only of a file that is indexed as code, and only the text that was indexed."""
    file = next((f for f in graph.files.values() if f.path == path and f.language and not f.skipped), None)
    if file is None:
        raise NotFoundError(f"{path!r} is not an indexed file.")
    lines = graph.read_lines(path)
    if lines is None:
        raise GraphkeepError(f"{path} has just changed, and is being read again.")
    return {"language": file.language, "text": "\n".join(lines)}
