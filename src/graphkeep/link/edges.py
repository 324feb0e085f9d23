"""Turn one file's sites into edges, and keep the calls that stay unresolved."""

from functools import cache, lru_cache, partial

from graphkeep.core.ids import SymbolId, plain_name, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import PASSED, READ, WRITTEN, EdgeEnd, Links
from graphkeep.languages import facts as f
from graphkeep.link.confidence import is_proven
from graphkeep.link.fields import accessors, fields_behind_literal, is_in_literal, runs_when_named
from graphkeep.link.hierarchy import relations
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
    External,
    Function,
    Instance,
    Module,
    Special,
    TypeVar,
    Union,
    Value,
    definitions_in,
    options,
)

INHERITANCE = {f.EXTENDS: EdgeKind.EXTENDS, f.IMPLEMENTS: EdgeKind.IMPLEMENTS}
CALL_TARGET_KINDS = CALLABLE_KINDS | CLASS_KINDS
UNCALLABLE_KINDS = TYPE_KINDS - CLASS_KINDS
UNDECLARED_MEMBER = External(UNDECLARED, 0)
REMEMBERED_IDS = 4096


@lru_cache(maxsize=REMEMBERED_IDS)
def id_of(definition: Def) -> SymbolId:
    return symbol_id(definition.path, f.qualified_name(definition.key))


def _is_nested_function(value: Value) -> bool:
    return isinstance(value, Def) and value.kind == SymbolKind.FUNCTION and "." in value.key


def file_links(u: Unit) -> Links:
    links = _links_of_sites(u)
    if u.language.imports_by_use:
        add_imports_by_use(u, links)
    for definition in u.facts.definitions.values():
        for kind, member_or_type, above, confidence in relations(u, definition):
            if (source := id_of(member_or_type)) != id_of(above):
                links.edges.append((source, definition.line, 0, (kind, id_of(above), confidence, "")))
    return Links(u.path, list(dict.fromkeys(links.edges)), list(dict.fromkeys(links.unresolved)), linked_routes(u))


def _links_of_sites(u: Unit) -> Links:
    links = Links(u.path, [], [])
    outcomes: dict[tuple[int, int, str], _Outcome] = {}
    id_in_file = cache(partial(symbol_id, u.path))
    for site in u.facts.all_sites():
        outcome = outcomes.get(key := (site.action, site.node, site.name))
        if outcome is None:
            outcome = outcomes[key] = _Outcome(u, site)
        if outcome.targets or outcome.unresolved:
            source = id_in_file("" if site.action == f.IMPORTS else site.source)
            for target in outcome.targets:
                # A class and its protocol or template may share an id.
                if target[1] != source or target[0] not in (EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS):
                    links.edges.append((source, site.line, site.column, target))
            if outcome.unresolved:
                links.unresolved.append((source, site.line, site.column, outcome.unresolved))
    return links


