"""`export`: the whole graph, a diagram of its main parts, or cards."""

from pathlib import Path

from graphkeep.agents.table import AGENTS
from graphkeep.api.access import Access
from graphkeep.core.text import count
from graphkeep.query.structure.export import exported_edges, exported_symbols
from graphkeep.results.export import EdgeRecord, ExportResult
from graphkeep.results.record import TextResult
from graphkeep.results.symbols import RouteRecord, SymbolRecord
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def export_result(access: Access) -> ExportResult:
    return access.answer(_whole)


def mermaid_result(access: Access) -> TextResult:
    from graphkeep.query.structure.overview import main_parts, part_uses
    from graphkeep.render.diagrams import MERMAID_PARTS, mermaid

    def answer(graph: Graph) -> TextResult:
        parts = dict(list(main_parts(graph, MERMAID_PARTS).items())[:MERMAID_PARTS])
        return TextResult(text=mermaid(parts, part_uses(graph, parts)))

    return access.answer(answer)


def export_cards(access: Access, folder: Path | None) -> TextResult:
    """Cards are files that any agent can open, so the rules of all hold."""
    from graphkeep.render.card_folder import FOLDER, write_cards

    workspace = open_workspace(access.root)
    place = folder or workspace.store / FOLDER
    return access._replace(agents=list(AGENTS)).answer(
        lambda graph: TextResult(text=f"{count(write_cards(graph, place), 'card')} in {place}"), workspace
    )


def _whole(graph: Graph) -> ExportResult:
    symbols = exported_symbols(graph)
    edges = (
        EdgeRecord(kind=kind, source=source, target=target, line=line, confidence=confidence, carrier=carrier)
        for _, line, _, kind, source, target, confidence, carrier in exported_edges(graph, symbols)
    )
    return ExportResult(
        symbols=tuple(map(SymbolRecord.of, symbols.values())),
        edges=tuple(edges),
        routes=tuple(map(RouteRecord.of, graph.routes())),
    )
