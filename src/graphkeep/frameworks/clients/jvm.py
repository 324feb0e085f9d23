"""Requests in Java and Kotlin: Spring's clients and MockMvc, REST Assured, and Ktor's client."""

import re

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.clients.interfaces import ANY_HOST, with_holes
from graphkeep.frameworks.clients.requests import Requests
from graphkeep.frameworks.routes.ktor import resource_path
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.declared import declaration_of, is_a
from graphkeep.frameworks.routing.reader import VERBS
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.mocks import is_expectation

NAMED_BY_VERB = {verb: verb for verb in VERBS} | {"multipart": "post", "submitForm": "post"}
OF_TEMPLATE = {f"{verb}For{result}": verb for verb in VERBS for result in ("Object", "Entity", "Location", "Headers")}
# Their static methods are requests.
BUILDERS = "MockMvcRequestBuilders|RestDocumentationRequestBuilders|RestAssured|RestAssuredMockMvc"
CLIENTS = r"MockMvc|\w*RestTemplate|RestOperations|HttpClient|RequestSpecification"
CLIENT_NAMES = "mvc$|rest_?template$"
# The calls with which a request of REST Assured starts.
ASSURED = ("given", "when", "`when`", "with")
SETS_BASE = ("baseUrl", "rootUri", "create")


class _Requests(Requests):
    def _own_routes(self) -> set[str]:
        """In Kotlin a request may have a block too, so a block is a handler only where there is `routing`."""
        return super()._own_routes() if any(self.code.calls("routing")) else set()


def read(file: TracedFile) -> None:
    r = _Requests(file)
    code = r.code
    for call in code.calls(*NAMED_BY_VERB):
        if call.items and _is_request(r, call):
            _request(r, call, NAMED_BY_VERB[call.name], call.item(0, "urlString", "url"), call.receiver)
    for call in code.calls(*OF_TEMPLATE):
        _request(r, call, OF_TEMPLATE[call.name], call.item(0), call.receiver)
    for call in code.calls("exchange", "request", "handleRequest"):
        given = [code.literal(item) for item in call.items[:2]]
        methods = [item for item in given if item.kind == t.MEMBER and item.head.name == "HttpMethod"]
        if len(given) == 2 and len(methods) == 1:
            _request(r, call, methods[0].name, call.item(1 - given.index(methods[0])), call.receiver)
    for call in code.calls("uri"):
        start = call.receiver
        if start.kind == t.CALL and (start.name == "method" or (start.name in VERBS and not start.items)):
            _request(r, call, start.item(0).name or start.name, call.item(0), start.receiver)
    r.send_through_wrappers()


def _is_request(r: Requests, call: Term) -> bool:
    source, first = r.code.file.source, call.chain()[0]
    if not call.receiver:
        is_imported = re.search(rf"(?:{BUILDERS})\.(?:\*|{call.name}\b)".encode(), source)
        is_stub = any(later.name == "willReturn" for later in call.chain())
        return (bool(is_imported) and not is_stub) or call.parent.parent.name == "When"
    if first is not call and b"restassured" in source:
        return first.name in ASSURED and not any(before.name == "then" for before in _calls_before(call))
    names = CLIENT_NAMES + ("|client$" if b"io.ktor" in source else "")
    return bool(re.fullmatch(BUILDERS, call.receiver.name)) or is_a(r.code, call.receiver, CLIENTS, names)


def _calls_before(call: Term) -> list[Term]:
    chain = call.chain()
    return chain[: chain.index(call)]


def _request(r: Requests, call: Term, method: str, url: Term, client: Term) -> None:
    if method.lower() in VERBS and not any(map(is_expectation, call.chain())):
        path, base = _url(r, url), _base(r, client)
        is_whole = isinstance(path[0], str) and "://" in path[0]
        whole = path if is_whole or not base else r.text(base, path).parts
        r.send(call, method, with_holes(whole), [], is_assumed=True)


def _url(r: Requests, given: Term) -> Parts:
    """Looks into `URI.create(url)`, `builder -> builder.path(url)` and a resource of Ktor's."""
    value, strings = r.code.literal(given), r.strings(given)
    if value.kind == t.FUNCTION:
        paths = sorted((term for term in value.walk() if term.kind == t.CALL and term.name == "path"), key=_end)
        return tuple(part for path in paths for part in strings.parts(path.item(0))) or (HOLE,)
    if value.kind == t.CALL and "URI" in (value.name, value.receiver.name):
        return strings.parts(value.item(0))
    if value.kind == t.CALL and value.name[:1].isupper():
        return (ANY_HOST, resource_path(r, value))
    return strings.parts(given)


def _end(term: Term) -> int:
    return term.end


def _base(r: Requests, client: Term) -> Term:
    """The URL that the client is given where this file makes it."""
    assigned = [b.item(0) for b in r.code.all(t.ASSIGN) if client.name and b.head.name == client.name]
    for value in [client, declaration_of(r.code, client).item(0), *assigned]:
        while value.kind == t.CALL:
            if value.name in SETS_BASE and value.items:
                return value.item(0)
            value = value.receiver
    return ABSENT
