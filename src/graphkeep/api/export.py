"""`export`."""

from graphkeep.api.access import Access
from graphkeep.query.structure.export import exported_edges, exported_symbols
from graphkeep.results.export import EdgeRecord, ExportResult
from graphkeep.results.symbols import RouteRecord, SymbolRecord
from graphkeep.store.graph import Graph


def export_result(access: Access) -> ExportResult:
    return access.answer(_whole)


def _whole(graph: Graph) -> ExportResult:
    symbols = exported_symbols(graph)
    edges = (
        EdgeRecord(kind=kind, source=source, target=target, line=line, confidence=confidence)
        for _, line, _, kind, source, target, confidence in exported_edges(graph, symbols)
    )
    return ExportResult(
        symbols=tuple(map(SymbolRecord.of, symbols.values())),
        edges=tuple(edges),
        routes=tuple(map(RouteRecord.of, graph.routes())),
    )
