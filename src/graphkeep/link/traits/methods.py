"""Members that implementations give a type, and method calls that look through pointers to find them."""

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.calls import instantiate, signatures
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    SEALED,
    UNKNOWN,
    Bound,
    Def,
    External,
    Instance,
    Special,
    Tuple,
    TypeVar,
    Union,
    Value,
    inner_values,
    is_sealed,
    options,
    substitute,
    union,
)
from graphkeep.link.members import direct_bases, lineage, value_of
from graphkeep.link.published import published
from graphkeep.link.traits.implementations import (
    Offer,
    applied,
    implementations_for,
    implemented_pair,
    in_trait,
    is_foreign,
    is_trait,
    may_be,
    offers_by_name,
    offers_of,
    type_name,
)
from graphkeep.link.traits.items import in_module, in_prelude, in_scope, is_scope, own_item, preferred

MAX_DEREFERENCES = 6
# The prelude's spellings: the method that leads through a pointer, the trait that every type has, and the end of
# the name of a method that stands for an operator.
DEREFERENCE, EVERY_TYPE, OPERATOR = "deref", "Everything__", "__"


def item(u: Unit, node: f.Item) -> Value:
    if node.owner is None:
        return u.ask(u.path, in_scope, node.scope, node.space, node.name)
    owner = value_of(u, node.owner)
    found = [_Search(u, node).on(option) for option in options(owner)]
    return union(found) if owner is not NOTHING else UNKNOWN


def _library_member(name: str, owner: Value) -> External:
    return External(name, SEALED if is_sealed(owner) else 0)


