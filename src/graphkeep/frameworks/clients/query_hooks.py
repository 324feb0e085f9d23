"""SWR, RTK Query and Angular's `httpResource`, which are given a URL and fetch it by themselves."""

from graphkeep.core.ids import NO_SYMBOL, SymbolId, symbol_id
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import Parts


@reads_requests
def read(r: Requests) -> None:
    for call in r.code.calls("useSWR", "useSWRImmutable", "useSWRInfinite", "httpResource"):
        _results(r, call.item(0), ())
    for call in r.code.calls("query", "mutation", "infiniteQuery"):
        endpoints = call.enclosing(t.FUNCTION)
        if call.item(0).get("query") and endpoints.parent.get("endpoints") is endpoints:
            base = r.code.literal(r.code.literal(endpoints.parent.get("baseQuery")).item(0)).get("baseUrl")
            start = (*r.code.parts(base), "/") if base else (HOLE, "/")
            for hook in _hooks(r, call) or [NO_SYMBOL]:
                _results(r, call.item(0).get("query"), start, hook)


def _hooks(r: Requests, endpoint: Term) -> list[SymbolId]:
    """Those that RTK Query generates for an endpoint, if its file declares them. Each makes only that one request."""
    file = r.code.file
    key = next((key for key, value in endpoint.parent.named.items() if value is endpoint), "")
    stem = "".join(word[:1].upper() + word[1:] for word in (key, endpoint.name))
    return [symbol_id(file.path, name) for name in (f"use{stem}", f"useLazy{stem}") if name in file.facts.definitions]


def _results(r: Requests, given: Term, base: Parts, source: SymbolId = NO_SYMBOL) -> None:
    """A URL or a request's options, or a function that gives either."""
    for result in r.code.returned(given) if given.kind == t.FUNCTION else [given]:
        options = r.code.literal(result)
        if options.get("url"):
            r.send(result, r.method_in(options, result), (*base, *r.code.parts(options.get("url"))), source=source)
        elif result and options.kind != t.MAP:
            r.send(result, "GET", (*base, *r.code.parts(result)), source=source)