class _Outcome:
    """What a site leads to, wherever in the file it stands."""

    __slots__ = ("_unit", "targets", "unresolved")

    def __init__(self, u: Unit, site: f.Site) -> None:
        self._unit = u
        self.targets: list[EdgeEnd] = []
        self.unresolved: tuple[str, bool, str] | None = None
        if site.action in (f.REFERENCES, f.WRITES):
            self._read_or_write(site)
        elif site.action in (f.PASSES, f.WRAPS):
            self._hand_over(site)
        elif site.action in (f.CALLS, f.CALLS_VARIABLE):
            self._call(site)
        elif site.action == f.CALLS_BASE:
            self._call_base(site)
        elif site.action == f.USES:
            self._use(site)
        elif site.action == f.IMPORTS:
            self.targets = [
                (EdgeKind.IMPORTS, symbol_id(path), Confidence.EXACT, "") for path in imported_paths(u, site.node)
            ]
        elif site.action == f.BINDS:
            for target in definitions_in(u.denote(site.node)):
                self._add(EdgeKind.BINDS, site, target)
        else:
            self._inheritance(site)

    def _add(self, kind: EdgeKind, site: f.Site, target: Def, *, is_direct: bool = True) -> None:
        u = self._unit
        is_exact = is_direct and site.action != f.CALLS_VARIABLE and is_proven(u, site.node)
        if kind == EdgeKind.REFERENCES and u.language.has_overloads and type(u.denote(site.node)) is Bound:
            # `Shape::area` names its type, and still reaches the overrides.
            is_exact = False
        confidence = Confidence.EXACT if is_exact else Confidence.INFERRED
        is_dispatched = target.kind == (SymbolKind.METHOD if kind == EdgeKind.CALLS else SymbolKind.FIELD)
        has_receiver = is_dispatched and site.action != f.WRITES and not u.language.structural
        owner = self._receiver(site) if has_receiver else None
        receiver = id_of(owner) if owner and not target.key.startswith(owner.key + ".") else ""
        self.targets.append((kind, id_of(target), confidence, WRITTEN if site.action == f.WRITES else receiver))

    def _receiver(self, site: f.Site) -> Def | None:
        """The project's type that a member is looked up on, if there is just one."""
        node = self._unit.facts.nodes[site.node]
        owner = value_of(self._unit, owner_node) if (owner_node := self._owner_node(node)) is not None else UNKNOWN
        owner = owner.instance if isinstance(owner, ClassValue) else owner
        owner = owner.bound if isinstance(owner, TypeVar) else owner
        named = definitions_in(owner.definition if isinstance(owner, Instance) else owner)
        return named[0] if len(named) == 1 else None

    def _owner_node(self, node: f.AnyNode) -> int | None:
        if type(node) is f.Lookup and node.owner is None:
            nodes = self._unit.facts.nodes
            places = listed.items if isinstance(listed := nodes[node.places], f.TupleOf) else ()
            receivers = tuple([place for place in places if type(nodes[place]) is f.Receiver])
            return places[0] if receivers and receivers == places[:1] else None
        return node.owner if isinstance(node, f.Member | f.Lookup | f.Item | f.Label) else None

    def _named(self, site: f.Site) -> list[Value]:
        u = self._unit
        named = u.denote(site.node)
        if type(named) is not Union and type(named) is not Module:
            return [named]
        return [part for o in options(named) for part in (options(whole_module(u, o)) if type(o) is Module else (o,))]

    def _read_or_write(self, site: f.Site) -> None:
        """A member of a value whose type is unknown is kept by its name, since it may be any field of that name."""
        self._reference(site)
        if type(self._unit.denote(site.node)) in (Def, Bound):
            return
        is_member = site.name.startswith(".") or type(self._unit.facts.nodes[site.node]) is f.Member
        if is_member and self._may_be_any_field(site):
            self._keep_unresolved(site, WRITTEN if site.action == f.WRITES else READ)

    def _may_be_any_field(self, site: f.Site) -> bool:
        """What a type with a library's base does not declare may be a field of one of its heirs."""
        u = self._unit
        named = options(u.denote(site.node))
        if UNKNOWN in named:
            return not is_in_literal(u, u.facts.nodes[site.node])
        return UNDECLARED_MEMBER in named and self._receiver(site) is not None

    def _reference(self, site: f.Site) -> None:
        u = self._unit
        node = u.facts.nodes[site.node]
        for option in () if type(u.denote(site.node)) in (External, Instance, Special) else self._named(site):
            for target in definitions_in(option):
                if self._is_spelled(site, node, target):
                    self._add_reference(site, target)
        if type(node) is f.Member and not self.targets:
            for field in fields_behind_literal(u, node):
                self._add(EdgeKind.REFERENCES, site, field)

    def _is_spelled(self, site: f.Site, node: f.AnyNode, target: Def) -> bool:
        """A member that happens to hold a function is not that function's name."""
        if type(node) is not f.Member or target.key.endswith(node.name):
            return True
        return plain_name(f.qualified_name(target.key)).endswith(node.name) or is_proven(self._unit, site.node)

    def _add_reference(self, site: f.Site, target: Def) -> None:
        self._add(EdgeKind.REFERENCES, site, target)
        if target.kind == SymbolKind.PROPERTY:
            for accessor in accessors(self._unit, target, writes=site.action == f.WRITES):
                self.targets.append((EdgeKind.REFERENCES, id_of(accessor), Confidence.INFERRED, ""))

    def _use(self, site: f.Site) -> None:
        """Each thing that the name may be is called if it is a method, and else referred to."""
        u = self._unit
        named = u.denote(site.node)
        if named is UNKNOWN or runs_when_named(u, named):
            self._call(site)
        elif type(named) is not Union or u.language.has_overloads:
            self._read_or_write(site)
        else:
            for option in named.options:
                if not runs_when_named(u, option):
                    self._refer_to(site, [option])
                if option is UNKNOWN or (runs_when_named(u, option) and not self._call_option(site, option)):
                    self._keep_unresolved(site)

    def _hand_over(self, site: f.Site) -> None:
        """A callable in an argument is only referred to, but the site is kept as one that may lead to a call."""
        self._reference(site)
        named = options(self._unit.denote(site.node))
        if UNKNOWN in named:
            self._keep_unresolved(site, PASSED if site.action == f.PASSES else "")
        elif site.action == f.PASSES and self._may_be_any_field(site):
            self._keep_unresolved(site, READ)
        elif site.action == f.WRAPS:
            wrapped = [found for option in named for found in definitions_in(option) if found.kind in CALLABLE_KINDS]
            if wrapped:
                name = plain_name(f.qualified_name(wrapped[0].key))
                self.unresolved = (name, True, id_of(wrapped[0]) if len(wrapped) == 1 else "")

    def _call(self, site: f.Site) -> None:
        callee = self._unit.denote(site.node)
        # Many calls are of a library, and give no edge.
        if type(callee) is External and callee.name != UNDECLARED and not self._unit.language.structural:
            return
        named = self._named(site)
        if named == [UNKNOWN]:
            self._keep_unresolved(site)
            return
        # An interface and a variable may share a name, and then the variable is what is called.
        values = [o for o in named if not (isinstance(o, Def) and o.kind in UNCALLABLE_KINDS)]
        if not values:
            self._refer_to(site, named)
        settled = [self._call_option(site, option) for option in values]
        if not all(settled) or (self._unit.language.structural and self._has_unseen_implementers(site)):
            self._keep_unresolved(site)
        elif any(type(o) is External and o.name == UNDECLARED for o in values) and (owner := self._receiver(site)):
            self._keep_unresolved(site, id_of(owner))

    def _refer_to(self, site: f.Site, values: list[Value]) -> None:
        for value in values:
            for target in definitions_in(value):
                self._add(EdgeKind.REFERENCES, site, target)

    def _call_base(self, site: f.Site) -> None:
        u, node = self._unit, self._unit.facts.nodes[site.node]
        owner = u.facts.nodes[node.owner] if isinstance(node, f.Member) else None
        bases = direct_bases(u, owner.key)[:1] if isinstance(owner, f.Super) else ()
        for base in [found for made in bases if type(made) is Instance for found in definitions_in(made.definition)]:
            if base.kind != SymbolKind.INTERFACE and u.ask(base.path, own_member, base.key, f.CONSTRUCT) is None:
                self._add(EdgeKind.CALLS, site, base)
                return
        self._call(site)

    def _has_unseen_implementers(self, site: f.Site) -> bool:
        """Whether the receiver may be an interface whose methods are, in part, a library's."""
        u, node = self._unit, self._unit.facts.nodes[site.node]
        owner = value_of(u, node.owner) if type(node) is f.Member else UNKNOWN
        if type(owner) is Instance and owner.definition.kind == SymbolKind.INTERFACE:
            return bool(unknown_bases(u, owner.definition))
        return type(owner) is External and owner.may_be_interface

    def _keep_unresolved(self, site: f.Site, receiver: str = "") -> None:
        """Under the name that the target would have, which a local variable or an import may have changed."""
        u, spelled = self._unit, site.name
        for node in [u.facts.nodes[index] for index in u.alternatives(site.node)]:
            if isinstance(node, f.Member) and node.name not in f.RESERVED_MEMBERS:
                spelled = "." + node.name
            elif isinstance(node, f.Imported) and node.name not in ("", "default"):
                spelled = node.name
        if name := spelled.removeprefix("."):
            self.unresolved = (name, name != spelled, receiver)

    def _call_option(self, site: f.Site, callee: Value) -> bool:
        """Returns whether it is known where the call goes."""
        if type(callee) is Bound and MAY_BE_HIDDEN in callee.substitution:
            return False
        holder = callee.definition if isinstance(callee, Bound) else callee
        if not isinstance(holder, Def) or holder.kind not in READ_KINDS:
            return self._call_value(site, callee, is_direct=True)
        return self._call_held(site, holder, callee)

    def _call_held(self, site: f.Site, holder: Def, callee: Value) -> bool:
        """The same, for a call of what a variable or a property holds."""
        held = [option for option in options(read(self._unit, callee)) if option is not NOTHING]
        is_variable = holder.kind == SymbolKind.VARIABLE
        # A variable that holds what a factory made is the only name that its callers know.
        aliased = [option for option in held if not (is_variable and _is_nested_function(option))]
        settled = [self._call_value(site, option, is_direct=False) for option in aliased]
        is_alias = aliased == held and all(definitions_in(option) or isinstance(option, ClassValue) for option in held)
        for target in definitions_in(holder):
            self._add(EdgeKind.CALLS if is_variable and not is_alias else EdgeKind.REFERENCES, site, target)
        return is_variable or all(settled)

    def _call_value(self, site: f.Site, callee: Value, *, is_direct: bool) -> bool:
        if isinstance(callee, ClassValue):
            made = callee.instance.bound if isinstance(callee.instance, TypeVar) else callee.instance
            callee, is_direct = made.definition if isinstance(made, Instance) else UNKNOWN, False
        elif isinstance(callee, Instance):
            callee, is_direct = member(self._unit, callee, f.CALL) or UNKNOWN, False
        for target in definitions_in(callee):
            kind = EdgeKind.CALLS if target.kind in CALL_TARGET_KINDS else EdgeKind.REFERENCES
            self._add(kind, site, target, is_direct=is_direct)
        if type(callee) is Function and self._unit.language.has_overloads:
            return not self._unit.language.has_function_tables
        return all(type(option) in (Def, Bound, External) for option in options(callee))

    def _inheritance(self, site: f.Site) -> None:
        named = [target for option in self._named(site) for target in definitions_in(option)]
        held = [
            target
            for variable in named
            if variable.kind in (SymbolKind.VARIABLE, SymbolKind.FIELD)
            for target in definitions_in(read(self._unit, variable))
        ]
        for target in [target for target in named if target.kind in TYPE_KINDS] or held or named:
            kind = INHERITANCE.get(site.action) or (
                EdgeKind.IMPLEMENTS if target.kind == SymbolKind.INTERFACE else EdgeKind.EXTENDS
            )
            self._add(kind, site, target, is_direct=target in named)
        for variable in named if held else ():
            self._add(EdgeKind.REFERENCES, site, variable)
