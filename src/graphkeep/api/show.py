"""`show`, and `describe`, which adds each symbol's callers and callees."""

from graphkeep.api import defaults
from graphkeep.api.access import Access
from graphkeep.api.namesakes import Namesakes
from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import SUBSYSTEM_PREFIX, Symbol
from graphkeep.core.name_words import is_compound
from graphkeep.query.lookup import require_name, symbols_meant
from graphkeep.query.names.meaning import meaning, table_named
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.unlinked import used_in_text
from graphkeep.query.structure.show import source_or_outline
from graphkeep.results.namesakes import MAX_IN_TEXT
from graphkeep.results.places import place_fields
from graphkeep.results.show import ShownSymbol, ShowResult
from graphkeep.results.symbols import SymbolRecord
from graphkeep.store.graph import Graph

MAX_PARTS = 40
# Their callees are left out.
CALL_NOTHING = PART_KINDS | {SymbolKind.FILE, SymbolKind.FIELD}


def show_result(access: Access, name: str, namesakes: int | None, limit: int | None = None) -> ShowResult:
    """With a `limit`, it has that many lines of each list of callers and callees."""

    def answer(graph: Graph) -> ShowResult:
        if name.startswith(SUBSYSTEM_PREFIX):
            return _subsystem(graph, name)
        require_name(name)
        # A part that is given by its id or its place is shown itself.
        meant = symbols_meant(graph, name, access.folder) or meaning(graph, name, access.folder)
        if isinstance(meant, Spelled):
            return _of_name(graph, meant, limit or defaults.SITE_LINES)
        named = Namesakes(meant, namesakes, limit or 0)
        result = ShowResult(symbols=tuple(_shown(graph, part) for parts in named.declarations for part in parts))
        result = (
            _with_relations(graph, result, named.symbols, limit)
            if limit
            else _with_settings(graph, result, named.symbols)
        )
        table = table_named(graph, name)
        spellings = [*result.settings, *(listing.unlinked for listing, _ in result.relations), table]
        return named.named_in(result)._replace(
            spelled=table, limit=limit or defaults.SITE_LINES, **place_fields(spellings)
        )

    return access.answer(answer)


def _of_name(graph: Graph, found: Spelled, limit: int) -> ShowResult:
    """Its parts were not asked for one by one, so their values are masked."""
    declared = (place.hit.declared for place in found.places)
    parts = [part for part in dict.fromkeys(declared) if part and part.kind in PART_KINDS]
    shown = tuple(_shown(graph, part, is_masked=True) for part in parts[:MAX_PARTS])
    return ShowResult(symbols=shown, spelled=found, limit=limit)._replace(**place_fields([found]))


def _with_settings(graph: Graph, result: ShowResult, symbols: list[Symbol]) -> ShowResult:
    """The value of a field or variable may come from configuration, which its source does not tell."""
    values = [s for s in symbols if s.kind in (SymbolKind.FIELD, SymbolKind.VARIABLE) and is_compound(s.name)]
    settings = tuple(used_in_text(graph, symbol) for symbol in values[:MAX_IN_TEXT])
    return result._replace(settings=settings)


def _shown(graph: Graph, symbol: Symbol, *, is_masked: bool = False) -> ShownSymbol:
    found = source_or_outline(graph, symbol, is_masked=is_masked)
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
            None if symbol.kind in CALL_NOTHING else callee_listing(graph, callees(graph, symbol), limit),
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
