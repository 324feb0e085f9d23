"""The clients of openapi-generator that keep an operation's path and method in variables of fixed names."""

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term


@reads_requests
def read(r: Requests) -> None:
    methods: dict[Term, Term] = {}
    for binding in r.code.all(t.DECLARE):
        if binding.head.name in ("localVarRequestOptions", "localVarHTTPMethod"):
            methods[binding.enclosing(t.FUNCTION)] = binding.item(0).get("method") or binding.item(0)
    for binding in r.code.all(t.DECLARE):
        if binding.head.name == "localVarPath" and (method := methods.get(binding.enclosing(t.FUNCTION))):
            r.send(binding.enclosing(t.FUNCTION), method, (HOLE, *r.code.parts(binding.item(0))))
