"""Actix Web."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term


@reads("actix", "braces")
def read(r: Reader) -> None:
    _attributed_handlers(r)
    _routers(r)
    _added_handlers(r)
    r.chainable(*VERBS, *"service route to wrap wrap_fn app_data data guard name default_service".split())
    r.assume_by_type(r"(?:\w+::)*ServiceConfig", PART)
    r.places.pass_on()


def _attributed_handlers(r: Reader) -> None:
    """A function with `#[get("/")]` is a service of its own."""
    for function in r.code.all(t.FUNCTION):
        for mark in [mark for mark in function.marks if mark.name in (*VERBS, "route") and mark.items]:
            listed = [mark.get("method"), *(item.item(0) for item in mark.items if item.name == "method")]
            methods = [mark.name] if mark.name in VERBS else r.code.words(*listed)
            r.router(function, PART)
            r.endpoint(function, methods, mark.item(0), function, mark)


def _routers(r: Reader) -> None:
    for call in r.code.calls("new", "scope", "resource"):
        if call.name == "new" and call.receiver.name == "App":
            r.router(call, APP)
        elif call.name != "new" and call.receiver.name in ("", "web") and call.receiver.kind != t.CALL:
            for path in r.code.elements(call.item(0)):
                r.router(call, PART, path)
    for call in r.code.calls("service"):
        r.mount(call.receiver, call.item(0))
    for call in r.code.calls("configure"):
        r.same(call, call.receiver)
        r.hand_over(call, call.item(0))


def _added_handlers(r: Reader) -> None:
    """`.route(path, web::get().to(handler))`, and a resource's `.to(handler)` or `.get(handler)`."""
    for call in r.code.calls("route"):
        route = r.code.literal(call.item(-1))
        links = route.chain() if route.kind == t.CALL else []
        for served in [link for link in links if link.name == "to"]:
            r.endpoint(call.receiver, _methods(links), call.item(-2), served.item(0), served)
    for call in r.code.calls("to", *VERBS):
        if call.items:
            r.endpoint(call.receiver, [] if call.name == "to" else [call.name], "", call.item(0), call)


def _methods(links: list[Term]) -> list[str]:
    """`web::get()`, or `web::method(Method::GET)`."""
    return [link.name if link.name in VERBS else link.item(0).name for link in links if link.name in (*VERBS, "method")]
