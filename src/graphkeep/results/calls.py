"""The results of `callers` and `callees`."""

from typing import TYPE_CHECKING

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence
from graphkeep.results.namesakes import NamedResult
from graphkeep.results.places import PlacesResult
from graphkeep.results.record import Record, extra

if TYPE_CHECKING:
    from graphkeep.query.relations.listings import CalleeListing, CallerListing


class SiteRecord(Record):
    id: SymbolId  # the symbol at its far end
    path: str
    line: int
    column: int
    confidence: Confidence
    via: SymbolId  # the overridden member or the class that the site names instead
    writes: bool  # it sets a field or property
    carrier: str  # the framework's part that takes the call there


class CallerSite(SiteRecord):
    target: SymbolId


class CalleeSite(SiteRecord):
    source: SymbolId


class NotShown(Record):
    target: SymbolId
    uses: int


class UnresolvedCall(Record):
    name: str
    path: str
    line: int


class CallersResult(PlacesResult):
    callers: tuple[CallerSite, ...]
    references: tuple[CallerSite, ...]
    not_shown: tuple[NotShown, ...] = ()
    listings: "tuple[CallerListing, ...]" = extra(default=())


class CalleesResult(NamedResult):
    callees: tuple[CalleeSite, ...]
    unresolved: tuple[UnresolvedCall, ...]
    listings: "tuple[CalleeListing, ...]" = extra(default=())
