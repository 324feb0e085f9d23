"""The whole graph as plain data. The same code gives the same bytes."""

from collections import defaultdict

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, Confidence, EdgeKind
from graphkeep.core.model import PASSED, Edge, Symbol
from graphkeep.query.lookup import merged
from graphkeep.query.members import reaching
from graphkeep.store.graph import Graph

# A name that more symbols share is no guess worth an edge.
MAX_GUESSES = 3

# The path, line and column of a site, then its kind, source, target, confidence and carrier.
EdgeRow = tuple[str, int, int, EdgeKind, SymbolId, SymbolId, Confidence, str]


def exported_symbols(graph: Graph) -> dict[SymbolId, Symbol]:
    declarations = defaultdict(list)
    for symbol in graph.all_symbols():
        declarations[symbol.id].append(symbol)
    return {key: merged(parts) for key, parts in declarations.items()}


def exported_edges(graph: Graph, symbols: dict[SymbolId, Symbol]) -> list[EdgeRow]:
    # An override is found from its class, which may be in another file, so it takes the member's own place.
    edges = [
        edge._replace(path=member.path, line=member.line)
        if edge.kind == EdgeKind.OVERRIDES and (member := symbols.get(edge.source))
        else edge
        for edge in graph.all_edges()
    ]
    known = {(edge.target, edge.path, edge.line, edge.column) for edge in edges}
    edges += [
        edge for edge in _guesses(graph, symbols) if (edge.target, edge.path, edge.line, edge.column) not in known
    ]
    return sorted({(e.path, e.line, e.column, e.kind, e.source, e.target, e.confidence, e.carrier) for e in edges})


def _guesses(graph: Graph, symbols: dict[SymbolId, Symbol]) -> list[Edge]:
    by_name, calls = defaultdict(list), defaultdict(list)
    for symbol in symbols.values():
        if symbol.kind in CALLABLE_KINDS | CLASS_KINDS:
            by_name[symbol.name].append(symbol)
    for call in graph.all_unresolved():
        calls[call.name].append(call)
    return [
        Edge(kind, call.source, symbol.id, call.path, call.line, call.column, Confidence.GUESS)
        for name, candidates in by_name.items()
        if len(candidates) <= MAX_GUESSES
        for symbol in candidates
        for call in reaching(graph, calls[name], symbol)
        for kind in [EdgeKind.REFERENCES if call.receiver == PASSED else EdgeKind.CALLS]
    ]
