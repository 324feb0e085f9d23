"""What only the page asks for."""

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence
from graphkeep.results.record import Record
from graphkeep.results.symbols import RouteRecord, SymbolRecord


class RelatedSymbol(Record):
    id: SymbolId
    line: int  # of its first site
    confidence: Confidence
    sites: int


class RelatedSymbols(Record):
    rows: tuple[RelatedSymbol, ...]
    total: int


class Member(Record):
    id: SymbolId
    kind: str
    line: int


class Members(Record):
    rows: tuple[Member, ...]
    total: int


class SpelledLine(Record):
    id: SymbolId  # of the symbol or part around it
    line: int
    text: str
    usage: str


class SpelledLines(Record):
    rows: tuple[SpelledLine, ...]
    total: int


class SymbolDetails(SymbolRecord):
    label: str  # its kind, and of a file whether it is a template or a document
    first_line: int
    owner: SymbolId
    callers: RelatedSymbols
    possible: RelatedSymbols
    references: RelatedSymbols  # of a field, its reads
    writes: RelatedSymbols
    callees: RelatedSymbols
    members: Members  # its fields or parts, which a picture may not show
    spelled: SpelledLines
    unresolved: int
    routes: tuple[RouteRecord, ...]


class FileSource(Record):
    language: str
    highlighting: str
    text: str


class TrailStep(Record):
    id: SymbolId
    target: SymbolId
    confidence: Confidence
    distance: int
    is_test: bool


class Trail(Record):
    """An impact or a path as the steps that a picture lights up."""

    steps: tuple[TrailStep, ...]
    routes: tuple[RouteRecord, ...]
    complete: bool
    reversed: bool


class Project(Record):
    name: str
    layers: tuple[str, ...]
    has_annotations: bool


class Pulse(Project):
    """Each of its marks changes with what it is named for."""

    edition: str  # the graph, the config and the annotations
    sessions: str
    flow: int
    root: str