class _Search:
    def __init__(self, u: Unit, node: f.Item) -> None:
        self._unit, self._node = u, node
        self._name = node.name
        self._key = node.space + node.name

    def on(self, owner: Value) -> Value:
        u, space = self._unit, self._node.space
        if isinstance(owner, Special):
            return UNKNOWN
        if isinstance(owner, Def) and is_scope(owner):
            return in_module(u, owner, space, self._name)
        if isinstance(owner, Def) and owner.kind in TYPE_KINDS:
            owner = instantiate(u, owner, ())
        if space == f.IN_VALUES and (is_trait(owner) or type(owner) is External) and (found := self._by_trait(owner)):
            return found
        if space in (f.AS_FIELD, f.AS_METHOD):
            return self._through_pointers(owner)
        return self._in_type(owner) or self._for_every_type(owner) or self._undeclared(owner)

    def _undeclared(self, owner: Value) -> Value:
        """The name in a path that nothing of the project's gives to its owner."""
        if isinstance(owner, External):
            is_module = owner.name[:1].islower()
            return (in_prelude(self._unit, self._key) if is_module else None) or _library_member(self._name, owner)
        if self._node.space == f.IN_VALUES:
            return self._missing(owner)
        return NOTHING if type(owner) is Instance else UNKNOWN

    def _by_trait(self, trait: Value) -> Value | None:
        """`Trait::method(value)` is the method of the value's type. With no value, any implementation may be meant."""
        u = self._unit
        if not type_name(trait)[:1].isupper() or not published(u, f"{type_name(trait)}{f.EXTENSION}{self._name}"):
            return None
        given = value_of(u, self._node.argument)
        search = _Search(u, f.Item(f.AS_METHOD, self._name, self._node.scope))
        offers = [offer for offer in search._offers(given) if type_name(offer.trait) == type_name(trait)]
        return search._choose(offers, given) or (UNKNOWN if is_foreign(trait) else None)

    def _through_pointers(self, receiver: Value) -> Value:
        step = receiver
        for _ in range(MAX_DEREFERENCES):
            if found := self._in_type(step):
                return found
            # Every type has some methods, and they come before those of what it points to.
            if found := self._for_every_type(step):
                return found
            pointee = self._pointee(step)
            if pointee is None:
                break
            step = pointee
        return self._missing(step)

    def _pointee(self, pointer: Value) -> Value | None:
        u = self._unit
        method = _Search(u, f.Item(f.AS_METHOD, DEREFERENCE, self._node.scope))._in_type(pointer)
        return next((signature.returns for signature in signatures(u, method)), UNKNOWN) if method else None

    def _in_type(self, owner: Value) -> Value | None:
        u = self._unit
        if type(owner) is Union:
            found = [value for option in owner.options if (value := self._in_type(option))]
            return union(found) if found else None
        if type(owner) is TypeVar:
            inherited = (in_trait(u, bound, self._key, owner) for bound in options(owner.bound))
            return next(filter(None, inherited), None)
        if self._node.space == f.AS_FIELD:
            return self._field(owner)
        if type(owner) is Instance and (own := self._declared_by(owner)):
            return own
        if chosen := self._choose(self._offers(owner), owner):
            return chosen
        is_derived = type(owner) is Instance and not is_trait(owner)
        derived = direct_bases(u, owner.definition.key, owner.definition.path) if type(owner) is Instance else ()
        return next(filter(None, (in_trait(u, base, self._key, owner) for base in derived if is_derived)), None)

    def _field(self, owner: Value) -> Value | None:
        """`Variant.field` also names the field of a struct in a pattern."""
        variant, _, name = self._name.rpartition(".")
        if type(owner) is Tuple and name.isdigit() and not variant:
            return owner.items[int(name)] if int(name) < len(owner.items) else UNKNOWN
        if type(owner) is not Instance:
            return None
        definition = owner.definition
        key = name if variant in ("Self", type_name(owner)) and definition.kind != SymbolKind.ENUM else self._name
        found = self._unit.ask(definition.path, own_item, definition.key, key)[0]
        if type(found) is Def:
            return Bound(found, tuple(owner.substitution().items()))
        return found and substitute(found, owner.substitution())

    def _declared_by(self, owner: Instance) -> Value | None:
        if is_trait(owner):
            return in_trait(self._unit, owner, self._key, owner)
        if owner.definition.kind == SymbolKind.ENUM:
            return self._unit.ask(owner.definition.path, own_item, owner.definition.key, self._key)[0]
        return None

    def _offers(self, owner: Value) -> list[Offer]:
        u = self._unit
        known: list[Offer] = []
        if type(owner) is Instance:
            known = u.ask(owner.definition.path, offers_of, owner.definition.key, self._key)
        if known or not is_foreign(owner) or not type_name(owner) or u.is_prelude:
            return known
        added = u.ask(u.path, offers_by_name, type_name(owner), self._key)
        return [offer for offer in added if is_foreign(offer.target) and self._adds_to_foreign_type(offer)]

    def _adds_to_foreign_type(self, offer: Offer) -> bool:
        """Nothing lists what a library's type has itself, so an addition needs more than its name."""
        if not isinstance(offer.trait, Instance) or is_foreign(offer.trait):
            given = value_of(self._unit, self._node.argument)
            return bool(type_name(given)) and not is_foreign(given) and self._takes(offer, given, surely=True)
        # Such a method often just calls the type's own namesake, which the compiler prefers.
        member = offer.member
        is_caller = type(member) is Def and f.qualified_name(member.key) == self._node.caller
        is_shadowed = is_caller or self._name in self._unit.language.root_members
        return not is_shadowed and self._sees(offer.trait.definition)

    def _sees(self, trait: Def) -> bool:
        u, name = self._unit, f.plain_key(trait.key)
        seen = (u.ask(u.path, in_scope, self._node.scope, space, name) for space in (f.IN_TYPES, f.RENAMED))
        return any(trait in options(found) for found in seen)

    def _takes(self, offer: Offer, given: Value, *, surely: bool = False) -> bool:
        wanted = [signature.parameter(0) or UNKNOWN for signature in signatures(self._unit, offer.member)]
        return all(may_be(first, given) and bool(type_name(first) or not surely) for first in wanted)

    def _choose(self, offers: list[Offer], owner: Value) -> Value | None:
        """Of several members from one trait the first is taken, and the others stay possible."""
        offers = self._applicable(offers, owner) if offers else offers
        members = [applied(self._unit, offer, owner) for offer in offers]
        if len(members) < 2:
            return members[0] if members else None
        definitions: list[Value] = [member.definition if type(member) is Bound else member for member in members]
        if preferred(definitions) == definitions[0]:
            return members[0]
        is_one_trait = len({offer.trait for offer in offers}) == 1
        return union([members[0], UNKNOWN]) if is_one_trait else UNKNOWN

    def _applicable(self, offers: list[Offer], owner: Value) -> list[Offer]:
        """The type's own members come before those of traits, and a trait in scope before the others."""
        offers = [offer for offer in offers if may_be(offer.target, owner)]
        offers = [offer for offer in offers if offer.trait is NOTHING] or offers
        if len(offers) > 1:
            offers = [offer for offer in offers if self._may_see(offer.trait)] or offers
        if any(inner_values(offer.trait) for offer in offers) and self._node.argument != f.UNKNOWN:
            given = value_of(self._unit, self._node.argument)
            offers = [offer for offer in offers if self._takes(offer, given)]
        return offers

    def _may_see(self, trait: Value) -> bool:
        return is_foreign(trait) or not isinstance(trait, Instance) or self._sees(trait.definition)

    def _declaring_traits(self) -> list[Def]:
        found = published(self._unit, f.EXTENSION + self._name).get("", ()) if not self._unit.is_prelude else ()
        return [trait for trait, _ in found if self._sees(trait)]

    def _for_every_type(self, owner: Value) -> Value | None:
        u = self._unit
        if self._node.space not in (f.AS_METHOD, f.IN_VALUES) or isinstance(owner, Special | Union):
            return None
        is_shadowed = is_foreign(owner) and self._name in u.language.root_members
        for trait in () if is_shadowed or self._name.endswith(OPERATOR) else self._declaring_traits():
            offers = u.ask(trait.path, offers_by_name, f.ANY_TYPE + type_name(Instance(trait)), self._key)
            ours = [o for o in offers if isinstance(o.trait, Instance) and o.trait.definition == trait]
            if found := self._choose([offer for offer in ours if self._meets(owner, offer.target)], owner):
                return found
        everything = in_prelude(u, f.IN_TYPES + EVERY_TYPE) if self._node.space == f.AS_METHOD else None
        return in_trait(u, Instance(everything), self._key, owner) if isinstance(everything, Def) else None

    def _meets(self, owner: Value, target: Value) -> bool:
        """A library's trait is taken on trust."""
        u, bounds = self._unit, options(target.bound) if isinstance(target, TypeVar) else ()
        required = {bound.definition for bound in bounds if isinstance(bound, Instance) and not is_foreign(bound)}
        if not required:
            return True
        direct = list(options(owner.bound) if isinstance(owner, TypeVar) else (owner,))
        for implementation in implementations_for(u, type_name(owner)):
            for_type, trait = u.ask(implementation.path, implemented_pair, implementation.key)
            if may_be(for_type, owner):
                direct.append(trait)
        above = [a for t in direct if isinstance(t, Instance) for a in lineage(u, t.definition.key, t.definition.path)]
        return required <= {ancestor.definition for ancestor in above if isinstance(ancestor, Instance)}

    def _missing(self, owner: Value) -> Value:
        """A library's member, unless the project may have a hand in it."""
        is_theirs = is_foreign(owner) and (type(owner) is not External or is_sealed(owner))
        if self._name.endswith(OPERATOR) or not is_theirs:
            is_result = type(owner) is External and is_sealed(owner)
            return External("", SEALED) if is_result else UNKNOWN
        if self._node.space == f.AS_FIELD:
            return External("", SEALED) if is_sealed(owner) else UNKNOWN
        return UNKNOWN if self._declaring_traits() else _library_member(self._name, owner)
