"""requests, httpx, aiohttp, and the test clients of Starlette, Flask, Django and aiohttp.

A client is told by what made it, by its type or by its name, since most of those in tests are fixtures.
"""

import re
from collections.abc import Iterator, Sequence

from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP
from graphkeep.frameworks.routing.reader import VERBS
from graphkeep.frameworks.routing.strings import may_be_path
from graphkeep.frameworks.routing.terms import Term

NAMES_A_CLIENT = re.compile(r"(?i)client|session$|(?:^|_)(?:http|api)$")
NAMES_A_TEST_CLIENT = re.compile(r"(?i)(?:^|_)(?:test)?(?:app|a?c|browser)$")
NAMES_A_LOOK_ALIKE = re.compile(r"(?i)mock|cache|redis|factory")
METHOD_FIRST = ("request", "generic", "stream", "param_serialize")
WEBSOCKETS = ("websocket_connect", "ws_connect")


@reads_requests
def read(r: Requests) -> None:
    for call in r.code.calls("Client", "AsyncClient", "ClientSession"):
        # One that is given the application reaches it under any host's name.
        if call.get("base_url") and not call.get("app", "transport"):
            r.router(call, APP, call.get("base_url"))
            r.places.pass_on()
    entered = _entered(r)
    for call in r.code.calls(*VERBS, *METHOD_FIRST, *WEBSOCKETS, "open"):
        client = entered.get((call.enclosing(t.FUNCTION), call.receiver.name), call.receiver)
        if not call.decorated and _is_client(r, client):
            for _ in _parametrized(r, call.enclosing(t.FUNCTION)):
                _client_call(r, call, client)
    r.send_through_wrappers()


def _entered(r: Requests) -> dict[tuple[Term, str], Term]:
    """What `with … as name` is given, by function and name."""
    made = [call for call in r.code.all(t.CALL) if call.parent.node and call.parent.node.type == "as_pattern"]
    return {(call.enclosing(t.FUNCTION), call.parent.item(1).item(0).name): call for call in made}


def _is_client(r: Requests, term: Term) -> bool:
    made = r.code.literal(term)
    types = [binding.typed for binding in r.code.variables.bindings(term)] if term.kind == t.NAME else []
    names = [term.name, made.name if made.kind == t.CALL else "", *types]
    is_users_session = term.name == "session" and term.head.name in ("client", "request")
    if is_users_session or any(map(NAMES_A_LOOK_ALIKE.search, names)):
        return False
    if r.is_in_test and NAMES_A_TEST_CLIENT.search(term.name):
        return True
    return any(map(NAMES_A_CLIENT.search, names)) or r.code.is_library(term, "requests|httpx|aiohttp")


def _parametrized(r: Requests, test: Term) -> Iterator[None]:
    """Lets a parameter that pytest fills with paths stand for each of them in turn."""
    for parameter in test.parameters:
        rows = _values_of(r, parameter, test)
        if any(may_be_path(r.code, row) for row in rows):
            for row in rows:
                r.code.variables.assumed[parameter] = row
                yield
            del r.code.variables.assumed[parameter]
            return
    yield


def _values_of(r: Requests, parameter: Term, test: Term) -> Sequence[Term]:
    for mark in test.marks:
        names = ",".join(r.code.words(mark.item(0))).replace(" ", "").split(",") if mark.name == "parametrize" else []
        if parameter.name in names:
            rows = r.code.literal(mark.item(1)).items
            return rows if len(names) == 1 else [row.item(names.index(parameter.name)) for row in rows]
    return []


def _client_call(r: Requests, call: Term, client: Term) -> None:
    method: str | Term = call.name
    url = call.item(0, "url", "path")
    if call.name in METHOD_FIRST:
        method, url = call.item(0, "method"), call.item(1, "url", "path", "resource_path")
    elif call.name not in VERBS:
        method = call.get("method") or "GET"
    if url:
        r.send(call, method, url, client, is_assumed=True)
