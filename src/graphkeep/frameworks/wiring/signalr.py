"""SignalR: a client invokes a hub's method by name, and the server sends to what clients listen for."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import methods_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring

CARRIER, TO_HUB, TO_CLIENTS = "SignalR", "SignalR hub", "SignalR client"
CONNECTION = re.compile("conn|hub", re.IGNORECASE)


def read(file: TracedFile) -> None:
    w = Wiring(file)
    for hub in w.code.all(t.CLASS):
        for method in methods_of(hub) if any(base.name.endswith("Hub") for base in hub.head.items) else ():
            if method.mark("public") and not method.mark("override", "static"):
                name = method.mark("HubMethodName").item(0) or method.name
                w.listen(TO_HUB, (_name(w, name),), w.target(method))
    for call in w.code.all(t.CALL):
        if _goes_to_clients(call):
            # A typed hub's clients have a method for each name.
            w.send(CARRIER, call, TO_CLIENTS, (_name(w, call.item(0) if call.name == "SendAsync" else call.name),))
        elif CONNECTION.search(call.receiver.name):
            if call.name in ("On", "on") and len(call.items) > 1:
                w.listen(TO_CLIENTS, (_name(w, call.item(0)),), w.target(call.item(-1)))
            elif call.name in ("InvokeAsync", "SendAsync", "StreamAsync", "invoke", "send", "stream"):
                w.send(CARRIER, call, TO_HUB, (_name(w, call.item(0)),))


def _goes_to_clients(call: Term) -> bool:
    """`Clients.All.x()` or `Clients.Group(name).x()`."""
    chosen = call.receiver
    return (chosen.receiver if chosen.kind == t.CALL else chosen.head).name == "Clients"


def _name(w: Wiring, given: Term | str) -> int:
    """Case does not count."""
    if isinstance(given, str):
        return w.subject(given.lower())
    value = w.code.literal(given)
    if value.kind == t.CALL and value.name == "nameof":
        return w.subject(value.item(0).name.lower())
    return w.subject(value.name.lower() if value.kind == t.TEXT else given)
