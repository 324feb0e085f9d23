"""Resolvers in JavaScript: maps, as Apollo and Yoga take them, and the decorators of NestJS and TypeGraphQL."""

import re

from graphkeep.documents.graphql.facts import Schema
from graphkeep.documents.graphql.syntax import ROOTS
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring

# The types that GraphQL Code Generator makes: `UserResolvers`, and `QueryResolvers["user"]` for one field.
GENERATED_TYPE = re.compile(r"""\b([A-Z]\w*?)(?:Relation)?Resolvers\b(?:\[["'](\w+))?""")
# A client's cache and a mocked schema are set up with maps of the same shape.
SERVES_NOTHING = re.compile(rb"urql|InMemoryCache|[tT]ypePolicies|addMocksToSchema|\bmocks = ")


def read(file: TracedFile) -> None:
    w, schema = Wiring(file), Schema(file)
    if not SERVES_NOTHING.search(file.source):
        _maps(w, schema)
    for decorated in w.code.all(t.CLASS):
        _decorated(w, schema, decorated)


def _maps(w: Wiring, schema: Schema) -> None:
    for entries in w.code.all(t.MAP):
        holder = entries.parent if entries.parent.kind in t.BINDINGS else t.ABSENT
        typed = GENERATED_TYPE.search(holder.typed)
        # `IResolvers` is the type of a whole map.
        if holder.head.name in ROOTS.values() or (typed and not typed[2] and typed[1] != "I"):
            _fields(w, schema, typed[1] if typed else holder.head.name, entries)
        if any(root in entries.named for root in ROOTS.values()) or "resolver" in holder.head.name.lower():
            for name, fields in entries.named.items():
                _fields(w, schema, name if name[0].isupper() else "", fields)
    for variable in w.code.all(t.DECLARE):
        if (typed := GENERATED_TYPE.search(variable.typed)) and typed[2]:
            _resolve(w, schema, typed[1], typed[2], variable.item(0))


def _fields(w: Wiring, schema: Schema, owner: str, given: Term) -> None:
    fields = w.code.literal(given)
    spread = [w.code.literal(item.item(0)) for item in fields.items if item.kind == t.SPREAD]
    for entries in (fields, *spread):
        for name, resolver in entries.named.items() if entries.kind == t.MAP else ():
            _resolve(w, schema, owner, name, resolver)


def _resolve(w: Wiring, schema: Schema, owner: str, name: str, given: Term) -> None:
    for resolver in [given.get("subscribe"), given.get("resolve")] if given.kind == t.MAP else [given]:
        # A guard such as `authenticated(resolver)` runs what it is given last.
        while resolver.kind == t.CALL and resolver.name != "bind":
            resolver = resolver.item(-1)
        if resolver.kind in (t.FUNCTION, t.NAME, t.MEMBER, t.CALL):
            schema.field(owner, name, resolver=w.target(resolver))


def _decorated(w: Wiring, schema: Schema, defined: Term) -> None:
    resolves = defined.mark("Resolver")
    if not resolves and not defined.mark("ObjectType", "InterfaceType"):
        return
    own = (_type(w, resolves) or resolves.item(0).name) if resolves else defined.name
    for member in defined.items:
        mark = member.mark(*ROOTS.values(), "ResolveField", "FieldResolver", "Field") or _field_mark(w, member)
        if mark:
            name = mark.item(0) if mark.item(0).kind == t.TEXT else w.code.literal(mark.item(-1).get("name"))
            schema.field(
                mark.name if mark.name in ROOTS.values() else own,
                name.name or member.name or member.head.name,
                result=_type(w, mark) or member.typed.strip(": "),
                resolver=w.target(member if member.kind == t.FUNCTION else t.ABSENT),
            )


def _field_mark(w: Wiring, member: Term) -> Term:
    """A property's decorators are part of its own syntax."""
    listed = member.node.children_by_field_name("decorator") if member.node else []
    return next((mark for mark in map(w.code.dialect.term, listed) if mark.name == "Field"), t.ABSENT)


def _type(w: Wiring, mark: Term) -> str:
    """`User`, for `() => [User]`."""
    bodies = [item.item(0).item(0) for item in mark.items if item.kind == t.FUNCTION]
    return next((element.name for element in w.code.elements(*bodies)), "")
