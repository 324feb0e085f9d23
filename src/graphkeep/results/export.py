"""The result of `export`."""

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence, EdgeKind
from graphkeep.results.record import CommandResult, Record
from graphkeep.results.symbols import RouteRecord, SymbolRecord


class EdgeRecord(Record):
    kind: EdgeKind
    source: SymbolId
    target: SymbolId
    line: int
    confidence: Confidence
    carrier: str = ""  # the framework's part that takes the call there


class ExportResult(CommandResult):
    symbols: tuple[SymbolRecord, ...]
    edges: tuple[EdgeRecord, ...]
    routes: tuple[RouteRecord, ...]
