"""jQuery, XMLHttpRequest, EventSource, WebSocket and beacons; and the pages that Playwright and Cypress visit."""

from graphkeep.core.model import LINK
from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import VERBS

JQUERY = {"get": "GET", "getJSON": "GET", "post": "POST"}
ONE_METHOD = {"EventSource": "GET", "WebSocket": "GET", "webSocket": "GET", "sendBeacon": "POST"}


@reads_requests
def read(r: Requests) -> None:
    for call in r.code.calls(*JQUERY, "ajax"):
        if call.receiver.name in ("$", "jQuery") and r.code.literal(call.item(0)).kind != t.MAP:
            r.send(call, JQUERY.get(call.name) or r.method_in(call.item(1), call), call.item(0))
    for call in r.code.calls(*ONE_METHOD):
        r.send(call, ONE_METHOD[call.name], call.item(0))
    for call in r.code.calls("open"):
        if r.code.literal(call.receiver).name == "XMLHttpRequest" or r.code.string(call.item(0)).lower() in VERBS:
            r.send(call, call.item(0), call.item(1))
    for call in r.code.calls("goto", "visit") if r.is_in_test else ():
        if call.receiver.name == "cy" or call.receiver.name.lower().endswith("page"):
            r.send(call, "GET", call.item(0), carrier=LINK)
