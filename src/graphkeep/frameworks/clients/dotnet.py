"""Requests made with .NET's `HttpClient`. A client counts as a router, with its base address for a prefix."""

from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.declared import TYPE_ARGUMENT, class_named, declaration_of, is_a
from graphkeep.frameworks.routing.model import APP, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER
from graphkeep.frameworks.routing.terms import ABSENT, Term

FORMS = ("", "FromJson", "AsJson", "String", "Stream", "ByteArray")
SENDS = {f"{verb}{form}Async": verb.upper() for verb in ("Get", "Post", "Put", "Patch", "Delete") for form in FORMS} | {
    "GetFromJsonAsAsyncEnumerable": "GET"
}
# After a class's name, the place of the client that it is given.
TYPED_CLIENT = "#http client"


@reads_requests
def read(r: Requests) -> None:
    code = r.code
    for call in code.calls(*SENDS):
        if "Json" in call.name or is_a(code, call.receiver, "HttpClient", "client$|^_?http$"):
            _request(r, call, SENDS[call.name], call.item(0, "requestUri"), call.receiver)
    for call in code.calls("HttpRequestMessage"):
        method = code.literal(call.item(0, "method", "Method"))
        if method.head.name == "HttpMethod":
            _request(r, call, method.name.upper(), call.item(1, "requestUri", "RequestUri"), _sender(call))
    for call in code.calls("AddHttpClient"):
        if base := _base_address(call.chain()[-1]):
            r.mount(SERVER, _registered(r, call), _url(r, base))
    r.send_through_wrappers()


def _sender(message: Term) -> Term:
    around = message.enclosing(t.FUNCTION).walk()
    return next((call.receiver for call in around if call.name == "SendAsync" and call.receiver), ABSENT)


def _base_address(within: Term) -> Term:
    for term in within.walk():
        if base := term.item(0) if term.kind == t.ASSIGN and term.head.name == "BaseAddress" else ABSENT:
            return base
    return ABSENT


def _registered(r: Requests, call: Term) -> list[Ref]:
    """The place for the clients that `AddHttpClient<Service>()` or `AddHttpClient("name")` sets up."""
    if node := class_named(r.code, call.get(TYPE_ARGUMENT)):
        return [Ref(node, TYPED_CLIENT)]
    return [_named_client(r, call)]


def _named_client(r: Requests, call: Term) -> Ref:
    return named(f"{TYPED_CLIENT} {r.code.literal(call.item(0)).name}")


def _request(r: Requests, call: Term, method: str, url: Term, client: Term) -> None:
    assignments = r.code.all(t.ASSIGN) if client else []
    values = [declaration_of(r.code, client).item(0), *(b.item(0) for b in assignments if b.head.name == client.name)]
    bases = [b.item(0) for b in assignments if (b.head.head.name, b.head.name) == (client.name, "BaseAddress")]
    bases += [value.get("BaseAddress") for value in values if value.get("BaseAddress")]
    own = r.places.own(call)
    r.router(own, APP, _url(r, bases[0]) if bases else "")
    if made := next((value for value in [client, *values] if value.name == "CreateClient"), ABSENT):
        r.places.flow(own, _named_client(r, made) if made.items else [])
    elif not bases and (owner := r.code.node(call.enclosing(t.CLASS))):
        r.places.flow(own, Ref(owner, TYPED_CLIENT, inherits=True))
    r.send(call, method, _url(r, url), own)


def _url(r: Requests, given: Term) -> Parts:
    """Looks into `new Uri(url)`. Service discovery writes `https+http://name`."""
    value = r.code.literal(given)
    url = r.strings(given).parts(value.item(0) if value.kind == t.CALL and value.name in ("Uri", "") else given)
    return tuple(part.removeprefix("https+") if isinstance(part, str) else part for part in url)
