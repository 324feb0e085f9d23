"""Rocket. Each handler is a router of its own, which `routes![]` lists for a mount."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, reads


@reads("rocket", "angles")
def read(r: Reader) -> None:
    # Its attributes need no import, so they are told from those of Actix by the lack of one.
    for function in r.code.all(t.FUNCTION) if not r.code.file.mentions(b"actix") else ():
        for mark in [mark for mark in function.marks if mark.name in (*VERBS, "route") and mark.items]:
            method = mark.name if mark.name in VERBS else (mark.get("method") or mark.item(0)).name
            r.router(function, PART)
            r.endpoint(function, [method], mark.item(0, "uri"), function, mark)
    for call in r.code.calls("build", "custom", "ignite"):
        if call.receiver.name == "rocket":
            r.router(call, APP)
    # Every mount is on the one server, however that came here.
    for call in r.code.calls("mount"):
        r.mount(SERVER, call.item(1), call.item(0))
    r.places.pass_on()
