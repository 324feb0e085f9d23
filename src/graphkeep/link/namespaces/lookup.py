"""What a name means in a language that searches places for it: receivers, imports and namespaces, in that order."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.language import FOLDER, Location
from graphkeep.languages.places import THROUGH_CALL
from graphkeep.link.calls import instantiate, learn
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit
from graphkeep.link.engine.values import (
    LIBRARY_MEMBER,
    NOTHING,
    SEALED,
    SELF,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    External,
    Function,
    Instance,
    Module,
    SuperValue,
    TypeVar,
    Union,
    Value,
    definition_of,
    is_prelude,
    library_name,
    options,
    prelude_path,
    substitute,
)
from graphkeep.link.members import lineage, member, read, value_of
from graphkeep.link.modules.imports import exported, free_name, import_location
from graphkeep.link.namespaces.accessors import field_through
from graphkeep.link.namespaces.candidates import (
    TYPE_MARK,
    as_described_here,
    candidates_of,
    category,
    declared_in,
    first_of,
    inherited_candidates,
    instance_behind,
    may_be_called,
    with_inferred_types,
    with_type_parameters,
)
from graphkeep.link.namespaces.fit import MAYBE, NO, fit_of_receiver
from graphkeep.link.namespaces.overloads import choose, needs_no_arguments
from graphkeep.link.namespaces.shapes import shape_of, takes_count, takes_labels
from graphkeep.link.namespaces.visibility import in_namespace, is_header, rank_of, with_placed
from graphkeep.link.published import published, published_here

MAX_NAMESPACES = 12


def look_up(u: Unit, node: f.Lookup) -> Value:
    if node.owner is not None and node.name.startswith(THROUGH_CALL):
        return field_through(u, u.denote(node.owner), node.name)
    found = _search(u, node)
    if node.owner is not None and node.local != f.NOTHING and not definition_of(found):
        return definition_of(u.denote(node.local)) or found
    if node.labels is None or _is_of_own_language(u, definition_of(options(found)[0])):
        return found
    # A method of another language is a member under the name that this language gives it.
    name = f.labelled_name(node.name, node.labels)
    bridged = _search(u, replace(node, name=name, arguments=None, labels=None)) if published(u, name) else found
    return bridged if definition_of(bridged) else found


def _is_of_own_language(u: Unit, found: Def | None) -> bool:
    return found is not None and (is_prelude(found.path) or u.world.family_of(found.path) == u.family)


def _search(u: Unit, node: f.Lookup) -> Value:
    search = _Search(u, node)
    return search.bare() if node.owner is None else search.on(value_of(u, node.owner))


class _Search:
    def __init__(self, u: Unit, node: f.Lookup) -> None:
        self._unit = u
        self._node = node
        self._rejected: list[Value] = []  # right name, wrong arguments
        self._fallback: Value | None = None  # what the name is if a type that was passed over does have it
        self._namespaces: list[str] = []  # those searched so far, in any of which a library may have the name

    def on(self, owner: Value) -> Value:
        """The name after a dot."""
        u = self._unit
        if isinstance(owner, Union):
            return self._on_each(owner)
        if isinstance(owner, Def) and owner.kind == SymbolKind.TYPE:
            owner = instantiate(u, owner, ())
        if owner is UNKNOWN or owner is NOTHING:
            return UNKNOWN
        if value := self._in(owner, self._node.name) or self._extension(owner) or self._any_member(owner):
            return value
        if u.language.classes_are_objects and type(owner) is Instance and (behind := member(u, owner, f.POINTEE)):
            return _Search(u, self._node).on(behind)
        return self._undeclared_on(owner)

    def _on_each(self, owner: Union) -> Value:
        found = {self.on(option) for option in owner.options}
        # With no declared types, a default value is all that is known of a parameter. The call stays open too.
        if self._unit.language.classes_are_objects and len(found) == 2 and UNKNOWN in found:
            return Union((*(found - {UNKNOWN}), UNKNOWN)) if UNKNOWN in owner.options else UNKNOWN
        return found.pop() if len(found) == 1 else UNKNOWN

    def _undeclared_on(self, owner: Value) -> Value:
        u, name = self._unit, self._node.name
        if isinstance(owner, External) and owner.within:
            is_unknown = not owner.reach and self._node.arguments is not None
            return UNKNOWN if is_unknown else self._library_name(owner.within, name, owner.reach)
        if isinstance(owner, External | Function | Module):
            return member(u, owner, name) or UNKNOWN
        return (
            self._passed_over() or self._by_arity() or (LIBRARY_MEMBER if name in u.language.root_members else UNKNOWN)
        )

    def bare(self) -> Value:
        """The name by itself."""
        u, node = self._unit, self._node
        if node.local != f.NOTHING and may_be_called(u, local := value_of(u, node.local)) is not False:
            return local if isinstance(local, Def | Bound | Instance | Function) else LIBRARY_MEMBER
        return self._in_places() or self._free() or self._undeclared()

    def _in_places(self) -> Value | None:
        node = self._node
        # The name may be a base of the very type that an import opens, so what that inherits is searched last.
        opened_types: list[Def] = []
        for place, name, is_import in self._places():
            if isinstance(place, Def) and not is_import and not node.wants & (f.FUNCTIONS | f.GETTERS):
                opened_types.append(place)
                found = self._declared_by(Instance(place), name)
            else:
                found = self._in(place, name) or self._in_library_base(place)
            if found:
                return found
            if isinstance(place, External) and place.within:
                self._namespaces += place.within
            elif isinstance(place, TypeVar | Instance | External) and (found := self._extension(place)):
                return found
            if is_import and (found := self._imported(place, name)):
                return found
        return next(filter(None, (self._in(place, node.name) for place in opened_types)), None)

    def _imported(self, place: Value, name: str) -> Value | None:
        """An import of the very name ends the search, unless it brings other overloads or an extension."""
        if self._rejected or (isinstance(place, External) and self._is_extension_import(place)):
            return None
        return self.on(place) if name == self._node.name else self._renamed(place, name)

    def _free(self) -> Value | None:
        """What wildcard imports and the prelude say of a name. None if they leave it to a library."""
        u, name = self._unit, self._node.name
        free = free_name(u, name)
        if isinstance(free, External) or free is UNKNOWN:
            free = self._pick(u.ask(prelude_path(u.family), published_here, name)) or free
        return None if isinstance(free, External) else free

    def _undeclared(self) -> Value:
        """A bare name that no place has is a member of a base that was passed over, or else a library's."""
        node, fallback = self._node, self._fallback
        may_be_member = fallback is not None and node.wants != f.TYPES and not node.name[:1].isupper()
        if node.arguments is not None and (may_be_member or isinstance(fallback, External)):
            return self._passed_over() or UNKNOWN
        reach = SEALED
        if may_be_member:
            reach = fallback.reach if isinstance(fallback, External) else 0
        library = _library([*self._namespaces[:MAX_NAMESPACES], ""], node.name, reach)
        return self._by_arity() or self._leaked(node.name) or library

    def _in_library_base(self, place: Value) -> Value | None:
        """A called name that is known to be inherited from a library, so that the code around has no say."""
        u, instance = self._unit, instance_behind(place) if self._fallback else None
        if instance is None or self._node.arguments is None or self._rejected:
            return None
        ancestors = lineage(u, instance.definition.key, instance.definition.path)
        is_inherited = any(u.language.library_has(library_name(ancestor), self._node.name) for ancestor in ancestors)
        return LIBRARY_MEMBER if is_inherited else None

    def _passed_over(self) -> Value | None:
        """A library's base may have the member, but one that only the arguments' types speak against stays possible."""
        possible = definition_of(options(self._by_arity() or UNKNOWN)[0]) if self._fallback else None
        return UNKNOWN if possible and not is_prelude(possible.path) else self._fallback

    def _leaked(self, name: str) -> Value | None:
        """UNKNOWN if the project declares a name that was not found, in a language where an include may bring it."""
        u = self._unit
        everywhere = published(u, name).values() if u.language.leaks_names else ()
        wanted = [d for found in everywhere for d, _ in found if category(d) & self._node.wants]
        return UNKNOWN if any(rank_of(u, d) or u.ask(d.path, is_header) for d in wanted) else None

    def _is_extension_import(self, place: External) -> bool:
        return any(n in published(self._unit, f.EXTENSION + self._node.name) for n in place.within)

    def _any_member(self, owner: Value) -> Value | None:
        instance = instance_behind(owner)
        return self._pick(declared_in(self._unit, instance, f.ANY_MEMBER)) if instance else None

    def _renamed(self, place: Value, name: str) -> Value:
        if isinstance(place, External) and place.within:
            return self._library_name(place.within, name)
        return LIBRARY_MEMBER if isinstance(place, External) else UNKNOWN

    def _places(self) -> Iterator[tuple[Value, str, bool]]:
        """Each with the name to look for there, and whether an import of this very name leads to it."""
        u = self._unit
        listed = u.facts.nodes[self._node.places]
        for index in listed.items if isinstance(listed, f.TupleOf) else ():
            place = u.facts.nodes[index]
            if isinstance(place, f.Alias):
                yield value_of(u, place.owner), place.name, True
            else:
                for option in options(u.denote(index) if isinstance(place, f.OpenedForProject) else value_of(u, index)):
                    yield option, self._node.name, False

    def _library_name(self, namespaces: tuple[str, ...], name: str, reach: int = SEALED) -> Value:
        u = self._unit
        is_standard = any(f"{namespace}.".startswith(u.language.standard_namespaces) for namespace in namespaces)
        described = self._pick(u.ask(prelude_path(u.family), published_here, name)) if is_standard else None
        return described or (None if is_standard else self._leaked(name)) or _library(list(namespaces), name, reach)

    def _in(self, place: Value, name: str) -> Value | None:
        if self._node.wants == f.TYPES and (own := instance_behind(place)):
            # A type's bases may mention its inner types, so those are found without asking for the bases.
            return self._declared_by(own, name) or self._pick(self._candidates(place, TYPE_MARK + name))
        return self._pick(self._candidates(place, name))

    def _declared_by(self, own: Instance, name: str) -> Value | None:
        u, name = self._unit, TYPE_MARK + name if self._node.wants == f.TYPES else name
        holders = [*[Instance(d) for d in declared_in(u, own, f.COMPANION) if isinstance(d, Def)], own]
        return self._pick([found for holder in holders for found in declared_in(u, holder, name)])

    def _candidates(self, place: Value, name: str) -> list[Value]:
        u = self._unit
        if isinstance(place, External):
            everywhere = with_placed(u, published(u, name)) if place.within else {}
            return [found for n in place.within if n in everywhere for found in in_namespace(u, n, everywhere)]
        if isinstance(place, Module):
            found = exported(u, place, name)
            return list(options(found)) if found else []
        instance = instance_behind(place)
        if instance is None:
            self._fallback = UNKNOWN if place is UNKNOWN else self._fallback
            return []
        if u.language.classes_are_objects and isinstance(place, Def | ClassValue):
            return self._of_class(instance, place.instance if isinstance(place, ClassValue) else instance, name)
        if isinstance(place, Def):
            return self._of_companions(place, name) + self._of_instance(place, instance, name)
        return self._of_instance(place, instance, name)

    def _of_companions(self, owner: Def, name: str) -> list[Value]:
        companions, _ = self._unit.ask(owner.path, candidates_of, owner.key, f.COMPANION)
        others = [companion for companion in companions if isinstance(companion, Def) and companion != owner]
        return [found for companion in others for found in self._candidates(Instance(companion), name)]

    def _of_instance(self, place: Value, instance: Instance, name: str) -> list[Value]:
        u = self._unit
        question = inherited_candidates if isinstance(place, SuperValue) else candidates_of
        candidates = []
        for seen in as_described_here(u, instance):
            members, fallback = u.ask(seen.definition.path, question, seen.definition.key, name)
            self._fallback = self._fallback or fallback
            if u.language.limits_visibility:
                members = [found for found in members if not (d := definition_of(found)) or rank_of(u, d)]
            if members:
                given = seen.substitution()
                given[SELF] = place.receiver if isinstance(place, SuperValue) else seen
                candidates += [substitute(found, given) for found in members]
        return candidates

    def _of_class(self, instance: Instance, made: Value, name: str) -> list[Value]:
        """In a class's own methods, the receiver's type stands for the objects that the class makes."""
        u = self._unit
        holders = [holder.definition for holder in declared_in(u, instance, f.COMPANION) if type(holder) is Instance]
        members = [found for holder in holders for found in u.ask(holder.path, candidates_of, holder.key, name)[0]]
        return [substitute(found, {SELF: made}) for found in members]

    def _pick(self, candidates: Sequence[Value]) -> Value | None:
        u, node = self._unit, self._node
        wanted = [candidate for candidate in candidates if category(candidate) & node.wants]
        if node.labels is not None:
            wanted = [candidate for candidate in wanted if takes_labels(u, candidate, node.labels)]
        if not wanted:
            return None
        functions = [candidate for candidate in wanted if category(candidate) == f.FUNCTIONS]
        others = with_type_parameters([c for c in wanted if category(c) != f.FUNCTIONS], node.type_arguments)
        if node.arguments is None:
            return self._pick_uncalled(functions, others)
        return self._pick_called(functions, others, node.arguments)

    def _pick_uncalled(self, functions: list[Value], others: list[Value]) -> Value | None:
        if others:
            # A getter stands for the field behind it, and a value hides the type that it is named after.
            others.sort(key=category, reverse=True)
            return first_of(others)
        if len(functions) > 1:
            return next((function for function in functions if needs_no_arguments(self._unit, function)), functions[0])
        return functions[0] if functions else None

    def _pick_called(self, functions: list[Value], others: list[Value], nodes: tuple[int, ...]) -> Value | None:
        u = self._unit
        arguments = [value_of(u, node) for node in nodes] if functions else []
        if chosen := choose(u, functions, arguments, self._node.labels):
            return with_inferred_types(u, chosen, arguments)
        self._rejected += functions
        verdicts = [category(other) == f.TYPES or may_be_called(u, read(u, other)) for other in others]
        self._fallback = self._fallback or (LIBRARY_MEMBER if None in verdicts else None)
        others = [other for other, is_called in zip(others, verdicts, strict=True) if is_called]
        return self._called(first_of(others)) if others else None

    def _called(self, found: Value) -> Value:
        """A type's name may stand for a factory in its companion."""
        u = self._unit
        if isinstance(found, Def) and found.kind in TYPE_KINDS and self._node.wants != f.TYPES:
            fallback, rejected = self._fallback, list(self._rejected)
            holders = declared_in(u, Instance(found), f.COMPANION)
            factories = [factory for holder in holders for factory in self._candidates(holder, f.CALL)]
            self._rejected = []
            chosen = self._pick(factories) if factories else None
            if factories and not chosen and (found in holders or found.kind == SymbolKind.INTERFACE):
                chosen = self._by_arity()
            self._fallback, self._rejected = fallback, rejected
            return chosen or found
        return found

    def _by_arity(self) -> Value | None:
        """Conversions are not followed, so the one function that takes as many arguments is meant."""
        u, count = self._unit, len(self._node.arguments or ())
        if self._node.name in u.language.root_members:
            return None
        fitting = [c for c in self._rejected if (shape := shape_of(u, c)) and takes_count(shape, count)]
        return choose(u, fitting, [UNKNOWN] * count, self._node.labels) or (UNKNOWN if self._rejected else None)

    def _extension(self, receiver: Value) -> Value | None:
        u, node = self._unit, self._node
        if not u.language.has_extensions or node.wants == f.TYPES:
            return None
        if isinstance(receiver, External) and not receiver.reach:
            return None
        fallback, rejected = self._fallback, list(self._rejected)
        offered = [c for place, name, _ in self._places() for c in self._candidates(place, f.EXTENSION + name)]
        offered += _named_extensions(u, node) if u.language.names_extensions else ()
        described = u.ask(prelude_path(u.family), published_here, f.EXTENSION + node.name)
        # A library's value may have a member of its own by a name that the standard library uses.
        least = MAYBE + 1 if offered and (described or node.name in u.language.root_members) else MAYBE
        found = self._best_extension(offered, receiver, least) or self._best_extension(described, receiver, MAYBE)
        found = found or (self._adopted(receiver) if offered and u.language.limits_visibility else None)
        self._fallback, self._rejected = fallback, rejected
        return found

    def _adopted(self, receiver: Value) -> Value | None:
        """A member of an interface that the project gives to a library's type."""
        u, name = self._unit, library_name(receiver.bound if isinstance(receiver, TypeVar) else receiver)
        parts = [part for part, _ in published(u, f.PART + name).get("", ()) if rank_of(u, part)] if name else []
        return self._pick([found for part in parts for found in self._candidates(Instance(part), self._node.name)])

    def _best_extension(self, offered: Sequence[Value], receiver: Value, least: int) -> Value | None:
        u = self._unit
        by_fit: dict[int, list[Value]] = {}
        for candidate in offered:
            definition, shape = definition_of(candidate), shape_of(u, candidate)
            points = fit_of_receiver(u, shape.receiver, receiver) if shape else NO
            if definition and shape and (points >= least or (points and isinstance(shape.receiver, TypeVar))):
                given = dict(candidate.substitution) if isinstance(candidate, Bound) else {}
                given |= learn(u, [(shape.receiver, receiver)])
                by_fit.setdefault(points, []).append(Bound(definition, tuple(given.items())))
        return next(filter(None, (self._pick(by_fit[points]) for points in sorted(by_fit, reverse=True))), None)


