"""What only the page asks of the graph."""

from collections import Counter

from graphkeep import languages
from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.ids import SymbolId, is_within
from graphkeep.core.model import Route, Symbol
from graphkeep.query.lookup import merged, owner_of
from graphkeep.query.relations.calls import Use, callees, callers
from graphkeep.query.relations.dependents import Step
from graphkeep.query.relations.impact import impact_of
from graphkeep.query.relations.path import way_between
from graphkeep.results.page import FileSource, Project, RelatedSymbol, RelatedSymbols, SymbolDetails, Trail, TrailStep
from graphkeep.results.symbols import RouteRecord
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

MAX_RELATED = 100


def project_of(workspace: Workspace, *, has_annotations: bool) -> Project:
    layers = tuple(name for name, _ in workspace.config.layers)
    return Project(name=workspace.root.name, layers=layers, has_annotations=has_annotations)


def symbol_details(graph: Graph, key: str, routes: list[Route]) -> SymbolDetails:
    symbol = _exactly(graph, key)
    incoming, outgoing = callers(graph, symbol), callees(graph, symbol)
    return SymbolDetails.of(
        symbol,
        first_line=symbol.first_line,
        owner=owner_of(symbol.id, lambda owner: bool(graph.symbols_with_id(owner))),
        callers=_by_symbol(incoming.calls),
        possible=_by_symbol(incoming.possible),
        references=_by_symbol(incoming.references),
        callees=_by_symbol(outgoing.calls),
        unresolved=len(outgoing.unresolved),
        routes=tuple(RouteRecord.of(route) for route in routes if is_within(route.handler, symbol.id)),
    )


def file_source(graph: Graph, path: str) -> FileSource:
    """Only of a file that is indexed as code, and only the text that was indexed."""
    file = next((f for f in graph.files.values() if f.path == path and f.language and not f.skipped), None)
    if file is None:
        raise NotFoundError(f"{path!r} is not an indexed file.")
    lines, entry = graph.read_lines(path), languages.entry_for(path)
    if lines is None:
        raise GraphkeepError(f"{path} has just changed, and is being read again.")
    return FileSource(language=file.language, highlighting=entry.highlighting if entry else "", text="\n".join(lines))


def impact_trail(graph: Graph, key: str) -> Trail:
    found = impact_of(graph, _exactly(graph, key))
    steps = [_lit(step, distance) for step, distance in found.dependents]
    steps += [_lit(step, distance, is_test=True) for step, distance in found.tests]
    routes = tuple(map(RouteRecord.of, found.routes))
    return Trail(steps=tuple(steps), routes=routes, complete=found.is_complete, reversed=False)


def path_trail(graph: Graph, start: str, end: str) -> Trail:
    way = way_between(graph, [_exactly(graph, start)], [_exactly(graph, end)])
    steps = tuple(_lit(step, distance) for distance, step in enumerate(way.steps, 1))
    return Trail(steps=steps, routes=(), complete=way.is_complete, reversed=way.is_reversed)


def _exactly(graph: Graph, key: str) -> Symbol:
    parts = graph.symbols_with_id(SymbolId(key))
    if not parts:
        raise NotFoundError(f"No symbol or file {key!r}.")
    return merged(parts)


def _lit(step: Step, distance: int, *, is_test: bool = False) -> TrailStep:
    return TrailStep(id=step.id, target=step.target, confidence=step.confidence, distance=distance, is_test=is_test)


def _by_symbol(uses: list[Use]) -> RelatedSymbols:
    """A row for each symbol and confidence, at its first site."""
    sites = Counter((use.id, use.confidence) for use in uses)
    lines = {(use.id, use.confidence): use.line for use in reversed(uses)}
    rows = (
        RelatedSymbol(id=key, line=lines[key, confidence], confidence=confidence, sites=number)
        for (key, confidence), number in list(sites.items())[:MAX_RELATED]
    )
    return RelatedSymbols(rows=tuple(rows), total=len(sites))
