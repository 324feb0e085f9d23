"""The results of `show` and `describe`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from graphkeep.results.notes import AnnotationsRecord, SubsystemRecord, SummaryRecord
from graphkeep.results.places import PlacesResult
from graphkeep.results.record import extra
from graphkeep.results.symbols import SymbolRecord

if TYPE_CHECKING:
    from graphkeep.core.model import Symbol
    from graphkeep.query.names.places import Spelled
    from graphkeep.query.relations.listings import CalleeListing, CallerListing


class _WithSource(SymbolRecord):
    source: str
    outline: tuple[SymbolRecord, ...]


class ShownSymbol(AnnotationsRecord, _WithSource):
    declaration: "Symbol" = extra()


class ShowResult(PlacesResult):
    symbols: tuple[ShownSymbol, ...]
    subsystems: tuple[SubsystemRecord, ...] = ()  # the one that was asked for
    settings: "tuple[Spelled, ...]" = extra(default=())  # where text uses the fields and variables that are shown
    file_summaries: Mapping[str, SummaryRecord | None] = extra(default={})  # of that one's files
    # Of each symbol, where they were asked for. A file's callees are left out.
    relations: "tuple[tuple[CallerListing, CalleeListing | None], ...]" = extra(default=())
