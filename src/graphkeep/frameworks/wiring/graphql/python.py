"""Resolvers in Python: Graphene's and Strawberry's classes, and Ariadne's decorators."""

import re

from graphkeep.documents.graphql.facts import Schema
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring

# A root type is often put together from classes such as `UserQueries`.
PART_OF_ROOT = re.compile(r"(?:Quer(?:y|ies)|Mutations?|Subscriptions?)$")
ROOT_BY_INITIAL = {"Q": "Query", "M": "Mutation", "S": "Subscription"}
WRAPPERS = frozenset("List Optional Sequence Iterable Annotated AsyncGenerator AsyncIterator None".split())
MUTATES = ("mutate", "mutate_and_get_payload", "perform_mutation", "perform_mutate")
IN_STRAWBERRY = ("field", "mutation", "subscription")


def read(file: TracedFile) -> None:
    w, schema = Wiring(file), Schema(file)
    for defined in w.code.all(t.CLASS):
        root = PART_OF_ROOT.search(defined.name)
        # Such a class is one mutation, and its fields are those of its result.
        is_payload = any(member.name in MUTATES for member in defined.items)
        for owner in [defined.name, ROOT_BY_INITIAL[root[0][0]]] if root and not is_payload else [defined.name]:
            if mark := defined.mark("type", "interface"):
                _strawberry(w, schema, owner, defined)
                _strawberry(w, schema, mark.get("name").name, defined)
            elif file.mentions(b"graphene"):
                _graphene(w, schema, owner, defined)
    for call in w.code.calls("field", "source", "set_field", "set_source"):
        if (name := w.code.literal(call.item(0))).kind == t.TEXT:
            schema.field(_bindable(w, call.receiver), name.name, resolver=w.target(call.decorated or call.item(1)))


def _strawberry(w: Wiring, schema: Schema, owner: str, defined: Term) -> None:
    for member in defined.items:
        if (mark := member.mark(*IN_STRAWBERRY)) and member.node:
            result = _innermost(spelled(member.node.child_by_field_name("return_type")))
            schema.field(owner, mark.get("name").name or member.name, result=result, resolver=w.target(member))
        elif member.kind == t.ASSIGN:
            made = member.item(0) if member.item(0).name in IN_STRAWBERRY else t.ABSENT
            name, resolver = made.get("name").name or member.head.name, w.target(made.item(0, "resolver"))
            schema.field(owner, name, result=_innermost(member.typed), resolver=resolver)


def _graphene(w: Wiring, schema: Schema, owner: str, defined: Term) -> None:
    names = {}
    for member in defined.items:
        if member.kind == t.ASSIGN and (made := member.item(0)).kind == t.CALL:
            given = made.get("name")
            name = names[member.head.name] = given.name if given.kind == t.TEXT else member.head.name
            is_mutation = made.name == "Field" and made.receiver.name[:1].isupper() and not made.items
            result = made.receiver.name if is_mutation else _first_type(made)
            schema.field(owner, name, result=result, resolver=w.target(made.get("resolver")))
            for method in MUTATES if is_mutation else ():
                schema.field(owner, name, resolver=w.target(made.receiver, method))
    for member in defined.items:
        prefix, _, name = member.name.partition("_")
        if member.kind == t.FUNCTION and prefix in ("resolve", "subscribe"):
            schema.field(owner, names.get(name, name), resolver=w.target(member))


def _first_type(term: Term) -> str:
    """`User`, for `List(NonNull(lambda: User))` or `Field("shop.types.User")`."""
    while term.kind in (t.CALL, t.FUNCTION):
        term = term.item(0)
    return term.name.rpartition(".")[2]


def _innermost(annotation: str) -> str:
    return next((name for name in re.findall(r"\b[A-Z]\w*", annotation) if name not in WRAPPERS), "")


def _bindable(w: Wiring, given: Term) -> str:
    """The type that one of Ariadne's objects stands for. One from another file goes by its own name."""
    made = w.code.literal(given)
    if made.kind != t.CALL:
        return given.name.removesuffix("_type")
    return made.item(0).name if made.name in ("ObjectType", "InterfaceType") else made.name.removesuffix("Type")
