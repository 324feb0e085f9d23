"""FastAPI."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads

TAKES_METHODS = ("api_route", "add_api_route", "route", "add_route")
WEBSOCKETS = ("websocket", "add_api_websocket_route")


@reads("fastapi", "braces")
def read(r: Reader) -> None:
    for call in r.code.all(t.CALL):
        if r.code.is_library(call, r"fastapi(?:\.applications)?\.FastAPI"):
            r.router(call, APP)
        # A project's own subclass keeps the name's ending, and passes the prefix on.
        elif call.name.endswith("APIRouter") or r.code.is_library(call, r"fastapi(?:\.routing)?\.APIRouter"):
            r.router(call, PART, call.get("prefix"))
    for call in r.code.calls("include_router"):
        r.mount(call.receiver, call.item(0, "router"), call.get("prefix"))
    for call in r.code.calls("mount"):
        r.mount(call.receiver, call.item(1, "app"), call.item(0, "path"), names=[call.get("name")], separator=":")
    for call in r.code.calls(*VERBS, *TAKES_METHODS, *WEBSOCKETS):
        methods = [call.name] if call.name in VERBS else r.code.words(call.get("methods")) or ["GET"]
        if handler := call.item(1, "endpoint") if call.name.startswith("add_") else call.decorated:
            r.endpoint(
                call.receiver, methods, call.item(0, "path"), handler, call, names=[call.get("name") or handler.name]
            )
    r.assume_by_type(r"(?:fastapi\.)?FastAPI", APP)
    r.assume_by_type(r"(?:fastapi\.)?APIRouter", PART)
    r.places.pass_on()
