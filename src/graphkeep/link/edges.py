"""Turn one file's sites into edges, and keep the calls that stay unresolved."""

from graphkeep.core.carriers import CALLBACK, DECORATOR, FUNCTION_TABLE, OPERATOR
from graphkeep.core.ids import plain_name, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import NO_COLUMN, PASSED, READ, WRITTEN, EdgeEnd, Links, OpenEnd, Places
from graphkeep.languages import facts as f
from graphkeep.link.callers import deferred_callee
from graphkeep.link.carried import CARRIED, add_carried
from graphkeep.link.confidence import is_proven
from graphkeep.link.deferred import named_by
from graphkeep.link.fields import accessors, fields_behind_literal, is_in_literal, runs_when_named
from graphkeep.link.hierarchy import related_definitions, relations
from graphkeep.link.implicit import held_callables, member_hooks, special_methods, wrappers_on_the_way
from graphkeep.link.import_edges import add_imports_by_use, imported_paths
from graphkeep.link.members import READ_KINDS, direct_bases, member, own_member, read, value_of
from graphkeep.link.modules.imports import whole_module
from graphkeep.link.modules.interfaces import unknown_bases
from graphkeep.link.routes.resolving import linked_routes
from graphkeep.link.units import Unit
from graphkeep.link.values import (
    MAY_BE_HIDDEN,
    NOTHING,
    UNDECLARED,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    Deferred,
    External,
    Function,
    Given,
    Instance,
    Module,
    TypeVar,
    Union,
    Value,
    definitions_in,
    id_of,
    may_be_unknown,
    options,
)

INHERITANCE = {f.EXTENDS: EdgeKind.EXTENDS, f.IMPLEMENTS: EdgeKind.IMPLEMENTS}
INHERITING = frozenset(INHERITANCE.values())
CALL_TARGET_KINDS = CALLABLE_KINDS | CLASS_KINDS
UNCALLABLE_KINDS = TYPE_KINDS - CLASS_KINDS
CALLING, READING_OR_WRITING = (f.CALLS, f.CALLS_VARIABLE), (f.REFERENCES, f.WRITES)
DEFINITIONS = frozenset({Def, Bound})
KNOWN_CALLEES = DEFINITIONS | {External}
# For each kind of edge, the kind of member that the receiver's type may override.
DISPATCHED = dict.fromkeys(EdgeKind, SymbolKind.FIELD) | {EdgeKind.CALLS: SymbolKind.METHOD}
CONFIDENCE = {True: Confidence.EXACT, False: Confidence.INFERRED}
UNDECLARED_MEMBER = External(UNDECLARED, 0)


def _is_nested_function(value: Value) -> bool:
    return isinstance(value, Def) and value.kind == SymbolKind.FUNCTION and "." in value.key


def _inheritor(owner: Def | None, target: Def) -> str:
    """The type that a member is used on, if it only inherits that."""
    return id_of(owner) if owner and not target.key.startswith(owner.key + ".") else ""


def file_links(u: Unit) -> Links:
    sites = u.facts.all_sites()
    links = _links_of_sites(u, sites)
    add_carried(u, sites, links)
    if u.language.imports_by_use:
        add_imports_by_use(u, links)
    for definition in related_definitions(u):
        for kind, member_or_type, above, confidence in relations(u, definition):
            if (source := id_of(member_or_type)) != id_of(above):
                links.edges.setdefault((kind, id_of(above), confidence, ""), {})[source, definition.line, 0] = None
    return links._replace(routes=linked_routes(u))


def _links_of_sites(u: Unit, sites: list[f.Site]) -> Links:
    links = Links(u.path, {}, {}, {})
    # Sites that do the same with one node lead to the same ends. These are the places of those ends.
    outcomes: dict[tuple[int, int, str], _Outcome] = {}
    source_name, source = "", symbol_id(u.path)
    for site in sites:
        found = outcomes.get(key := (site.action, site.node, site.name))
        if found is None:
            found = outcomes[key] = _Outcome(u, site, links)
        if found.places or found.carried:
            if (name := "" if site.action == f.IMPORTS else site.source) != source_name:
                source_name, source = name, symbol_id(u.path, name)
            for places in found.places:
                places[source, site.line, site.column] = None
            for places in found.carried:
                places[source, site.line, NO_COLUMN] = None
    _drop_own_bases(links)
    return links


