"""Requests made with `fetch` and axios. A client counts as a router, with its base URL for a prefix."""

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

EVERY_AXIOS = named("#axios")


@reads("axios")
def read(r: Reader) -> None:
    for call in r.code.calls("fetch", "$fetch"):
        if call.receiver.name in ("", "window", "globalThis", "event") and call.receiver.kind != t.CALL:
            r.request(SERVER, _method(r, call.item(1)), r.code.parts(_url(r, call.item(0))), call)
    _base_urls(r)
    for call in r.code.all(t.CALL):
        _client_call(r, call)


def _base_urls(r: Reader) -> None:
    for call in r.code.library_calls(r"axios\.create"):
        r.router(call, APP, r.code.literal(call.item(0)).get("baseURL"))
        r.places.pass_on()
    for setting in r.code.all(t.ASSIGN):
        if setting.head.name == "baseURL" and setting.head.head.name == "defaults":
            client = setting.head.head.head
            r.mount(SERVER, EVERY_AXIOS if r.code.is_library(client, "axios") else client, setting.item(0))


def _client_call(r: Reader, call: Term) -> None:
    """`client({url})`, `client.get(url)` or `axios(url)`."""
    code = r.code
    options = next((item for item in map(code.literal, call.items) if item.kind == t.MAP and item.get("url")), None)
    first = code.literal(call.item(0))
    client = call.receiver if call.name in (*VERBS, "request") else call.head
    if options and (first is options or (call.name not in VERBS and first.kind not in (t.TEXT, t.SUM))):
        _described(r, call, options)
    elif call.name in VERBS and call.items:
        _axios_request(r, client, call.name.upper(), call)
    elif call.items and code.is_library(client, "axios"):
        _axios_request(r, client, _method(r, call.item(1)), call)


def _axios_request(r: Reader, client: Term, method: str, call: Term) -> None:
    if not r.code.is_library(client, "axios"):
        r.request(client, method, r.code.parts(call.item(0)), call)
        return
    own = named(f"{r.code.file.path}#axios")
    r.router(own, APP)
    r.places.flow(own, EVERY_AXIOS)
    r.request(own, method, r.code.parts(call.item(0)), call)


def _described(r: Reader, call: Term, options: Term) -> None:
    """`{method, url}` is a request whoever is given it: generated clients and wrappers of axios take this form."""
    if options.get("method") or call.name in VERBS or r.code.is_library(call, r"axios(?:\.request)?"):
        method = call.name.upper() if call.name in VERBS else _method(r, options)
        url = r.code.parts(options.get("url"))
        r.request(SERVER, method, url if "//" in r.code.string(options.get("url")) else (HOLE, *url), call)


def _url(r: Reader, given: Term) -> Term:
    """Looks into `new URL(path)` and `new Request(url)`."""
    value = r.code.literal(given)
    is_wrapped = value.kind == t.CALL and value.name in ("URL", "Request") and len(value.items) == 1
    return value.item(0) if is_wrapped else given


def _method(r: Reader, given: Term) -> str:
    """Empty if the options may hold one that cannot be seen."""
    options = r.code.literal(given)
    if method := options.get("method"):
        return "" if HOLE in r.code.string(method) else r.code.string(method).upper()
    return "" if options.items or (options and options.kind != t.MAP) else "GET"
