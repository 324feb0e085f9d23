"""`show`, and `describe`, which adds each symbol's callers and callees."""

from graphkeep.api.access import Access
from graphkeep.api.namesakes import Namesakes
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import SUBSYSTEM_PREFIX, Symbol
from graphkeep.query.lookup import find
from graphkeep.query.structure.show import source_or_outline
from graphkeep.results.show import ShownSymbol, ShowResult
from graphkeep.results.symbols import SymbolRecord
from graphkeep.store.graph import Graph


def show_result(access: Access, name: str, namesakes: int | None, limit: int | None = None) -> ShowResult:
    """With a `limit`, it has that many lines of each list of callers and callees."""

    def answer(graph: Graph) -> ShowResult:
        if name.startswith(SUBSYSTEM_PREFIX):
            return _subsystem(graph, name)
        named = Namesakes(find(graph, name, access.folder), namesakes, limit or 0)
        result = ShowResult(symbols=tuple(_shown(graph, part) for parts in named.declarations for part in parts))
        return named.named_in(result if limit is None else _with_relations(graph, result, named.symbols, limit))

    return access.answer(answer)


def _shown(graph: Graph, symbol: Symbol) -> ShownSymbol:
    found = source_or_outline(graph, symbol)
    outline = tuple(map(SymbolRecord.of, found.outline))
    shown = ShownSymbol.of(symbol, source=found.source, outline=outline, declaration=symbol)
    if not graph.annotations:
        return shown
    from graphkeep.api.annotations import annotations_on

    return shown._replace(**vars(annotations_on(graph, symbol.id)))


def _with_relations(graph: Graph, result: ShowResult, symbols: list[Symbol], limit: int) -> ShowResult:
    from graphkeep.query.relations.calls import callees, callers
    from graphkeep.query.relations.listings import callee_listing, caller_listing

    relations = tuple(
        (
            caller_listing(graph, callers(graph, symbol), limit),
            None if symbol.kind == SymbolKind.FILE else callee_listing(graph, callees(graph, symbol), limit),
        )
        for symbol in symbols
    )
    return result._replace(relations=relations)


def _subsystem(graph: Graph, name: str) -> ShowResult:
    from graphkeep.api.annotations import subsystem_record, summary_record
    from graphkeep.query.notes.annotations import annotations_of

    subsystem = annotations_of(graph).subsystem_named(name)
    summaries = {path: summary_record(graph, path) for path in subsystem.files}
    return ShowResult(symbols=(), subsystems=(subsystem_record(graph, subsystem),), file_summaries=summaries)
