"""Vapor."""

from collections.abc import Sequence

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART, Ref, Text, parameter_suffix
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

SPECIAL_COMPONENTS = {"catchall": "**", "anything": ":anything"}


@reads("vapor", "colons")
def read(r: Reader) -> None:
    for call in r.code.calls("Application", "make"):
        if "Application" in (call.name, call.receiver.name):
            r.router(call, APP)
    for call in r.code.calls("grouped", "group"):
        r.group(call, _builder(call), _path(r, [item for item in call.items if not _is_middleware(r, item)]))
        r.hand_over(call, call.item(-1, "configure"))
    for call in r.code.calls(*VERBS, "on", "webSocket"):
        handler = call.get("use", "onUpgrade") or (call.item(-1) if call.item(-1).kind == t.FUNCTION else t.ABSENT)
        if handler:
            _endpoint(r, call, handler)
    for call in r.code.calls("register"):
        if boot := r.code.member(call.get("collection"), "boot"):
            r.places.flow(_builder(call), Ref(boot, parameter_suffix(0)))
    r.assume_by_type(r"(?:Vapor\.)?Application", APP)
    r.assume_by_type(r"(?:Vapor\.)?RoutesBuilder", PART)
    r.places.pass_on()


def _endpoint(r: Reader, call: Term, handler: Term) -> None:
    if call.name == "on":
        methods, segments = r.code.words(call.item(0)), call.items[1:]
    else:
        methods, segments = [call.name if call.name in VERBS else "GET"], call.items
    r.endpoint(_builder(call), methods, _path(r, segments), handler, call)


def _builder(call: Term) -> Term:
    return call.receiver.head if call.receiver.kind == t.MEMBER and call.receiver.name == "routes" else call.receiver


def _is_middleware(r: Reader, argument: Term) -> bool:
    """A group takes either path components or middleware."""
    first = r.code.literal(next(iter(r.code.elements(argument)), argument))
    return (first.kind == t.CALL and first.name != "PathComponent") or "middleware" in first.name.lower()


def _path(r: Reader, arguments: Sequence[Term]) -> Text:
    components = r.code.elements(*(argument for argument in arguments if argument.kind != t.FUNCTION))
    return r.text(*(SPECIAL_COMPONENTS.get(each.name, each) if each.kind == t.NAME else each for each in components))
