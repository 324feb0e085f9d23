"""What one site leads to: its edges, and the name under which it stays unresolved."""

from graphkeep.core.carriers import DECORATOR, OPERATOR
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import WRITTEN, EdgeEnd, Links, OpenEnd, Places
from graphkeep.languages import facts as f
from graphkeep.link.edges.confidence import is_proven
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    Bound,
    ClassValue,
    Def,
    Deferred,
    Instance,
    Module,
    TypeVar,
    Value,
    definitions_in,
    id_of,
    options,
)
from graphkeep.link.members import value_of
from graphkeep.link.modules.imports import whole_module

DEFINITIONS = frozenset({Def, Bound})
# For each kind of edge, the kind of member that the receiver's type may override.
DISPATCHED = dict.fromkeys(EdgeKind, SymbolKind.FIELD) | {EdgeKind.CALLS: SymbolKind.METHOD}
CONFIDENCE = {True: Confidence.EXACT, False: Confidence.INFERRED}


def _inheritor(owner: Def | None, target: Def) -> str:
    """The type that a member is used on, if it only inherits that."""
    return id_of(owner) if owner and not target.key.startswith(owner.key + ".") else ""


class Outcome:
    """It holds wherever in the file the site stands."""

    __slots__ = ("_links", "carried", "deferred", "node", "places", "rests_on_calls", "site", "unit", "unresolved")

    def __init__(self, u: Unit, site: f.Site, links: Links) -> None:
        self.unit, self.site, self.node = u, site, u.facts.nodes[site.node]
        self._links = links
        self.unresolved: OpenEnd | None = None
        self.places: list[Places] = []  # those in `links` among which the site belongs
        self.carried: list[Places] = []  # the same, for targets whose names do not stand here
        self.deferred: list[tuple[Deferred, bool]] = []  # each with whether it is called
        self.rests_on_calls = False

    def carry(self, carrier: str, target: Def, heir: Def | None = None) -> None:
        # What is called is the function by its own name, whatever stands in its place.
        kind = EdgeKind.REFERENCES if carrier == DECORATOR else EdgeKind.CALLS
        end = (kind, id_of(target), Confidence.INFERRED, _inheritor(heir, target))
        self.carried.append(self._links.carried.setdefault((end, carrier), {}))

    def operate(self, methods: list[tuple[Def, Def]]) -> None:
        for owner, method in methods:
            self.carry(OPERATOR, method, owner)

    def lead_to(self, end: EdgeEnd) -> None:
        edges = self._links.edges
        if not self.rests_on_calls:
            self.places.append(edges.setdefault(end, {}))
        elif not any(places is edges.get(end) for places in self.places):
            # It holds for the known callers alone, so no import follows from it, and a rename does not rest on it.
            self.places.append(self._links.carried.setdefault((end, ""), {}))

    def add(self, kind: EdgeKind, target: Def, *, is_direct: bool = True) -> None:
        u, site = self.unit, self.site
        is_exact = is_direct and site.action != f.CALLS_VARIABLE and is_proven(u, site.node)
        if is_exact and u.language.has_overloads and kind == EdgeKind.REFERENCES:
            # `Shape::area` names its type, and still reaches the overrides.
            is_exact = type(u.denote(site.node)) is not Bound
        receiver = ""
        if site.action == f.WRITES:
            receiver = WRITTEN
        elif target.kind is DISPATCHED[kind] and not u.language.structural:
            receiver = _inheritor(self.receiver(), target)
        self.lead_to((kind, id_of(target), CONFIDENCE[is_exact], receiver))

    def refer_to(self, values: list[Value]) -> None:
        for value in values:
            for target in definitions_in(value):
                self.add(EdgeKind.REFERENCES, target)

    def keep_unresolved(self, receiver: str = "") -> None:
        """Under the name that the target would have, which a local variable or an import may have changed."""
        nodes, spelled = self.unit.facts.nodes, self.site.name
        for index in f.alternatives(nodes, self.site.node):
            node = nodes[index]
            if type(node) is f.Member and node.name not in f.RESERVED_MEMBERS:
                spelled = "." + node.name
            elif type(node) is f.Imported and node.name not in ("", "default"):
                spelled = node.name
        if name := spelled.removeprefix("."):
            self.unresolved = (name, name != spelled, receiver)

    def receiver(self) -> Def | None:
        """The project's type that a member is looked up on, if there is just one."""
        owner_node = self.node.owner if type(self.node) is f.Member else self._owner_node()
        if owner_node is None:
            return None
        owner = value_of(self.unit, owner_node)
        owner = owner.instance if type(owner) is ClassValue else owner
        owner = owner.bound if type(owner) is TypeVar else owner
        named = definitions_in(owner.definition if type(owner) is Instance else owner)
        return named[0] if len(named) == 1 else None

    def _owner_node(self) -> int | None:
        node = self.node
        if type(node) is f.Lookup and node.owner is None:
            nodes = self.unit.facts.nodes
            places = listed.items if isinstance(listed := nodes[node.places], f.TupleOf) else ()
            receivers = tuple([place for place in places if type(nodes[place]) is f.Receiver])
            return places[0] if receivers and receivers == places[:1] else None
        return node.owner if isinstance(node, f.Lookup | f.Item | f.Label) else None

    def named(self, value: Value) -> list[Value]:
        """Its options, with what stands for each module among them."""
        u = self.unit
        return [part for o in options(value) for part in (options(whole_module(u, o)) if type(o) is Module else (o,))]
