"""The uses that an edit has cut off from a route or a schema's column. Only the earlier graph has their edges."""

import re
from collections.abc import Iterator
from contextlib import closing

from graphkeep.core.kinds import SCHEMA_KINDS, ChangeKind, Confidence
from graphkeep.core.model import NO_COLUMN, Edge, Edited, quiet
from graphkeep.index.altered import altered
from graphkeep.store import database
from graphkeep.store.graph import Graph
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.workspace import Workspace

# A line that may declare, name or mount a route. Linking the earlier state is too slow to do for every edit.
ROUTING = re.compile(
    rb"(?i)rout|mapping|prefix|resource|namespace|controller|[\"'`]/|/[\"'`]|\b(?:path|url|as|name)\s*[(:=]"
    rb"|(?:^\s*|[@\[]|(?:app|api)\.)(?:http)?(?:get|post|put|patch|delete|use)\b"
)


def lost_uses(workspace: Workspace, graph: Graph, edits: list[Edited], earlier: dict[str, bytes]) -> list[Edge]:
    """`earlier` has the former text of each changed file that had one. The edges have today's lines."""
    removed = [symbol for symbol, how in edits if how == ChangeKind.REMOVED and symbol.kind in SCHEMA_KINDS]
    if not removed and not any(_may_lose_route(graph, path, text) for path, text in earlier.items()):
        return []
    added = sorted({symbol.path for symbol, _ in edits} - earlier.keys())
    with (
        closing(WholeGraph(database.connect(workspace.store), workspace.root)) as present,
        altered(workspace, present, earlier, added, quiet) as past,
    ):
        columns = [edge for symbol in removed for edge in past.edges_to(symbol.id)]
        return [*_still_there(graph, earlier, columns), *_stranded_requests(graph, past, earlier)]


def _may_lose_route(graph: Graph, path: str, text: bytes) -> bool:
    kept = {line.strip().encode(errors="replace") for line in graph.true_lines(path) or ()}
    is_edited = any(ROUTING.search(line) for line in text.split(b"\n") if line.strip() not in kept)
    return is_edited and graph.knows_requests()


def _stranded_requests(graph: Graph, past: Graph, earlier: dict[str, bytes]) -> Iterator[Edge]:
    """Those that now reach neither their former handler nor a route of the same address."""
    reached = {
        (by.path, by.line, end)
        for route in graph.routes()
        for by in route.callers
        for end in (route.handler, f"{route.method} {route.pattern}")
    }
    for route in past.routes():
        ends = (route.handler, f"{route.method} {route.pattern}")
        requests = [
            Edge(by.kind, by.id, route.handler, by.path, by.line, NO_COLUMN, Confidence.INFERRED, carrier=by.carrier)
            for by in route.callers
        ]
        for edge in _still_there(graph, earlier, requests):
            if not any((edge.path, edge.line, end) in reached for end in ends):
                yield edge


def _still_there(graph: Graph, earlier: dict[str, bytes], edges: list[Edge]) -> Iterator[Edge]:
    """A site in a changed file counts if its symbol still has that line."""
    for edge in edges:
        for user in graph.symbols_with_id(edge.source)[:1] if graph.shows(edge.target) else ():
            if edge.path not in earlier:
                yield edge
                continue
            former = b"".join(earlier[edge.path].split(b"\n")[edge.line - 1 : edge.line]).decode(errors="replace")
            lines = enumerate((graph.true_lines(edge.path) or [])[user.first_line - 1 : user.end_line], user.first_line)
            if same := [number for number, line in lines if line.strip() == former.strip()]:
                yield edge._replace(line=min(same, key=lambda number: abs(number - edge.line)))
