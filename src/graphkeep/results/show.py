"""The results of `show` and `describe`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from graphkeep.results.namesakes import NamedResult
from graphkeep.results.notes import AnnotationsRecord, SubsystemRecord, SummaryRecord
from graphkeep.results.record import extra
from graphkeep.results.symbols import SymbolRecord

if TYPE_CHECKING:
    from graphkeep.core.model import Symbol
    from graphkeep.query.relations.listings import CalleeListing, CallerListing


class _WithSource(SymbolRecord):
    source: str
    outline: tuple[SymbolRecord, ...]


class ShownSymbol(AnnotationsRecord, _WithSource):
    declaration: "Symbol" = extra()


class ShowResult(NamedResult):
    symbols: tuple[ShownSymbol, ...]
    subsystems: tuple[SubsystemRecord, ...] = ()  # the one that was asked for
    file_summaries: Mapping[str, SummaryRecord | None] = extra(default={})  # of that one's files
    # Of each symbol, where they were asked for. A file's callees are left out.
    relations: "tuple[tuple[CallerListing, CalleeListing | None], ...]" = extra(default=())
