"""graphql-ruby: a `field` is resolved by its type's method, or by a resolver's or a mutation's class."""

from graphkeep.documents.graphql.facts import Schema
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import methods_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring


def read(file: TracedFile) -> None:
    w, schema = Wiring(file), Schema(file)
    for call in w.code.calls("field"):
        defined, name = call.enclosing(t.CLASS), call.item(0)
        if name.kind != t.TEXT or call.receiver:
            continue
        if resolver := call.get("resolver", "mutation", "subscription"):
            target = w.target(resolver, "resolve")
        else:
            wanted = call.get("resolver_method").name or name.name
            target = w.target(next((method for method in methods_of(defined) if method.name == wanted), t.ABSENT))
        result = next(iter(w.code.elements(call.item(1, "type"))), resolver)
        schema.field(_type_name(defined), name.name, result=_type_name(result), resolver=target)


def _type_name(term: Term) -> str:
    return term.name.rpartition("::")[2].removesuffix("Type")
