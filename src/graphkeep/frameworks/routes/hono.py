"""Hono."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

ADDS_ROUTE = (*VERBS, "all")


@reads("hono", "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"(?:.*\bhono\b.*)\.(?:OpenAPI)?Hono"):
        r.router(call, APP)
    for call in r.code.calls("basePath"):
        r.group(call, call.receiver, call.item(0))
    for call in r.code.calls("route"):
        r.mount(call.receiver, call.item(1), call.item(0))
    for call in r.code.calls(*ADDS_ROUTE):
        if call.items and (path := _path(r, call)):
            r.endpoint(call.receiver, [call.name], path, call.item(-1), call)
    r.method_calls("on")
    for call in r.code.calls("openapi"):
        described = r.code.literal(r.code.literal(call.item(0)).item(0))
        if path := described.get("path"):
            methods = r.code.words(described.get("method"))
            r.endpoint(call.receiver, methods, r.text(path, style="braces or colons"), call.item(1), call)
    r.chainable(*ADDS_ROUTE, "on", "use", "route", "openapi", "onError", "notFound")
    r.assume_by_type("(?:OpenAPI)?Hono", APP)
    r.places.pass_on()


def _path(r: Reader, call: Term) -> Term:
    """A call that gives none goes on with the path of the call before it."""
    while call.kind == t.CALL and call.name in ADDS_ROUTE:
        if len(call.items) > 1 and r.code.literal(call.item(0)).kind not in (t.CALL, t.FUNCTION):
            return call.item(0)
        call = call.receiver
    return t.ABSENT
