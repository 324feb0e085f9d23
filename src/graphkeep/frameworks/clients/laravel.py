"""The requests of Laravel's tests, also under Pest, and those of Symfony's test client."""

import re

from graphkeep.core.urls import METHODS
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.worktree.sources import is_test

TAKE_METHOD = ("call", "json", "request", "jsonRequest", "xmlHttpRequest")
# What a test may call on itself before a request. Each gives the test back.
SETS_UP = re.compile(r"acting\w*|as[A-Z]\w*|with\w*|from|follow\w+|be|disable\w+|login\w*|signIn\w*|test")
CLIENT = re.compile(r"(?i)client$|browser$")


@reads("http")
def read(r: Reader) -> None:
    for call in r.code.all(t.CALL) if is_test(r.code.file.path) else ():
        if call.name in TAKE_METHOD and (_is_test(call.receiver) or CLIENT.search(call.receiver.name)):
            method = r.code.string(call.item(0, "method")).upper()
            _request(r, method if method in METHODS else "", call.item(1, "uri"), call)
        elif call.name == "visit" and (_is_test(call.receiver) or CLIENT.search(call.receiver.name)):
            _request(r, "GET", call.item(0), call)
        elif (verb := call.name.removesuffix("Json")) in VERBS and _is_test(call.receiver):
            _request(r, verb.upper(), call.item(0, "uri"), call)


def _is_test(receiver: Term) -> bool:
    """Pest has the test's methods as functions."""
    while receiver.kind == t.CALL and SETS_UP.fullmatch(receiver.name):
        receiver = receiver.receiver
    return not receiver or (receiver.kind == t.NAME and receiver.name == "$this")


def _request(r: Reader, method: str, given: Term, call: Term) -> None:
    """A path starts at the root, with or without a slash."""
    for option in r.code.elements(given):
        url = r.code.parts(option)
        is_bare = isinstance(url[0], str) and re.match(r"[\w-]+(?:[/?]|$)", url[0])
        r.request(SERVER, method, ("/", *url) if is_bare else url, call)
