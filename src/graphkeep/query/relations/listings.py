"""Callers and callees with what a reader wants beside them: each site's line of code, and each target's place."""

from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import is_compound
from graphkeep.query.lookup import by_id, owner_name
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.search import files_with_words
from graphkeep.query.names.unlinked import DATA_KINDS, unlinked
from graphkeep.query.relations.calls import Callees, Callers, Use
from graphkeep.query.relations.dependents import is_rendered
from graphkeep.query.relations.entries import entered_by
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test


class CallerListing(NamedTuple):
    found: Callers
    hidden: int  # uses in files that are left out
    code: dict[tuple[str, int], str]  # by path and line
    unlinked: Spelled
    is_template: bool
    entered: str  # why a framework may run it, if no call is linked


class CalleeListing(NamedTuple):
    found: Callees
    targets: dict[SymbolId, Symbol]


def caller_listing(graph: Graph, found: Callers, limit: int, *, with_places: bool = True) -> CallerListing:
    """Files are read only for the first `limit` sites of each list."""
    symbol = found.symbol
    if symbol.kind == SymbolKind.FIELD and found.possible and not is_compound(symbol.name):
        near = {file.path for file in graph.files_among(files_with_words(graph, owner_name(symbol))).values()}
        found = found._replace(possible=sorted(found.possible, key=lambda u: (is_test(u.path), u.path not in near)))
    reads, writes = (accesses(found, writes=kind) for kind in (False, True))
    code = {}
    for use in [*found.calls[:limit], *found.possible[:limit], *reads[:limit], *writes[:limit]]:
        lines = graph.lines(use.path)
        if lines and use.line <= len(lines):
            code[use.path, use.line] = lines[use.line - 1].strip()
    listed = {(use.path, use.line) for use in [*found.calls, *found.possible, *found.references]}
    is_thorough = not found.calls and not (found.references and symbol.kind in DATA_KINDS)
    places = unlinked(graph, symbol, listed, is_thorough=is_thorough) if with_places else Spelled(symbol.name, [])
    entered = "" if found.calls else entered_by(graph, symbol)
    return CallerListing(found, hidden_uses(graph, [symbol.id]), code, places, is_rendered(graph, symbol), entered)


def accesses(found: Callers, *, writes: bool) -> list[Use]:
    """The reads or the writes, one for each line."""
    return list({(use.path, use.line): use for use in found.references if use.writes == writes}.values())


def callee_listing(graph: Graph, found: Callees, limit: int) -> CalleeListing:
    return CalleeListing(found, {use.id: target for use in found.calls[:limit] if (target := by_id(graph, use.id))})
