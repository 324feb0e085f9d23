"""Requests made with `fetch`, axios and all that is called as they are: Angular's HttpClient, ky, ofetch, supertest."""

import re

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.clients.requests import Requests, has_callback, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER, VERBS
from graphkeep.frameworks.routing.strings import may_be_path
from graphkeep.frameworks.routing.terms import Term

EVERY_AXIOS = named("#axios")

METHOD_NAMES = {name: verb for verb in VERBS for name in (verb, verb.upper(), f"${verb}")} | {"del": "delete"}
FETCHES = ("fetch", "$fetch", "ofetch", "useFetch", "useLazyFetch")
LIBRARIES = r"ky|got|superagent|redaxios|ofetch\.\$?o?fetch"
MAKES_CLIENT = r"(?:axios|redaxios|ky|got|ofetch\.o?fetch|\$fetch)\.(?:create|extend)|openapi-fetch"
NAMES_A_CLIENT = re.compile(r"(?i)(?:http|api|client|requests?|axios|agent|supertest|inject)(?:service|instance)?$")
NAMES_A_LOOK_ALIKE = re.compile(r"(?i)mock|cache|redis|stor(?:e|age)|query")
# These are given the description of a request in order to expect it, or to answer it.
SENDS_NOTHING = re.compile(r"(?i:mock|route|log|push|intercept|expect|match|assert|equal)|^to[A-Z]")
SENDS_IN_TESTS = ("inject", "request", "axios", "ajax")


@reads_requests
def read(r: Requests) -> None:
    _base_urls(r)
    typed = _typed_clients(r)
    for call in r.code.calls(*{call.name for call in r.code.all(t.CALL) if call.items}):
        _client_call(r, call, typed)
    r.send_through_wrappers()
    r.allow_subclasses()


def _base_urls(r: Requests) -> None:
    for call in r.code.calls("create", "extend", "createClient"):
        if r.code.is_library(call, MAKES_CLIENT):
            r.router(call, APP, r.code.literal(call.item(0)).get("baseURL", "baseUrl", "prefixUrl"))
            r.places.pass_on()
    for setting in r.code.all(t.ASSIGN):
        if setting.head.name == "baseURL" and setting.head.head.name == "defaults":
            client = setting.head.head.head
            r.mount(SERVER, EVERY_AXIOS if r.code.is_library(client, "axios") else client, setting.item(0))


def _typed_clients(r: Requests) -> set[str]:
    """The names of the fields and parameters that are declared or injected as Angular's client."""
    declared = [*r.code.all(t.PARAMETER), *r.code.all(t.DECLARE)]
    clients = [term for term in declared if "HttpClient" in (term.typed.strip(": "), term.item(0).item(0).name)]
    return {term.name or term.head.name for term in clients}


def _client_call(r: Requests, call: Term, typed: set[str]) -> None:
    """`client({url})`, `client.get(url)`, `client.request(method, url)` or `client(url, options)`."""
    given = [r.code.literal(item) for item in call.items] or [t.ABSENT]
    options = next((item for item in given if item.kind == t.MAP and item.get("url", "path")), None)
    is_verb = call.name in METHOD_NAMES
    if options and (given[0] is options or not (is_verb or call.name in FETCHES or may_be_path(r.code, given[0]))):
        _described(r, call, options)
    elif is_verb and call.items and not has_callback(call):
        _verb_call(r, call, typed)
    elif call.name == "request" and given[0].kind == t.TEXT and given[0].name.lower() in VERBS:
        r.send(call, given[0], call.item(1), call.receiver, is_assumed=True)
    elif call.items and _is_fetch(r, call):
        _fetch(r, call)
    elif call.items and r.code.is_library(call, "axios"):
        r.send(call, r.method_in(call.item(1), call), call.item(0), _default_axios(r))
    elif call.head.kind == t.NAME and NAMES_A_CLIENT.search(call.name) and may_be_path(r.code, call.item(0)):
        r.send(call, r.method_in(call.item(1), call), call.item(0), call.head)


def _is_fetch(r: Requests, call: Term) -> bool:
    if call.name in FETCHES:
        is_global = call.receiver.name in ("", "window", "globalThis", "event") and call.receiver.kind != t.CALL
        return is_global or bool(NAMES_A_CLIENT.search(call.receiver.name))
    if call.name in ("inject", "request") and call.receiver:
        return r.is_in_test and may_be_path(r.code, call.item(0))
    return call.name in ("ky", "got") and r.code.is_library(call, LIBRARIES)


def _fetch(r: Requests, call: Term) -> None:
    target = r.code.literal(call.item(0))
    options = call.item(1) or (target.item(1) if target.name == "Request" else t.ABSENT)
    url = r.strings(call).function(target)
    if base := r.code.literal(options).get("baseURL", "prefixUrl"):
        url = (*r.strings(call).parts(base), "/", *url)
    r.send(call, r.method_in(options, call), url)


def _verb_call(r: Requests, call: Term, typed: set[str]) -> None:
    client, method, url = call.receiver, METHOD_NAMES[call.name], call.item(0)
    if r.code.is_library(client, "axios"):
        r.send(call, method, url, _default_axios(r))
    elif not _declares_route(r, call) and (client.name in typed or _seems_a_client(r, call)):
        r.send(call, method, url, client, is_assumed=True)
    elif client and (url.kind == t.TEXT or may_be_path(r.code, url)):
        r.send(call, method, url, client)


def _seems_a_client(r: Requests, call: Term) -> bool:
    client, made = call.receiver, r.code.literal(call.receiver)
    if not client:
        return may_be_path(r.code, call.item(0))
    if made.name == "Map" or NAMES_A_LOOK_ALIKE.search(client.name):
        return False
    names = [client.name, made.name if made.kind == t.CALL and made.name != "inject" else ""]
    return any(map(NAMES_A_CLIENT.search, names)) or r.code.is_library(client, LIBRARIES)


def _declares_route(r: Requests, call: Term) -> bool:
    """`api.get(path, handler)` stands alone, whereas a response is awaited or passed on."""
    above = call.node.parent if call.node else None
    stands_alone = above is not None and above.type == "expression_statement"
    has_handler = len(call.items) > 1 and r.code.literal(call.item(-1)).kind != t.MAP
    return (stands_alone and has_handler) or r.code.is_library(call.receiver, r"msw\b.*")


def _default_axios(r: Requests) -> Ref:
    own = named(f"{r.code.file.path}#axios")
    r.router(own, APP)
    r.places.flow(own, EVERY_AXIOS)
    return own


def _described(r: Requests, call: Term, options: Term) -> None:
    """`{method, url}` is a request whoever is given it: generated clients and wrappers of axios take this form."""
    is_verb, is_sender = call.name in METHOD_NAMES, call.name in SENDS_IN_TESTS
    takes_path = call.name == "request" and not options.get("host", "hostname")
    url = options.get("url", "path") if takes_path else options.get("url")
    if not url or options.get("handler") or SENDS_NOTHING.search(call.name) or (r.is_in_test and not is_sender):
        return
    if options.get("method") or is_verb or is_sender:
        method, parts = METHOD_NAMES.get(call.name) or r.method_in(options, call), r.strings(call).parts(url)
        r.send(call, method, parts if "//" in r.code.string(url) else (HOLE, *parts))
