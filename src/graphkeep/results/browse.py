"""The results of `map`, `grep` and `routes`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Route, Symbol
from graphkeep.results.notes import NoteRecord, SubsystemRecord
from graphkeep.results.record import CommandResult, Record, extra
from graphkeep.results.symbols import RouteRecord, SymbolRecord

if TYPE_CHECKING:
    from graphkeep.query.structure.overview import Part


class Hub(SymbolRecord):
    users: int  # files


class MapResult(CommandResult):
    files: Mapping[str, int]  # by language
    tests: int
    parts: "tuple[Part, ...]"
    hubs: tuple[Hub, ...]
    subsystems: tuple[SubsystemRecord, ...]
    notes: tuple[NoteRecord, ...]
    text: str = extra(default="")  # packed to the budget


class MatchingLine(Record):
    id: SymbolId  # of the symbol around it
    path: str
    line: int
    text: str
    other_locales: int  # of a translation, those that match too
    symbol: Symbol = extra()


class LeftOut(Record):
    path: str
    lines: int  # that match


class GrepResult(CommandResult):
    matches: tuple[MatchingLine, ...]
    generated: tuple[LeftOut, ...]
    limit: int = extra(default=0)  # lines of text


class RoutesResult(CommandResult):
    routes: tuple[RouteRecord, ...]
    broken_files: tuple[str, ...] = extra(default=())  # as `path:line`, those whose syntax error may hide routes
    filter: str = extra(default="")
    declared: tuple[Route, ...] = extra(default=())
    hidden: int = extra(default=0)  # calls of their handlers in files that are left out
