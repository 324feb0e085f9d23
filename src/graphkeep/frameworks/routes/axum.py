"""Axum."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads


@reads("axum", "braces or colons")
def read(r: Reader) -> None:
    for call in r.code.calls("new", "default"):
        if call.receiver.name in ("Router", "ApiRouter", "OpenApiRouter"):
            r.router(call, APP)
    for call in r.code.calls("nest", "nest_service", "merge"):
        r.mount(call.receiver, call.item(-1), "" if call.name == "merge" else call.item(0))
    for call in r.code.calls("route", "api_route"):
        methods = r.code.literal(call.item(1))
        for link in methods.chain() if methods.kind == t.CALL else ():
            verb = link.name.removesuffix("_service").removesuffix("_with")
            if verb in (*VERBS, "any", "trace"):
                r.endpoint(call.receiver, [verb], call.item(0), link.item(0), link)
            elif verb == "on":
                r.endpoint(call.receiver, [link.item(0).name], call.item(0), link.item(1), link)
    r.chainable(*"route api_route route_service nest nest_service merge layer route_layer with_state".split())
    r.chainable("fallback", "fallback_service", "method_not_allowed_fallback")
    r.assume_by_type(r"(?:axum::)?Router", PART)
    r.places.pass_on()
