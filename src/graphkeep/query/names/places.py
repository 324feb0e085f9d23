"""The lines that spell a name, in code and in documents, each with how it uses the name."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import WRITTEN, Symbol
from graphkeep.core.name_words import forms_of, is_compound
from graphkeep.query.names.fields import fields_for
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.nesting import nested_hits
from graphkeep.query.names.routes import declarations, linking_lines, routes_named
from graphkeep.query.names.rules import NameKind, Usage, Verdict
from graphkeep.query.names.search import MAX_FILES, Found, is_locale, other_locales, search, search_the_rest
from graphkeep.query.names.usage import is_member, verdict_on
from graphkeep.query.text import part_around
from graphkeep.store.graph import Graph


class Place(NamedTuple):
    path: str
    line: int
    text: str  # masked, and of a long line only the part with the name
    symbol: Symbol  # the innermost symbol or part around it, or else the file
    usage: Usage
    other_locales: int  # that spell it too
    kind: NameKind  # what the line takes the name for
    hit: Hit


class Spelled(NamedTuple):
    """The places of one name."""

    name: str
    places: list[Place]
    is_cut: bool = False  # so many files spell it that not all were read
    unread: tuple[str, ...] = ()  # files that are not indexed, and may spell it
    hidden: int = 0  # denied files that may
    near: tuple[SymbolId, ...] = ()  # symbols that may have been meant

    @property
    def kind(self) -> NameKind:
        """What most of its definitions, or else of its uses, take it for."""
        kinds = [place for place in self.places if place.kind and place.hit.is_whole]
        defined = [place for place in kinds if place.usage is Usage.DEFINED]
        counted = Counter(place.kind for place in defined or kinds).most_common(1)
        return counted[0][0] if counted else NameKind.NONE

    @property
    def is_clear(self) -> bool:
        """Whether nothing spells it, and nothing that might was left unread."""
        return not (self.places or self.is_cut or self.unread or self.hidden)


def places_spelling(graph: Graph, name: str, max_files: int = MAX_FILES) -> list[Place]:
    """Production files come first, by path. No more is read once `max_files` have been found to spell it."""
    return spelled(graph, name, max_files).places


def spelled(graph: Graph, name: str, max_files: int = MAX_FILES, kind: NameKind = NameKind.NONE) -> Spelled:
    """`kind` is what the name is known to be, though no line may say so any more."""
    if not name.strip() or "\n" in name:
        return Spelled(name, [])
    whole = search(graph, forms_of(name), max_files)
    nested = nested_hits(graph, name)
    found = Found([*whole.hits, *nested.hits], whole.is_cut or nested.is_cut)
    if not found.hits and not found.is_cut:
        found = search_the_rest(graph, forms_of(name))
    result = Spelled(name, _by_routes(graph, name, places_of(graph, found.hits)), found.is_cut)
    if result.kind is NameKind.TRANSLATION and all(place.usage is not Usage.DEFINED for place in result.places):
        rest = [*search_the_rest(graph, [name], is_locale).hits, *nested_hits(graph, name, in_other_locales=True).hits]
        result.places.extend(place for place in places_of(graph, rest) if place.usage is Usage.DEFINED)
    result = result._replace(places=[_within(place, result.kind) for place in result.places])
    if more := _implied(graph, name, kind or result.kind):
        taken = {(place.path, place.line) for place in result.places}
        result.places.extend(place for place in more if (place.path, place.line) not in taken)
    if linked := {(place.path, place.line): place for place in _linked(graph, name)}:
        result.places[:] = [*linked.values(), *(p for p in result.places if (p.path, p.line) not in linked)]
    if result.kind is NameKind.COLUMN and "." in name:
        taken_by_others = _uses_of_namesakes(graph, name)
        result.places[:] = [p for p in result.places if (p.path, p.line, _column_of(p.hit)) not in taken_by_others]
    result.places.sort(key=lambda place: (place.hit.text.file.is_test, place.path, place.line))
    return result


def _linked(graph: Graph, name: str) -> list[Place]:
    """Where types lead code to a schema's column, the edge says more than the line does."""
    last = name.rpartition(".")[2]
    columns = [s for s in graph.symbols_named(last) if s.kind is SymbolKind.COLUMN and s.qualified_name == name]
    edges = [edge for column in columns for edge in graph.edges_to(column.id)]
    lines = {(edge.path, edge.line) for edge in edges}
    written = {(edge.path, edge.line) for edge in edges if edge.receiver == WRITTEN}
    keys = {file.key for path, _ in lines if (file := graph.file_at(path))}
    hits = search(graph, [last], first=keys, only_first=True).hits if keys else []
    places = places_of(graph, [hit for hit in hits if (hit.path, hit.line) in lines])
    return [
        p._replace(usage=Usage.SET if (p.path, p.line) in written else Usage.READ, kind=NameKind.COLUMN) for p in places
    ]


