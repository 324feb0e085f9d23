"""gorilla/mux, where a chain of calls describes one route in any order."""

from graphkeep.frameworks.routes.net_http import serve
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term

GIVES_HANDLER = ("Handle", "HandleFunc", "Handler", "HandlerFunc")
GIVES_PATH = ("Handle", "HandleFunc", "Path", "PathPrefix")
DESCRIBES = (*GIVES_HANDLER, *GIVES_PATH, *"Methods Name Host Queries Headers Schemes MatcherFunc NewRoute".split())


@reads("gorilla/mux", "braces")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"(?:.*/)?mux\.NewRouter"):
        r.router(call, APP)
    for call in r.code.calls("Subrouter"):
        links = _links(call.receiver)
        r.group(call, (links or [call])[0].receiver, r.text(*_paths(links)))
    for call in r.code.calls(*GIVES_HANDLER):
        links = _links(call)
        is_prefix = any(link.name == "PathPrefix" for link in links) and len(_paths(links)) == 1
        path = r.text(*_paths(links), "*" if is_prefix else "")
        subrouter = r.code.literal(links[0].receiver)
        methods = _methods(r, links) or _methods(r, _links(subrouter.receiver))
        name = next((link.item(0) for link in links if link.name == "Name"), t.ABSENT)
        serve(r, links[0].receiver, methods, path, call.item(-1), call, name)
    r.chainable("StrictSlash", "SkipClean", "UseEncodedPath")
    r.assume_by_type(r"mux\.Router", PART)
    r.places.pass_on()


def _links(call: Term) -> list[Term]:
    """The calls next to this one in its chain that are about the same route."""
    if call.kind != t.CALL or call.name not in DESCRIBES:
        return []
    links = [call]
    while links[0].receiver.kind == t.CALL and links[0].receiver.name in DESCRIBES:
        links.insert(0, links[0].receiver)
    while links[-1].next_call.name in DESCRIBES:
        links.append(links[-1].next_call)
    return links


def _paths(links: list[Term]) -> list[Term]:
    return [link.item(0) for link in links if link.name in GIVES_PATH]


def _methods(r: Reader, links: list[Term]) -> list[str]:
    return [word for link in links if link.name == "Methods" for word in r.code.words(*link.items)]
