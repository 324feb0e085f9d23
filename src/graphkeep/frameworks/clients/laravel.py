"""The requests of Laravel's tests, also under Pest, and those of Symfony's test client."""

import re

from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.branches import branches
from graphkeep.frameworks.routing.built_urls import rooted
from graphkeep.frameworks.routing.reader import VERBS
from graphkeep.frameworks.routing.terms import Term

TAKE_METHOD = ("call", "json", "request", "jsonRequest", "xmlHttpRequest")
# What a test may call on itself before a request. Each gives the test back.
SETS_UP = re.compile(r"acting\w*|as[A-Z]\w*|with\w*|from|follow\w+|be|disable\w+|login\w*|signIn\w*|test")
CLIENT = re.compile(r"(?i)client$|browser$")


@reads_requests
def read(r: Requests) -> None:
    for call in r.code.all(t.CALL) if r.is_in_test else ():
        if call.name in TAKE_METHOD and (_is_test(call.receiver) or CLIENT.search(call.receiver.name)):
            _request(r, call.item(0, "method"), call.item(1, "uri"), call)
        elif call.name == "visit" and (_is_test(call.receiver) or CLIENT.search(call.receiver.name)):
            _request(r, "GET", call.item(0), call)
        elif (verb := call.name.removesuffix("Json")) in VERBS and _is_test(call.receiver):
            _request(r, verb.upper(), call.item(0, "uri"), call)
    if r.is_in_test:
        r.send_through_wrappers()


def _is_test(receiver: Term) -> bool:
    """Pest has the test's methods as functions."""
    while receiver.kind == t.CALL and SETS_UP.fullmatch(receiver.name):
        receiver = receiver.receiver
    return not receiver or (receiver.kind == t.NAME and receiver.name == "$this")


def _request(r: Requests, method: str | Term, given: Term, call: Term) -> None:
    for branch in branches(r.code, given):
        r.send(call, method, rooted(r.strings(call).parts(branch)))
