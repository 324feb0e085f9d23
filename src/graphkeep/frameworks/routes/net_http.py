"""Go's `net/http`, and the handlers of its kind that other routers take."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.handlers import MAX_WRAPPERS, handler_of
from graphkeep.frameworks.routing.model import APP
from graphkeep.frameworks.routing.places import Where
from graphkeep.frameworks.routing.reader import SERVER, Path, Reader, reads
from graphkeep.frameworks.routing.terms import Term

HTTP = r"(?:net/)?http"


@reads("net/http", "braces")
def read(r: Reader) -> None:
    for call in r.code.library_calls(rf"{HTTP}\.NewServeMux"):
        r.router(call, APP)
    for call in r.code.calls("Handle", "HandleFunc"):
        is_default = r.code.is_library(r.code.literal(call.receiver), rf"{HTTP}(?:\.DefaultServeMux)?")
        serve_pattern(r, SERVER if is_default else call.receiver, call)
    r.assume_by_type(r"http\.ServeMux", APP)
    r.places.pass_on()


def serve_pattern(r: Reader, router: Where, call: Term) -> None:
    """The pattern may start with a method, and may name a host before its path."""
    if len(call.items) == 2:
        pattern = r.code.literal(call.item(0))
        method = pattern.item(0).name if pattern.kind == t.SUM else ""
        parts = r.code.parts(pattern)
        path = (method.removeprefix("Method").upper(), *parts[1:]) if method.startswith("Method") else parts
        serve(r, router, None, path, call.item(1), call)


def serve(
    r: Reader, router: Where, methods: list[str] | None, path: Path, handler: Term, at: Term, name: Term = t.ABSENT
) -> None:
    """A handler that is a router sees the whole path, unless `StripPrefix` takes some of it off."""
    layers = [handler]
    while len(layers) <= MAX_WRAPPERS and (wrapper := r.code.literal(layers[-1])).kind == t.CALL and wrapper.items:
        layers.append(wrapper.item(-1))
    strip = next((layer for layer in map(r.code.literal, layers) if layer.name == "StripPrefix"), t.ABSENT)
    inner = [ref for layer in layers for ref in r.places.of(layer)]
    r.mount(router, inner, strip.item(0))
    served = handler_of(r.code, handler, [r.code.member(layer, "ServeHTTP") for layer in reversed(layers)])
    r.endpoint(router, methods, path, served, at, unless_router=inner, names=[name])
