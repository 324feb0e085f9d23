"""Requests made with Python's test clients. They are told by what made them, or by their name: most are fixtures."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

CLIENT = re.compile(r"(?i)client|^(?:test_?)?app$")


@reads("http")
def read(r: Reader) -> None:
    for call in r.code.calls(*VERBS):
        url = call.item(0, "url", "path")
        if url and not call.decorated and _is_client(r, call.receiver):
            r.request(SERVER, call.name.upper(), r.code.parts(url), call)


def _is_client(r: Reader, term: Term) -> bool:
    made = r.code.literal(term)
    return bool(CLIENT.search(term.name) or (made.kind == t.CALL and CLIENT.search(made.name)))
