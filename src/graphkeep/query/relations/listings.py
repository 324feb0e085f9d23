"""Callers and callees with what a reader wants beside them: each site's line of code, and each target's place."""

from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.calls import Callees, Callers
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.store.graph import Graph


class CallerListing(NamedTuple):
    found: Callers
    hidden: int  # uses in files that are left out
    code: dict[tuple[str, int], str]  # by path and line


class CalleeListing(NamedTuple):
    found: Callees
    targets: dict[SymbolId, Symbol]


def caller_listing(graph: Graph, found: Callers, limit: int) -> CallerListing:
    """Files are read only for the first `limit` sites of each list."""
    code = {}
    for use in [*found.calls[:limit], *found.possible[:limit], *found.references[:limit]]:
        lines = graph.lines(use.path)
        if lines and use.line <= len(lines):
            code[use.path, use.line] = lines[use.line - 1].strip()
    return CallerListing(found, hidden_uses(graph, [found.symbol.id]), code)


def callee_listing(graph: Graph, found: Callees, limit: int) -> CalleeListing:
    return CalleeListing(found, {use.id: target for use in found.calls[:limit] if (target := by_id(graph, use.id))})