def _by_routes(graph: Graph, name: str, places: list[Place]) -> list[Place]:
    """For a route's name, an edge shows that a line reads it, and the route shows where it is defined."""
    routes = routes_named(graph, name)
    linking = linking_lines(routes)
    by_line = {(place.path, place.line): place for place in places}
    for line in linking.intersection(by_line):
        by_line[line] = by_line[line]._replace(usage=Usage.READ, kind=NameKind.ROUTE)
    defining = {place.path for place in places if (place.usage, place.kind) == (Usage.DEFINED, NameKind.ROUTE)}
    for place in places_of(graph, declarations(graph, [route for route in routes if route.file not in defining])):
        by_line[place.path, place.line] = place._replace(usage=Usage.DEFINED, kind=NameKind.ROUTE)
    return list(by_line.values())


def _uses_of_namesakes(graph: Graph, name: str) -> set[tuple[str, int, int]]:
    """Where types lead code to another table's column of the same name."""
    columns = [symbol for symbol in graph.symbols_named(name.rpartition(".")[2]) if symbol.kind is SymbolKind.COLUMN]
    uses: dict[bool, set[tuple[str, int, int]]] = {True: set(), False: set()}
    for column in columns:
        uses[column.qualified_name == name] |= {(e.path, e.line, e.column) for e in graph.edges_to(column.id)}
    # A table's name in SQL need not be its model's.
    return uses[False] - uses[True] if uses[True] else set()


def _column_of(hit: Hit) -> int:
    return hit.start - hit.text.content.rfind("\n", 0, hit.start) - 1


def _within(place: Place, kind: NameKind) -> Place:
    """The last step of a translation's key often repeats the name of a column or a setting, and is not that."""
    is_other = kind and place.kind is NameKind.TRANSLATION and kind is not place.kind
    return place._replace(usage=Usage.MENTIONED, kind=NameKind.NONE) if is_other else place


def places_of(graph: Graph, hits: Iterable[Hit]) -> list[Place]:
    """One for each line. Of several occurrences, the first counts that says the most."""
    best: dict[tuple[str, int], tuple[Hit, Verdict]] = {}
    for hit in hits:
        verdict, known = verdict_on(hit), best.get((hit.path, hit.line))
        if known is None or _weight(verdict) > _weight(known[1]):
            best[hit.path, hit.line] = hit, verdict
    translations = {(hit.text.file, hit.name) for hit, _ in best.values() if hit.text.is_translation}
    locales = {(file, name): other_locales(graph, file, name) for file, name in translations}
    return [
        Place(
            hit.path, hit.line, _excerpt(hit), hit.symbol, usage, locales.get((hit.text.file, hit.name), 0), kind, hit
        )
        for hit, (usage, kind, _) in best.values()
    ]


def _weight(verdict: Verdict) -> tuple[bool, bool]:
    return verdict.usage is not Usage.MENTIONED, bool(verdict.kind)


def _implied(graph: Graph, name: str, kind: NameKind) -> list[Place]:
    """Where a library derives one name from the other: a route's helpers, and the field for a column or a setting."""
    if kind is NameKind.ROUTE and name.isidentifier():
        helpers = places_of(graph, search(graph, [f"{name}_path", f"{name}_url"]).hits)
        return [place._replace(usage=Usage.READ, kind=kind) for place in helpers if not place.hit.is_comment]
    fields = fields_for(graph, name, kind)
    if not fields:
        return _in_lower_case(graph, name) if kind is NameKind.VARIABLE and is_compound(name) else []
    keys = {file.key for field in fields if (file := graph.file_at(field.path))}
    found = search(graph, sorted({field.name for field in fields}), first=keys, only_first=True)
    places = places_of(graph, [hit for hit in found.hits if hit.declared in fields])
    return [place._replace(usage=Usage.DEFINED, symbol=place.hit.declared or place.symbol) for place in places]


def _in_lower_case(graph: Graph, name: str) -> list[Place]:
    """A macro in a file of settings may declare a variable so, and give code a getter for it."""
    places = [place for place in places_of(graph, search(graph, [name.lower()]).hits) if place.hit.text.is_code]
    declared = [p for p in places if (p.usage, p.kind) == (Usage.DEFINED, NameKind.KEY) and not p.hit.literal]
    reads = [place for place in places if place.usage is Usage.READ and is_member(place.hit)]
    return [place._replace(kind=NameKind.VARIABLE) for place in [*declared, *reads]] if declared else []


def _excerpt(hit: Hit) -> str:
    return part_around(hit.text.lines[hit.line - 1], _column_of(hit))