def _named_extensions(u: Unit, node: f.Lookup) -> list[Def]:
    offered = []
    for name, members in published(u, f.EXTENSION + node.name).items():
        extension = _Search(u, f.Lookup(name, node.places, f.TYPES)).bare()
        offered += [found for found, _ in members if isinstance(extension, Def) and found.path == extension.path]
    return offered


def _library(namespaces: list[str], name: str, reach: int) -> External:
    """A name that the project does not declare is a library's, or else the start of a longer namespace."""
    within = [f"{namespace}.{name}" if namespace else name for namespace in namespaces]
    return External(name, reach, tuple(dict.fromkeys(within)))


def opened_for_project(u: Unit) -> Value:
    project = Location(FOLDER) if u.is_prelude else u.ask(LAYOUT, import_location, u.path, "")
    # Each line but the last is a place of its own, nearest first.
    *nearer, last = project.namespace.split("\n")
    namespaces = last.split()
    others: list[Value] = [External("", SEALED, tuple(line.split())) for line in nearer if line]
    for opener, _ in published(u, f.OPENED_FOR_PROJECT).get("", ()):
        home = u.ask(LAYOUT, import_location, opener.path, "")
        if home.kind == FOLDER and home.path != project.path:
            continue
        for place in u.ask(opener.path, _opened_places, opener.key):
            if isinstance(place, External):
                namespaces += place.within
            else:
                others.append(place)
    return Union((*others, External("", SEALED, tuple(namespaces)))) if namespaces else Union(tuple(others))


@Question
def _opened_places(u: Unit, key: str) -> list[Value]:
    definition = u.facts.definitions.get(key)
    return [u.guarded(node, u.denote, node) for node in definition.bases] if definition else []