def _drop_own_bases(links: Links) -> None:
    """A class and its protocol or template may share an id."""
    for end in [end for end in links.edges if end[0] in INHERITING]:
        links.edges[end] = {place: None for place in links.edges[end] if place[0] != end[1]}
        if not links.edges[end]:
            del links.edges[end]


class _Outcome:
    """What a site leads to, wherever in the file it stands."""

    __slots__ = (
        "_deferred",
        "_links",
        "_node",
        "_rests_on_calls",
        "_site",
        "_unit",
        "_unresolved",
        "carried",
        "places",
    )

    def __init__(self, u: Unit, site: f.Site, links: Links) -> None:
        self._unit, self._site, self._node = u, site, u.facts.nodes[site.node]
        self._links = links
        self._unresolved: OpenEnd | None = None
        self.places: list[Places] = []  # those in `links` among which the site belongs
        self.carried: list[Places] = []  # the same, for targets whose names do not stand here
        self._deferred: list[tuple[Deferred, bool]] = []  # each with whether it is called
        self._rests_on_calls = False
        if site.action == f.OPERATES:
            self._operate(special_methods(u, site.node, site.name.split()))
        elif site.action not in CARRIED:
            self._follow(u, site)
            if self._deferred:
                self._follow_deferred()
        if self._unresolved:
            self.places.append(links.unresolved.setdefault(self._unresolved, {}))

    def _follow(self, u: Unit, site: f.Site) -> None:
        action = site.action
        if action in CALLING:
            self._call(u.denote(site.node))
        elif action in READING_OR_WRITING:
            self._read_or_write(u.denote(site.node))
        elif action == f.IMPORTS:
            self._import()
        elif action == f.BINDS:
            for target in definitions_in(u.denote(site.node)):
                self._add(EdgeKind.BINDS, target)
        elif action in (f.PASSES, f.WRAPS):
            self._hand_over(u.denote(site.node))
        elif action == f.CALLS_BASE:
            self._call_base()
        elif action == f.USES:
            self._use(u.denote(site.node))
        else:
            self._inheritance(u.denote(site.node))

    def _carry(self, carrier: str, target: Def, heir: Def | None = None) -> None:
        # What is called is the function by its own name, whatever stands in its place.
        kind = EdgeKind.REFERENCES if carrier == DECORATOR else EdgeKind.CALLS
        end = (kind, id_of(target), Confidence.INFERRED, _inheritor(heir, target))
        self.carried.append(self._links.carried.setdefault((end, carrier), {}))

    def _operate(self, methods: list[tuple[Def, Def]]) -> None:
        for owner, method in methods:
            self._carry(OPERATOR, method, owner)

    def _lead_to(self, end: EdgeEnd) -> None:
        edges = self._links.edges
        if not self._rests_on_calls:
            self.places.append(edges.setdefault(end, {}))
        elif not any(places is edges.get(end) for places in self.places):
            # It holds for the known callers alone, so no import follows from it, and a rename does not rest on it.
            self.places.append(self._links.carried.setdefault((end, ""), {}))

    def _add(self, kind: EdgeKind, target: Def, *, is_direct: bool = True) -> None:
        u, site = self._unit, self._site
        is_exact = is_direct and site.action != f.CALLS_VARIABLE and is_proven(u, site.node)
        if is_exact and u.language.has_overloads and kind == EdgeKind.REFERENCES:
            # `Shape::area` names its type, and still reaches the overrides.
            is_exact = type(u.denote(site.node)) is not Bound
        receiver = ""
        if site.action == f.WRITES:
            receiver = WRITTEN
        elif target.kind is DISPATCHED[kind] and not u.language.structural:
            receiver = _inheritor(self._receiver(), target)
        self._lead_to((kind, id_of(target), CONFIDENCE[is_exact], receiver))

    def _import(self) -> None:
        for path in imported_paths(self._unit, self._site.node):
            self._lead_to((EdgeKind.IMPORTS, symbol_id(path), Confidence.EXACT, ""))

    def _receiver(self) -> Def | None:
        """The project's type that a member is looked up on, if there is just one."""
        owner_node = self._node.owner if type(self._node) is f.Member else self._owner_node()
        if owner_node is None:
            return None
        owner = value_of(self._unit, owner_node)
        owner = owner.instance if type(owner) is ClassValue else owner
        owner = owner.bound if type(owner) is TypeVar else owner
        named = definitions_in(owner.definition if type(owner) is Instance else owner)
        return named[0] if len(named) == 1 else None

    def _owner_node(self) -> int | None:
        node = self._node
        if type(node) is f.Lookup and node.owner is None:
            nodes = self._unit.facts.nodes
            places = listed.items if isinstance(listed := nodes[node.places], f.TupleOf) else ()
            receivers = tuple([place for place in places if type(nodes[place]) is f.Receiver])
            return places[0] if receivers and receivers == places[:1] else None
        return node.owner if isinstance(node, f.Lookup | f.Item | f.Label) else None

    def _named(self, value: Value) -> list[Value]:
        """Its options, with what stands for each module among them."""
        u = self._unit
        return [part for o in options(value) for part in (options(whole_module(u, o)) if type(o) is Module else (o,))]

    def _read_or_write(self, value: Value) -> None:
        """A member of a value whose type is unknown is kept by its name, since it may be any field of that name."""
        self._reference(value)
        writes = self._site.action == f.WRITES
        if self._unit.facts.is_untyped and type(self._node) is f.Member and (writes or not self.places):
            self._operate(member_hooks(self._unit, self._node, writes=writes))
        if type(value) in DEFINITIONS:
            return
        is_member = type(self._node) is f.Member or self._site.name.startswith(".")
        if is_member and self._may_be_any_field(value):
            self._keep_unresolved(WRITTEN if self._site.action == f.WRITES else READ)

    def _may_be_any_field(self, value: Value) -> bool:
        """What a type with a library's base does not declare may be a field of one of its heirs."""
        if may_be_unknown(value):
            return not is_in_literal(self._unit, self._node)
        return UNDECLARED_MEMBER in options(value) and self._receiver() is not None

    def _reference(self, value: Value) -> None:
        if type(value) in DEFINITIONS:
            self._refer_by_name(value)
        elif type(value) in (Union, Module, Deferred):
            for option in self._named(value):
                if type(option) is Deferred:
                    self._deferred.append((option, False))
                else:
                    self._refer_by_name(option)
        if not self.places and type(self._node) is f.Member:
            for field in fields_behind_literal(self._unit, self._node):
                self._add(EdgeKind.REFERENCES, field)

    def _spelled_members(self, value: Deferred) -> list[Value]:
        """What the site's own name stands for, on the receivers that other code gives it."""
        if not isinstance(self._node, f.Member | f.Lookup) or value.steps[-1:] != (self._node.name,):
            return []
        found = named_by(self._unit, value)
        return [each for each in found if not (type(each) is Bound and MAY_BE_HIDDEN in each.substitution)]

    def _refer_by_name(self, value: Value) -> None:
        node = self._node
        for target in definitions_in(value):
            if type(node) is not f.Member or target.key.endswith(node.name) or self._is_spelled(node, target):
                self._add(EdgeKind.REFERENCES, target)
                if target.kind == SymbolKind.PROPERTY:
                    self._refer_to_accessors(target)

    def _is_spelled(self, node: f.Member, target: Def) -> bool:
        """A member that happens to hold a function is not that function's name."""
        return plain_name(f.qualified_name(target.key)).endswith(node.name) or is_proven(self._unit, self._site.node)

    def _refer_to_accessors(self, target: Def) -> None:
        for accessor in accessors(self._unit, target, writes=self._site.action == f.WRITES):
            self._lead_to((EdgeKind.REFERENCES, id_of(accessor), Confidence.INFERRED, ""))

    def _use(self, value: Value) -> None:
        """Each thing that the name may be is called if it is a method, and else referred to."""
        u = self._unit
        if value is UNKNOWN or runs_when_named(u, value):
            self._call(value)
        elif type(value) is not Union or u.language.has_overloads:
            self._read_or_write(value)
        else:
            for option in value.options:
                if not runs_when_named(u, option):
                    self._refer_to([option])
                if option is UNKNOWN or (runs_when_named(u, option) and not self._call_option(option)):
                    self._keep_unresolved()

    def _hand_over(self, value: Value) -> None:
        """A callable in an argument is only referred to, but the site is kept as one that may lead to a call."""
        self._reference(value)
        action, named = self._site.action, options(value)
        if may_be_unknown(value):
            self._keep_unresolved(PASSED if action == f.PASSES else "")
        elif action == f.PASSES and self._may_be_any_field(value):
            self._keep_unresolved(READ)
        elif action == f.WRAPS:
            wrapped = [found for option in named for found in definitions_in(option) if found.kind in CALLABLE_KINDS]
            if wrapped:
                name = plain_name(f.qualified_name(wrapped[0].key))
                self._unresolved = (name, True, id_of(wrapped[0]) if len(wrapped) == 1 else "")

    def _call(self, callee: Value) -> None:
        if type(callee) is Union or type(callee) is Module:
            self._call_any_of(self._named(callee))
        elif type(callee) is Def and callee.kind in UNCALLABLE_KINDS:
            self._call_any_of([callee])
        elif callee is UNKNOWN or not self._call_option(callee) or self._has_unseen_implementers():
            self._keep_unresolved()
        elif type(callee) is External and callee.name == UNDECLARED:
            self._keep_for_heirs()

    def _call_any_of(self, named: list[Value]) -> None:
        # An interface and a variable may share a name, and then the variable is what is called.
        values = [o for o in named if not (type(o) is Def and o.kind in UNCALLABLE_KINDS)]
        if not values:
            self._refer_to(named)
        settled = [self._call_option(option) for option in values]
        if not all(settled) or self._has_unseen_implementers():
            self._keep_unresolved()
        elif any(type(o) is External and o.name == UNDECLARED for o in values):
            self._keep_for_heirs()

    def _keep_for_heirs(self) -> None:
        """A method that a type with a library's base does not declare is that base's, or one of an heir."""
        if owner := self._receiver():
            self._keep_unresolved(id_of(owner))

    def _refer_to(self, values: list[Value]) -> None:
        for value in values:
            for target in definitions_in(value):
                self._add(EdgeKind.REFERENCES, target)

    def _call_base(self) -> None:
        u, node = self._unit, self._node
        owner = u.facts.nodes[node.owner] if isinstance(node, f.Member) else None
        bases = direct_bases(u, owner.key)[:1] if isinstance(owner, f.Super) else ()
        for base in [found for made in bases if type(made) is Instance for found in definitions_in(made.definition)]:
            if base.kind != SymbolKind.INTERFACE and u.ask(base.path, own_member, base.key, f.CONSTRUCT) is None:
                self._add(EdgeKind.CALLS, base)
                return
        self._call(u.denote(self._site.node))

    def _has_unseen_implementers(self) -> bool:
        """Whether the receiver may be an interface whose methods are, in part, a library's."""
        u, node = self._unit, self._node
        if type(node) is not f.Member or not u.language.structural:
            return False
        owner = value_of(u, node.owner)
        if type(owner) is Instance and owner.definition.kind == SymbolKind.INTERFACE:
            return bool(unknown_bases(u, owner.definition))
        return type(owner) is External and owner.may_be_interface

    def _keep_unresolved(self, receiver: str = "") -> None:
        """Under the name that the target would have, which a local variable or an import may have changed."""
        nodes, spelled = self._unit.facts.nodes, self._site.name
        for index in f.alternatives(nodes, self._site.node):
            node = nodes[index]
            if type(node) is f.Member and node.name not in f.RESERVED_MEMBERS:
                spelled = "." + node.name
            elif type(node) is f.Imported and node.name not in ("", "default"):
                spelled = node.name
        if name := spelled.removeprefix("."):
            self._unresolved = (name, name != spelled, receiver)

    def _call_option(self, callee: Value) -> bool:
        """Returns whether it is known where the call goes."""
        if type(callee) is External:
            return True
        if type(callee) is Bound and MAY_BE_HIDDEN in callee.substitution:
            return False
        holder = callee.definition if type(callee) is Bound else callee
        if type(holder) is not Def or holder.kind not in READ_KINDS:
            return self._call_value(callee, is_direct=True)
        return self._call_held(holder, callee)

    def _call_held(self, holder: Def, callee: Value) -> bool:
        """The same, for a call of what a variable or a property holds."""
        held = [option for option in options(read(self._unit, callee)) if option is not NOTHING]
        is_variable = holder.kind == SymbolKind.VARIABLE
        # A variable that holds what a factory made is the only name that its callers know.
        aliased = [option for option in held if not (is_variable and _is_nested_function(option))]
        settled = [self._call_value(option, is_direct=False) for option in aliased]
        for made in [made for option in held if option not in aliased for made in definitions_in(option)]:
            self._carry(DECORATOR, made)
        is_alias = aliased == held and all(definitions_in(option) or isinstance(option, ClassValue) for option in held)
        for target in definitions_in(holder):
            self._add(EdgeKind.CALLS if is_variable and not is_alias else EdgeKind.REFERENCES, target)
        return is_variable or all(settled)

    def _call_value(self, callee: Value, *, is_direct: bool) -> bool:
        if (later := deferred_callee(callee)) is not None:
            self._deferred.append((later, True))
            return False
        if type(callee) is ClassValue:
            made = callee.instance.bound if isinstance(callee.instance, TypeVar) else callee.instance
            callee, is_direct = made.definition if isinstance(made, Instance) else UNKNOWN, False
        elif type(callee) is Instance:
            callee, is_direct = member(self._unit, callee, f.CALL) or UNKNOWN, False
        for target in definitions_in(callee):
            kind = EdgeKind.CALLS if target.kind in CALL_TARGET_KINDS else EdgeKind.REFERENCES
            self._add(kind, target, is_direct=is_direct)
            self._call_wrappers(target)
        if type(callee) is Function and self._unit.language.has_overloads:
            return not self._unit.language.has_function_tables
        return KNOWN_CALLEES.issuperset(map(type, options(callee)))

    def _call_wrappers(self, target: Def, origin: Value = UNKNOWN) -> None:
        for wrapper in wrappers_on_the_way(self._unit, target, origin) if target.is_decorated else ():
            self._carry(DECORATOR, wrapper)

    def _follow_deferred(self) -> None:
        self._rests_on_calls = True
        for value, is_called in self._deferred:
            if is_called:
                self._call_deferred(value)
            else:
                for named in self._spelled_members(value):
                    self._refer_by_name(named)

    def _call_deferred(self, callee: Deferred) -> None:
        spelled = [target for each in self._spelled_members(callee) for target in definitions_in(each)]
        for target in spelled:
            kind = EdgeKind.CALLS if target.kind in CALL_TARGET_KINDS else EdgeKind.REFERENCES
            self._add(kind, target, is_direct=False)
        carrier = CALLBACK if type(callee.origin) is Given else FUNCTION_TABLE
        for target in held_callables(self._unit, callee):
            if target not in spelled:
                self._carry(carrier, target)
            self._call_wrappers(target, callee.origin)

    def _inheritance(self, value: Value) -> None:
        named = [target for option in self._named(value) for target in definitions_in(option)]
        held = [
            target
            for variable in named
            if variable.kind in (SymbolKind.VARIABLE, SymbolKind.FIELD)
            for target in definitions_in(read(self._unit, variable))
        ]
        for target in [target for target in named if target.kind in TYPE_KINDS] or held or named:
            kind = INHERITANCE.get(self._site.action) or (
                EdgeKind.IMPLEMENTS if target.kind == SymbolKind.INTERFACE else EdgeKind.EXTENDS
            )
            self._add(kind, target, is_direct=target in named)
        for variable in named if held else ():
            self._add(EdgeKind.REFERENCES, variable)
