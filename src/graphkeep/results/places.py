"""PLACE, the record of a line that spells a name."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from graphkeep.core.ids import SymbolId
from graphkeep.results.namesakes import NamedResult
from graphkeep.results.record import Record, extra

if TYPE_CHECKING:
    from graphkeep.query.names.places import Spelled
    from graphkeep.query.names.rules import Usage


class PlaceRecord(Record):
    id: SymbolId  # of the symbol or part around it
    path: str
    line: int
    usage: "Usage"
    text: str
    other_locales: int


class PlacesResult(NamedResult):
    """Of a name that is no symbol, all places. Of a symbol, those that are not among its sites."""

    places: tuple[PlaceRecord, ...] = ()
    unread: tuple[str, ...] = ()  # files that are not indexed, and may spell it
    more_places: bool = False  # there may be some that are not listed
    spelled: "Spelled | None" = extra(default=None)  # if the name is no symbol's, or a table's too


def place_fields(spellings: "Iterable[Spelled | None]") -> dict[str, object]:
    """Those of a `PlacesResult` that have something to say."""
    found = [own for own in spellings if own]
    places = {(place.path, place.line): place for own in found for place in own.places}
    fields = {
        "places": tuple(
            PlaceRecord(
                id=p.symbol.id, path=p.path, line=p.line, usage=p.usage, text=p.text, other_locales=p.other_locales
            )
            for p in places.values()
        ),
        "unread": tuple(sorted({path for own in found for path in own.unread})),
        "more_places": any(own.is_cut or own.hidden for own in found),
    }
    return {name: value for name, value in fields.items() if value}
