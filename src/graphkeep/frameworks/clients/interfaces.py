"""Interfaces whose annotated methods a library turns into requests.

They are those of Feign, Spring's `@HttpExchange`, MicroProfile, Retrofit and Refit.
"""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.urls import HOLE, METHODS
from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routes.jax_rs import path_of
from graphkeep.frameworks.routes.spring import MAPPINGS, paths_of, verbs_of
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.declared import methods_of
from graphkeep.frameworks.routing.terms import Term

EXCHANGES = {f"{method.title()}Exchange": method for method in METHODS} | {"HttpExchange": ""}
# Retrofit's are in capitals, and Refit's are not.
WITH_URL = (*METHODS, *map(str.title, METHODS))
# Stands before a path that is known from its start.
ANY_HOST = "http://localhost/"
# A setting such as `${stock.url}`, which Kotlin has to escape, or a variable of a URI template.
PLACEHOLDER = re.compile(r"(?:\\?\$)?\{[^{}]*\}")


@reads_requests
def read(r: Requests) -> None:
    for defined in r.code.all(t.CLASS):
        definition = r.code.definition(defined)
        for method in methods_of(defined) if definition and definition.kind == SymbolKind.INTERFACE else ():
            if described := _request(r, defined, method):
                verb, url = described
                url = with_holes(url)
                # Two slashes after an unknown start would read as the start of a host.
                is_open = isinstance(url[0], str) and url[0].startswith(HOLE)
                r.send(method, verb, ("http://", *url) if is_open else url, [], is_assumed=True)


def with_holes(url: Parts) -> Parts:
    return tuple(PLACEHOLDER.sub(HOLE, part) if isinstance(part, str) else part for part in url)


def _service(r: Requests, feign: Term) -> str:
    """Its name is the host, which tells between services that serve the same path."""
    name = r.code.string(feign.item(0, "name", "value"))
    return f"http://{name}" if re.fullmatch(r"[\w-]+", name) else ANY_HOST


def _request(r: Requests, client: Term, method: Term) -> tuple[str, Parts] | None:
    code, feign, rest_client = r.code, client.mark("FeignClient"), client.mark("RegisterRestClient")
    if feign and (mark := method.mark(*MAPPINGS)):
        paths = feign.get("path"), paths_of(r, client.mark("RequestMapping"))[0], paths_of(r, mark)[0]
        return (verbs_of(r, mark) or ["GET"])[0], r.text(feign.get("url") or _service(r, feign), *paths).parts
    if mark := method.mark(*EXCHANGES):
        base, path = client.mark("HttpExchange").item(0, "value", "url"), mark.item(0, "value", "url")
        return EXCHANGES[mark.name] or code.string(mark.get("method")), r.text(base or HOLE, path).parts
    if rest_client and (mark := method.mark(*METHODS)):
        return mark.name, r.text(rest_client.get("baseUri") or HOLE, path_of(client), path_of(method)).parts
    if mark := method.mark("RequestLine"):
        verb, _, template = code.string(mark.item(0, "value")).partition(" ")
        return verb, (HOLE, "/", template)
    if (mark := method.mark(*WITH_URL)) and (url := mark.item(0, "value")):
        return mark.name, code.parts(url)
    return None
