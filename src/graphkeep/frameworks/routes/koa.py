"""Koa, with `@koa/router` and koa-mount."""

from graphkeep.frameworks.routes.express import mount_what_is_used
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, INNER, PART
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

ADDS_ROUTE = (*VERBS, "all", "del")


@reads("koa", "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls("koa"):
        r.router(call, APP)
    for call in r.code.library_calls(r"(?:@koa/|koa-)router(?:\.Router)?"):
        r.router(call, PART, r.code.literal(call.item(0)).get("prefix"))
    for call in r.code.library_calls("koa-mount"):
        r.router(call, INNER, call.item(0) if len(call.items) > 1 else "")
        r.mount(call, call.item(-1))
    for call in r.code.library_calls("koa-compose"):
        r.same(call, call.item(0))
    for call in r.code.calls("prefix"):
        r.prefix(call.receiver, call.item(0))
    for call in r.code.calls(*ADDS_ROUTE):
        for path in _paths(r, call):
            r.endpoint(call.receiver, ["delete" if call.name == "del" else call.name], path, call.item(-1), call)
    mount_what_is_used(r)
    r.chainable(*ADDS_ROUTE, "use", "param", "prefix", "routes", "middleware")
    if r.code.file.mentions(b"koa/router") or r.code.file.mentions(b"koa-router"):
        r.assume_by_type("(?:Koa)?Router", PART)
    r.places.pass_on()


def _paths(r: Reader, call: Term) -> list[Term]:
    """A route's name may stand before its path."""
    is_named = len(call.items) > 2 and r.code.literal(call.item(1)).kind in (t.TEXT, t.SUM)
    return r.code.elements(call.item(1 if is_named else 0)) if len(call.items) > 1 else []
