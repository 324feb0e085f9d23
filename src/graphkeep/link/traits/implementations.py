"""What each implementation of a trait, or of a type by itself, offers, and to which types."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.calls import learn
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    SELF,
    UNKNOWN,
    Bound,
    Def,
    External,
    Function,
    Instance,
    Relation,
    Tuple,
    Value,
    definitions_in,
    inner_values,
    is_prelude,
    options,
    prelude_path,
    substitute,
)
from graphkeep.link.members import as_def, direct_bases, lineage, value_of
from graphkeep.link.published import published
from graphkeep.link.traits.items import own_item


class Offer(NamedTuple):
    """A member as one implementation has it, in terms of that implementation's type parameters."""

    member: Value
    target: Value
    trait: Value  # NOTHING for the type's own members
    parameters: tuple[str, ...]


def type_name(value: Value) -> str:
    if type(value) is Instance:
        return f.plain_key(value.definition.key)
    if type(value) is External:
        return value.name
    return f.TUPLE_NAME if type(value) is Tuple else ""


def is_foreign(value: Value) -> bool:
    return type(value) in (External, Tuple, Function) or (type(value) is Instance and is_prelude(value.definition.path))


def is_trait(value: Value) -> bool:
    return type(value) is Instance and value.definition.kind == SymbolKind.INTERFACE


def may_be(pattern: Value, actual: Value) -> bool:
    if not type_name(pattern) or not type_name(actual) or is_trait(pattern) != is_trait(actual):
        return True
    if type(pattern) is Instance and type(actual) is Instance and pattern.definition != actual.definition:
        return False
    is_alike = type_name(pattern) == type_name(actual) and is_foreign(pattern) == is_foreign(actual)
    return is_alike and all(map(may_be, inner_values(pattern), inner_values(actual)))


def applied(u: Unit, offer: Offer, owner: Value) -> Value:
    learnt = learn(u, [(offer.target, owner)])
    if type(offer.member) is not Def:
        return substitute(offer.member, learnt)
    # What the owner does not tell, as in `Vec::new()`, is for the call's arguments to tell.
    member, unknown = offer.member, [name for name in offer.parameters if name not in learnt]
    return Bound(Def(member.path, member.key, member.kind, (*member.parameters, *unknown)), tuple(learnt.items()))


def in_trait(u: Unit, trait: Value, name: str, receiver: Value, *, inherits: bool = True) -> Value | None:
    if type(trait) is not Instance:
        return None
    ancestors = lineage(u, trait.definition.key, trait.definition.path)
    for ancestor in ancestors if inherits else ancestors[:1]:
        if type(ancestor) is not Instance:
            continue
        found = u.ask(ancestor.definition.path, own_item, ancestor.definition.key, name)[0]
        if found is not None:
            above = substitute(ancestor, trait.substitution()) if ancestor is not ancestors[0] else trait
            given = {**(above.substitution() if type(above) is Instance else {}), SELF: receiver}
            return Bound(found, tuple(given.items())) if type(found) is Def else substitute(found, given)
    return None


def with_named_arguments(u: Unit, node: f.Constrained) -> Value:
    """A trait's associated types are its last type parameters."""
    trait = value_of(u, node.trait)
    if not isinstance(trait, Instance):
        return External(trait.name, 1) if isinstance(trait, External) else trait
    named = dict(zip(node.names, node.arguments, strict=True))
    arguments = [
        value_of(u, named[name]) if (name := f.qualified_name(parameter)) in named else known or UNKNOWN
        for parameter, known in trait.substitution().items()
    ]
    return substitute(Instance(trait.definition, tuple(arguments)), {})


def implementations_for(u: Unit, head: str) -> list[Def]:
    return [found for found, _ in published(u, f.PART + head).get("", ())]


@Question
def offers_of(u: Unit, key: str, name: str) -> list[Offer]:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return []
    own = as_def(u, definition)
    offers = u.ask(u.path, offers_by_name, type_name(Instance(own)), name)
    return [offer for offer in offers if isinstance(offer.target, Instance) and offer.target.definition == own]


@Question
def offers_by_name(u: Unit, head: str, name: str) -> list[Offer]:
    """Those of the default build come first."""
    groups = published(u, f.PART + head)
    found = [u.ask(d.path, _offer_of_implementation, d.key, name) for build in sorted(groups) for d, _ in groups[build]]
    return [offer for offer in found if offer]


@Question
def implemented_pair(u: Unit, key: str) -> tuple[Value, Value]:
    """The type and the trait."""
    implementation = u.facts.definitions.get(key)
    if implementation is None:
        return UNKNOWN, UNKNOWN
    target = u.guarded(("target", key), value_of, u, implementation.extends)
    return options(target)[0], next(iter(direct_bases(u, key)), UNKNOWN) if implementation.bases else NOTHING


@Question
def _offer_of_implementation(u: Unit, key: str, name: str) -> Offer | None:
    implementation = u.facts.definitions.get(key)
    member = u.ask(u.path, own_item, key, name)[0]
    if implementation is None or (member is None and (not implementation.bases or name.startswith(f.IN_TYPES))):
        return None
    target, trait = u.ask(u.path, implemented_pair, key)
    member = member or in_trait(u, trait, name, target, inherits=False)
    return Offer(member, target, trait, implementation.type_parameters) if member else None


def implemented(u: Unit, implementation: Definition) -> Iterator[Relation]:
    """The edges that an implementation of a trait stands for."""
    target, trait = u.ask(u.path, implemented_pair, implementation.key)
    if not isinstance(trait, Instance) or trait.definition.path == prelude_path(u.family):
        return
    if isinstance(target, Instance):
        yield from _edges(EdgeKind.IMPLEMENTS, target.definition, trait.definition)
    for name in implementation.members:
        if name.startswith(f.IN_VALUES):
            own = u.ask(u.path, own_item, implementation.key, name)[0]
            yield from _edges(EdgeKind.OVERRIDES, own, in_trait(u, trait, name, target, inherits=False))


def _edges(kind: EdgeKind, source: Value | None, target: Value | None) -> list[Relation]:
    return [(kind, one, other, Confidence.EXACT) for one in definitions_in(source) for other in definitions_in(target)]
