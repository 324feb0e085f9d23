"""Gin."""

from graphkeep.core.urls import METHODS
from graphkeep.frameworks.routing.model import APP, PART
from graphkeep.frameworks.routing.reader import Reader, reads


@reads("gin", "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"(?:.*/)?gin\.(?:Default|New)"):
        r.router(call, APP)
    for call in r.code.calls("Group"):
        r.group(call, call.receiver, call.item(0))
    r.verb_calls(*METHODS, "Any")
    r.method_calls("Handle", "Match")
    r.chainable(*METHODS, "Any", "Handle", "Match", "Use")
    r.assume_by_type(r"gin\.Engine", APP)
    r.assume_by_type(r"gin\.(?:RouterGroup|IRouter|IRoutes)", PART)
    r.places.pass_on()
