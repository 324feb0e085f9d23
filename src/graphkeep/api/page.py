"""What only the page asks of the graph."""

from collections import Counter

from graphkeep import languages
from graphkeep.core.document_kinds import Format
from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.ids import SymbolId, is_within
from graphkeep.core.kinds import PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Route, Symbol
from graphkeep.query.impact.impact import impact_of
from graphkeep.query.lookup import merged, owner_of
from graphkeep.query.names.meaning import UNLINKED_KINDS, meaning
from graphkeep.query.names.places import Place, Spelled
from graphkeep.query.relations.calls import Callers, Use, callees, callers
from graphkeep.query.relations.dependents import Step
from graphkeep.query.relations.listings import caller_listing
from graphkeep.query.relations.path import way_between
from graphkeep.query.search.mentions import DATA_KINDS
from graphkeep.query.structure.picture import file_kind
from graphkeep.results.page import (
    FileSource,
    Member,
    Members,
    Project,
    RelatedSymbol,
    RelatedSymbols,
    SpelledLine,
    SpelledLines,
    SymbolDetails,
    Trail,
    TrailStep,
)
from graphkeep.results.symbols import RouteRecord
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

MAX_RELATED = 100
MAX_MEMBERS = 500
# The grammars of highlight.js for documents. page/build.mjs reads their names from here.
HIGHLIGHTING = {
    **dict.fromkeys([Format.TOML, Format.INI, Format.ENV], "ini"),
    **dict.fromkeys([Format.XML, Format.HTML, Format.GO_TEMPLATE, Format.ANGULAR, Format.THYMELEAF], "xml"),
    **dict.fromkeys([Format.JSP, Format.HEEX, Format.HANDLEBARS], "xml"),
    **dict.fromkeys([Format.DJANGO, Format.TWIG], "django"),
    **dict.fromkeys([Format.CSS, Format.SCSS, Format.LESS], "scss"),
    Format.YAML: "yaml",
    Format.JSON: "json",
    Format.PROPERTIES: "properties",
    Format.SQL: "sql",
    Format.MARKDOWN: "markdown",
    Format.DOCKERFILE: "dockerfile",
    Format.MAKEFILE: "makefile",
    Format.PROTOBUF: "protobuf",
    Format.GRAPHQL: "graphql",
}


def project_of(workspace: Workspace, *, has_annotations: bool) -> Project:
    layers = tuple(name for name, _ in workspace.config.layers)
    return Project(name=workspace.root.name, layers=layers, has_annotations=has_annotations)


def symbol_details(graph: Graph, key: str, routes: list[Route], *, with_text: bool) -> SymbolDetails:
    """`with_text` adds the lines that spell its name, which may be those of any document."""
    symbol = _exactly(graph, key)
    incoming, outgoing = callers(graph, symbol), callees(graph, symbol)
    file = graph.file_at(symbol.path) if symbol.kind is SymbolKind.FILE else None
    is_part = symbol.kind in PART_KINDS
    return SymbolDetails.of(
        symbol,
        label=file_kind(file) if file else symbol.kind,
        first_line=symbol.first_line,
        owner=symbol.path if is_part else owner_of(symbol.id, lambda owner: bool(graph.symbols_with_id(owner))),
        callers=_by_symbol(incoming.calls),
        possible=_by_symbol(incoming.possible),
        references=_by_symbol([use for use in incoming.references if not use.writes]),
        writes=_by_symbol([use for use in incoming.references if use.writes]),
        callees=_by_symbol(outgoing.calls),
        members=_members(graph, symbol),
        spelled=_spelled(graph, incoming) if with_text else SpelledLines(rows=(), total=0),
        unresolved=len(outgoing.unresolved),
        routes=tuple(RouteRecord.of(route) for route in routes if is_within(route.handler, symbol.id)),
    )


def file_source(graph: Graph, path: str) -> FileSource:
    """Only of a file that is indexed, and only the text that was indexed."""
    file = graph.file_at(path)
    if file is None or file.skipped:
        raise NotFoundError(f"{path!r} is not an indexed file.")
    lines = graph.read_lines(path)
    if lines is None:
        raise GraphkeepError(f"{path} has just changed, and is being read again.")
    entry = next((entry for entry in languages.TABLE if entry.name == file.language), None)
    highlighting = entry.highlighting if entry else HIGHLIGHTING.get(file.format, "")
    return FileSource(language=file.language or file.format, highlighting=highlighting, text="\n".join(lines))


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


def _members(graph: Graph, owner: Symbol) -> Members:
    if owner.kind not in {SymbolKind.FILE, *TYPE_KINDS, *PART_KINDS}:
        return Members(rows=(), total=0)
    declared = {symbol.id: symbol for symbol in reversed(graph.symbols_in(owner.path)[1:])}
    found = [
        Member(id=key, kind=symbol.kind, line=symbol.line)
        for key, symbol in reversed(declared.items())
        if symbol.kind in DATA_KINDS and key != owner.id and owner_of(key, declared.__contains__) == owner.id
    ]
    return Members(rows=tuple(found[:MAX_MEMBERS]), total=len(found))


def _spelled(graph: Graph, found: Callers) -> SpelledLines:
    """A part stands for its name. Of any other symbol, they are the lines that no edge accounts for."""
    symbol = found.symbol
    if symbol.kind is SymbolKind.SECTION:
        places = []
    elif symbol.kind in UNLINKED_KINDS:
        places = [place for place in _places_of_part(graph, symbol) if place[:2] != (symbol.path, symbol.line)]
    else:
        places = caller_listing(graph, found, 0).unlinked.places
    rows = (SpelledLine(id=p.symbol.id, line=p.line, text=p.text, usage=p.usage) for p in places[:MAX_RELATED])
    return SpelledLines(rows=tuple(rows), total=len(places))


def _places_of_part(graph: Graph, part: Symbol) -> list[Place]:
    try:
        meant = meaning(graph, part.id, graph.root)
    except GraphkeepError:
        # Its name is put together, as a nested rule's is.
        return []
    return meant.places if isinstance(meant, Spelled) else []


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
