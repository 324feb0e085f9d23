"""chi."""

from graphkeep.frameworks.routes.net_http import serve_pattern
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import ABSENT


@reads("chi", "braces")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"(?:.*/)?chi(?:/v\d+)?\.New(?:Router|Mux)"):
        r.router(call, APP)
    for call in r.code.calls("Route", "Group"):
        r.group(call, call.receiver, call.item(0) if call.name == "Route" else ABSENT)
        r.hand_over(call, call.item(-1))
    for call in r.code.calls("Mount"):
        r.mount(call.receiver, call.item(1), call.item(0))
    for call in r.code.calls("Handle", "HandleFunc"):
        serve_pattern(r, call.receiver, call)
    r.verb_calls(*map(str.title, VERBS))
    r.method_calls("Method", "MethodFunc")
    r.chainable("With")
    r.assume_by_type(r"chi\.Mux", APP)
    r.assume_by_type(r"chi\.Router", PART)
    r.places.pass_on()
