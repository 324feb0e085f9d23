"""Echo. Middleware follows the handler, where Gin has it before."""

from graphkeep.core.urls import METHODS
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import Reader, reads


@reads("echo", "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"(?:.*/)?echo(?:/v\d+)?\.New(?:WithConfig)?"):
        r.router(call, APP)
    for call in r.code.calls("Group"):
        r.group(call, call.receiver, call.item(0))
    for call in r.code.calls(*METHODS, "Any"):
        if len(call.items) > 1:
            r.endpoint(call.receiver, [call.name], call.item(0), call.item(1), call)
    for call in r.code.calls("Add", "Match"):
        if len(call.items) > 2:
            r.endpoint(call.receiver, r.code.words(call.item(0)), call.item(1), call.item(2), call)
    r.assume_by_type(r"echo\.Echo", APP)
    r.assume_by_type(r"echo\.Group", PART)
    r.places.pass_on()
