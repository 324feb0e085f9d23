"""Ktor. A call without a receiver is made on the route of the block or the extension function around it."""

import re

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.declared import THIS, TYPE, TYPE_ARGUMENT, class_named
from graphkeep.frameworks.routing.places import Where
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import ABSENT, Term

FRAMEWORK = "ktor"
SERVES = {verb: [verb] for verb in VERBS} | {"webSocket": ["get"], "webSocketRaw": ["get"], "sse": ["get"]}
HANDLES = (*SERVES, "handle")
ROUTE = "Route|Routing|RoutingRoot|RoutingNode"
# Constants: the whole path of a resource's class, and what a function puts before the routes of the block it is given.
PATH, PREFIX = "<path>", "<prefix>"


@reads(FRAMEWORK, "braces")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        _resource(r, defined)
    for function in r.code.all(t.FUNCTION):
        _wrapper(r, function)
    for call in r.code.all(t.CALL):
        if call.name == "routing" or (call.name == "install" and call.item(0).name in ("Routing", "RoutingRoot")):
            r.router(call, m.APP)
    for call in r.code.calls(*{call.name for call in r.code.all(t.CALL)} - {"routing", "install"}):
        if route := _route(r, call):
            _on_route(r, call, route)
    r.assume_by_type(ROUTE, m.PART)
    r.places.pass_on()


def resource_path(r: Reader, named: Term, default: str = HOLE) -> m.Constant:
    return m.Constant(r.code.file.member(class_named(r.code, named), PATH), default)


def _resource(r: Reader, defined: Term) -> None:
    """It lies below the resource that one of its properties holds."""
    if mark := defined.mark("Resource", "Location"):
        above = [resource_path(r, parameter.get(TYPE), "") for parameter in defined.parameters]
        r.constant(defined, PATH, (*above, "/", *r.code.parts(mark.item(0, "path"))))


def _wrapper(r: Reader, function: Term) -> None:
    """For a function of the project's that runs its last parameter within `route(path)`."""
    block = function.parameters[-1] if function.parameters else ABSENT
    if function.name and re.match(rf"(?:{ROUTE})\.\(", block.typed):
        uses = [term for term in function.walk() if term.kind == t.NAME and term.name == block.name]
        around = [call for use in uses[:1] for call in use.around() if call.kind == t.CALL and call.name == "route"]
        r.constant(function, PREFIX, tuple(part for call in reversed(around) for part in ("/", *_path(r, call))))


def _route(r: Reader, call: Term) -> Where:
    """What the call is made on. Nothing within a handler, or where there is no route around."""
    if call.receiver and call.receiver.name != THIS:
        return call.receiver if call.name in (*HANDLES, "route") else []
    for function in call.around():
        if function.kind == t.FUNCTION and function.name:
            return [ref for p in function.parameters if p.name == THIS for ref in r.places.of(p)]
        if function.kind == t.FUNCTION and (outer := function.parent).kind == t.CALL:
            if outer.name in HANDLES:
                return []
            if not outer.receiver or outer.name in ("routing", "route", "install") or outer.receiver.name == THIS:
                return r.places.own(outer)
            if outer.name in ("apply", "run"):
                return outer.receiver
    return []


def _on_route(r: Reader, call: Term, route: Where) -> None:
    block = call.item(-1, "build", "body")
    if call.name in HANDLES and block.kind == t.FUNCTION:
        r.endpoint(route, SERVES.get(call.name) or _methods_around(r, call), _path(r, call), block, call)
    elif call.name in ("route", "resource"):
        r.group(call, route, _path(r, call))
    else:
        callee = r.code.node(call.head)
        if callee:
            r.places.flow(route, m.Ref(callee, m.parameter_suffix(THIS)), framework=FRAMEWORK)
        # `authenticate` and its like add nothing to the path.
        if block.kind == t.FUNCTION:
            r.group(call, route, (m.Constant(r.code.file.member(callee, PREFIX), ""),))


def _path(r: Reader, call: Term) -> Parts:
    """Without a path, a type argument is a resource. With one, it is the type of the body."""
    given = call.item(0, "path")
    if given and given.kind != t.FUNCTION:
        return r.code.parts(given)
    return (resource_path(r, call.get(TYPE_ARGUMENT)),) if call.get(TYPE_ARGUMENT) else ()


def _methods_around(r: Reader, handle: Term) -> list[str]:
    """Of `route(path, HttpMethod.Get) { }` or `method(HttpMethod.Get) { }`."""
    for call in handle.around():
        given = call.item(int(call.name == "route"), "method") if call.name in ("route", "method") else ABSENT
        if given and given.kind != t.FUNCTION:
            return r.code.words(given)
    return []
