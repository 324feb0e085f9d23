"""Express."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.model import APP, PART, Constant
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

ADDS_ROUTE = (*VERBS, "all")
# Tells a prefix whose value is not known from middleware, which stands in the same position.
NAMES_A_PATH = re.compile(r"(?i:(?:prefix|path|ur[li]|route|base|root|api|endpoint|version)\w?)$|^[A-Z_\d]+$")


@reads("express", "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls("express"):
        r.router(call, APP)
    for call in r.code.library_calls(r"express\.Router|express-promise-router"):
        r.router(call, PART)
    for call in r.code.calls("route"):
        for path in r.code.elements(call.item(0)):
            r.group(call, call.receiver, path)
    for call in r.code.calls(*ADDS_ROUTE):
        _route(r, call)
    mount_what_is_used(r)
    r.chainable(*ADDS_ROUTE, "use", "param", "set", "disable", "enable")
    if re.search(rb"""["']express["']""", r.code.file.source):
        r.assume_by_type(r"(?:express\.)?(?:Express|Application)", APP)
        r.assume_by_type(r"(?:express\.)?I?Router", PART)
    r.places.pass_on()


def mount_what_is_used(r: Reader) -> None:
    """`use(router)` and `use(prefix, middleware, router)`."""
    for call in r.code.calls("use"):
        for prefix in _prefixes(r, call):
            r.mount(call.receiver, [ref for item in call.items for ref in r.places.of(item)], prefix)


def _route(r: Reader, call: Term) -> None:
    if _is_on_one_path(r, call):
        # On one path, `all` is how middleware is added ahead of the methods.
        if call.items and not (call.name == "all" and call.next_call):
            r.endpoint(call.receiver, [call.name], "", call.item(-1), call)
    elif len(call.items) > 1:
        for path in r.code.elements(call.item(0)):
            r.endpoint(call.receiver, [call.name], path, call.item(-1), call)


def _is_on_one_path(r: Reader, call: Term) -> bool:
    first = call
    while first.name in ADDS_ROUTE and first.receiver.kind == t.CALL:
        first = first.receiver
    start = r.code.literal(first.receiver) if first.name in ADDS_ROUTE else first
    return start.kind == t.CALL and start.name == "route"


def _prefixes(r: Reader, use: Term) -> list[Parts]:
    prefixes: list[Parts] = []
    for first in r.code.elements(use.item(0)) if len(use.items) > 1 else ():
        value = r.code.literal(first)
        if value.kind in (t.TEXT, t.SUM, t.EITHER, t.OTHER) or NAMES_A_PATH.search(first.name):
            prefixes.append(r.code.parts(first))
        elif value.kind in (t.NAME, t.MEMBER):
            prefixes.append((Constant(r.code.node(value), ""),))
    return prefixes or [()]
