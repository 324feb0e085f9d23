"""The values of a string whose pieces lie in several files."""

from typing import NamedTuple

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.urls import HOLE, choices
from graphkeep.frameworks.routing.texts import Applied, Arguments, Constant, OneOf, Part, Parts
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import Instance, TypeVar, Value, is_prelude
from graphkeep.link.members import lineage, own_member, value_of
from graphkeep.link.routes import filling
from graphkeep.link.routes.filling import Given, Values
from graphkeep.link.routes.places import names_at, route_facts


class Heir(NamedTuple):
    """The class of `this`, where code is read for one of the classes that inherit it."""

    path: str = ""
    key: str = ""


NO_HEIR = Heir()


def class_of(value: Value | None) -> Heir:
    while isinstance(value, TypeVar):
        value = value.bound
    if isinstance(value, Instance) and value.definition.kind in TYPE_KINDS and not is_prelude(value.definition.path):
        return Heir(value.definition.path, value.definition.key)
    return NO_HEIR


def is_of_receiver(u: Unit, member: f.Member) -> bool:
    return isinstance(u.facts.nodes[u.alternatives(member.owner)[0]], f.Receiver)


def settled(u: Unit, parts: Parts) -> str:
    """With a hole for each piece that may have several values."""
    pieces = (_values(u, part, NO_HEIR) for part in parts)
    whole = filling.with_holes("".join(values[0] if len(values) == 1 else HOLE for values in pieces))
    return choices(whole)[-1] if len(whole) <= filling.MAX_TEXT_CHARS else HOLE


def values_of(u: Unit, parts: Parts, heir: Heir) -> Values:
    return filling.concatenated(_values(u, part, heir) for part in parts)


def given_by(u: Unit, arguments: Arguments, heir: Heir) -> Given:
    return {key: values_of(u, parts, heir) for key, parts in arguments}


def _values(u: Unit, part: Part, heir: Heir) -> Values:
    if isinstance(part, Constant):
        return _constant(u, part.node, heir) or _values(u, part.default, heir)
    if isinstance(part, OneOf):
        return filling.distinct(value for option in part.options for value in values_of(u, option, heir))
    if isinstance(part, Applied):
        subject = values_of(u, part.subject, heir)
        return subject if subject == [HOLE] else filling.applied(part.how, subject, given_by(u, part.arguments, heir))
    return [str(part)]


def _constant(u: Unit, node: int, heir: Heir) -> Values:
    member = u.facts.nodes[node]
    if isinstance(member, f.Member):
        owner = heir if heir.path and is_of_receiver(u, member) else class_of(value_of(u, member.owner))
        if owner.path and (values := _field(u, owner, member.name)):
            return values
    known = (u.ask(path, _constant_named, name, *NO_HEIR) for path, name in names_at(u, node, inherits=True))
    return next(filter(None, known), [])


def _field(u: Unit, owner: Heir, name: str) -> Values:
    """The nearest class that gives a member a value decides it."""
    for path, key in filter(any, map(class_of, lineage(u, owner.key, owner.path))):
        if values := u.ask(path, _constant_named, f"{f.qualified_name(key)}.{name}", *owner):
            return values
        if u.ask(path, own_member, key, name) is not None:
            return [HOLE]
    return []


@Question
def _constant_named(u: Unit, name: str, heir_path: str, heir_key: str) -> Values:
    constants = u.ask(u.path, route_facts).constants if u.facts.routes else {}
    if name not in constants:
        return []
    heir = Heir(heir_path, heir_key)
    values = u.guarded(("constant", name, heir), values_of, u, constants[name].parts, heir)
    return values if isinstance(values, list) else [HOLE]
