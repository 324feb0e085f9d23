"""`callers` and `callees`."""

from graphkeep.api.access import Access
from graphkeep.api.namesakes import Namesakes
from graphkeep.query.lookup import find
from graphkeep.query.names.meaning import meaning, table_named
from graphkeep.query.names.places import Spelled
from graphkeep.query.relations.calls import callees, callers
from graphkeep.query.relations.listings import callee_listing, caller_listing
from graphkeep.results.calls import CalleeSite, CalleesResult, CallerSite, CallersResult, NotShown, UnresolvedCall
from graphkeep.results.namesakes import MAX_IN_TEXT
from graphkeep.results.places import place_fields
from graphkeep.store.graph import Graph


def callers_result(access: Access, name: str, limit: int, namesakes: int | None) -> CallersResult:
    def answer(graph: Graph) -> CallersResult:
        meant = meaning(graph, name, access.folder)
        if isinstance(meant, Spelled):
            return CallersResult(callers=(), references=(), spelled=meant, limit=limit)._replace(
                **place_fields([meant])
            )
        return _callers(graph, Namesakes(meant, namesakes, limit), table_named(graph, name))

    return access.answer(answer)


def callees_result(access: Access, name: str, limit: int, namesakes: int | None) -> CalleesResult:
    return access.answer(lambda graph: _callees(graph, Namesakes(find(graph, name, access.folder), namesakes, limit)))


def _callers(graph: Graph, named: Namesakes, table: Spelled | None) -> CallersResult:
    listings, sites, references, not_shown = [], list[CallerSite](), list[CallerSite](), []
    for place, symbol in enumerate(named.symbols):
        found, target = callers(graph, symbol), symbol.id
        listings.append(caller_listing(graph, found, named.lines_for(place), with_places=place < MAX_IN_TEXT))
        sites += (CallerSite(**use._asdict(), target=target) for use in [*found.calls, *found.possible])
        references += (CallerSite(**use._asdict(), target=target) for use in found.references)
        if hidden := listings[-1].hidden:
            not_shown.append(NotShown(target=target, uses=hidden))
    result = CallersResult(callers=tuple(sites), references=tuple(references), listings=tuple(listings))
    result = result._replace(spelled=table, **place_fields([*(listing.unlinked for listing in listings), table]))
    return named.named_in(result._replace(not_shown=tuple(not_shown)) if not_shown else result)


def _callees(graph: Graph, named: Namesakes) -> CalleesResult:
    listings, sites, unresolved = [], list[CalleeSite](), list[UnresolvedCall]()
    for place, symbol in enumerate(named.symbols):
        found = callees(graph, symbol)
        listings.append(callee_listing(graph, found, named.lines_for(place)))
        sites += (CalleeSite(**use._asdict(), source=symbol.id) for use in found.calls)
        unresolved += (UnresolvedCall(name=call.name, path=call.path, line=call.line) for call in found.unresolved)
    return named.named_in(CalleesResult(callees=tuple(sites), unresolved=tuple(unresolved), listings=tuple(listings)))
