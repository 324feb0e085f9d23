"""The client of net/http, its `httptest`, and resty."""

import re

from graphkeep.frameworks.clients.requests import Requests, has_callback, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import VERBS
from graphkeep.frameworks.routing.terms import Term

METHOD_NAMES = {verb.capitalize(): verb for verb in VERBS} | {"PostForm": "post"}
NAMES_A_CLIENT = re.compile(r"(?i)^http$|client$")


@reads_requests
def read(r: Requests) -> None:
    # A test that makes a handler of its own tries a middleware or a client on it.
    with_own_handler = {_outermost(call) for call in r.code.calls("HandlerFunc")} if r.is_in_test else set()
    is_sent = not r.is_in_test or any(r.code.calls("ServeHTTP", "Do", "Test"))
    for call in r.code.calls("NewRequest", "NewRequestWithContext"):
        if is_sent and len(call.items) > 2 and _outermost(call) not in with_own_handler:
            r.send(call, call.item(-3), call.item(-2))
    for call in r.code.calls(*METHOD_NAMES):
        is_resty = any(link.name == "R" for link in call.chain())
        is_client = is_resty or NAMES_A_CLIENT.search(call.receiver.name)
        if is_client and call.items and not has_callback(call) and _outermost(call) not in with_own_handler:
            r.send(call, METHOD_NAMES[call.name], call.item(0), call.receiver, is_assumed=True)
    r.send_through_wrappers()


def _outermost(call: Term) -> Term:
    return [t.ABSENT, *(term for term in call.around() if term.kind == t.FUNCTION)][-1]
