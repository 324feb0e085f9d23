"""Who calls a symbol, and what it calls."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import NO_SYMBOL, SymbolId, is_within
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, MEMBER_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import SERVED, WRITTEN, Edge, Symbol, Unresolved
from graphkeep.query.lookup import enclosing, member_id, owner_name, reach
from graphkeep.query.members import NO_CALLS, owner_id, reaching, related_types
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test


class Use(NamedTuple):
    """One site. `id` is the symbol at its far end."""

    id: SymbolId
    path: str
    line: int
    column: int
    confidence: Confidence
    via: SymbolId = NO_SYMBOL  # the overridden member or the class that the site names instead
    writes: bool = False
    carrier: str = ""  # the framework's part that takes the call there

    @property
    def site(self) -> tuple[str, int, int]:
        return self.path, self.line, self.column


class Callers(NamedTuple):
    symbol: Symbol
    calls: list[Use]
    possible: list[Use]  # only the name matches
    references: list[Use]  # uses that are no calls: as a value, a type or a base, or an import of a file
    passed: list[Use]  # the references among the possible calls: it is surely passed there, and may get called


class Callees(NamedTuple):
    symbol: Symbol
    calls: list[Use]
    unresolved: list[Unresolved]
    hidden: int  # calls into files that are left out


def callers(graph: Graph, symbol: Symbol) -> Callers:
    direct = [edge for edge in graph.edges_to(symbol.id) if edge.kind not in (EdgeKind.OVERRIDES, EdgeKind.BINDS)]
    inherited = _uses_of_overridden(graph, symbol)
    is_constructor = symbol.kind == SymbolKind.CONSTRUCTOR
    indirect = _constructions(graph, symbol) if is_constructor else _dispatches(graph, symbol, inherited)
    indirect += _uses_of_redeclared(graph, symbol)
    uses = [(edge, NO_SYMBOL) for edge in direct] + [(edge, _via(graph, edge)) for edge in indirect]
    calls = _ordered(_use(edge, via) for edge, via in uses if edge.kind == EdgeKind.CALLS)
    references = [_use(edge, via) for edge, via in uses if edge.kind != EdgeKind.CALLS]
    # A call of the function in a field surely reads the field, though it may stay unresolved as a call.
    sure = calls + references if symbol.kind == SymbolKind.FIELD else calls
    possible = _apart_from(sure, _possible_calls(graph, symbol, direct, inherited))
    doubtful = {use.site for use in possible}
    passed = [use for use in references if use.site in doubtful and use.confidence != Confidence.GUESS]
    return Callers(symbol, calls, possible, _apart_from(calls + possible, references), passed)


def _via(graph: Graph, edge: Edge) -> SymbolId:
    return edge.target if graph.shows(edge.target) else NO_SYMBOL


def _apart_from(listed: list[Use], uses: Iterable[Use]) -> list[Use]:
    taken = {use.site for use in listed}
    return _ordered(use for use in uses if use.site not in taken)


def _possible_calls(graph: Graph, symbol: Symbol, direct: list[Edge], inherited: list[Edge]) -> Iterator[Use]:
    name = owner_name(symbol) if symbol.kind == SymbolKind.CONSTRUCTOR else symbol.name
    for call in reaching(graph, graph.unresolved_named(name), symbol):
        yield Use(call.source, call.path, call.line, call.column, Confidence.GUESS, writes=call.receiver == WRITTEN)
    for edge in inherited:
        if edge.receiver == SERVED:
            yield _use(edge, _via(graph, edge))._replace(confidence=Confidence.GUESS)
    wrappers = _wrappers(graph, symbol, direct)
    for stand_in in [*wrappers, *_lookalikes(graph, symbol), *_protocol_members(graph, symbol)]:
        for edge in graph.edges_to(stand_in):
            # A request to a table of routes is for one of its rows.
            if edge.kind == EdgeKind.CALLS and not (edge.carrier and stand_in in wrappers):
                yield _use(edge, stand_in)._replace(confidence=Confidence.GUESS)


def _wrappers(graph: Graph, symbol: Symbol, uses: list[Edge]) -> list[SymbolId]:
    """The variables that are made from a symbol, as in `quick = debounce(save)`: calling one may call it."""
    if symbol.kind not in CALLABLE_KINDS | CLASS_KINDS:
        return []
    at_top = [edge for edge in uses if edge.kind == EdgeKind.REFERENCES and edge.source == edge.path]
    variables = {
        path: [s for s in graph.symbols_in(path) if s.kind == SymbolKind.VARIABLE] for path in {e.path for e in at_top}
    }
    return sorted({s.id for edge in at_top for s in variables[edge.path] if s.line <= edge.line <= s.end_line})


def _lookalikes(graph: Graph, symbol: Symbol) -> list[SymbolId]:
    """The interface members that a function of their name could stand behind without saying so."""

    def is_in_interface(member: Symbol) -> bool:
        entry = languages.entry_for(member.path)
        if member.kind != SymbolKind.METHOD or not entry or not entry.unstated_interfaces:
            return False
        return any(
            owner.kind in (SymbolKind.INTERFACE, SymbolKind.TYPE)
            for owner in graph.symbols_with_id(owner_id(graph, member))
        )

    if symbol.kind not in (SymbolKind.FUNCTION, SymbolKind.METHOD) or is_in_interface(symbol):
        return []
    family = languages.family_of(symbol.path)
    namesakes = [s for s in graph.symbols_named(symbol.name) if s.name == symbol.name]
    members = {s.id for s in namesakes if languages.family_of(s.path) == family and is_in_interface(s)}
    return sorted(members.difference(reach([symbol.id], graph.above))) if members else []


def _protocol_members(graph: Graph, method: Symbol) -> list[SymbolId]:
    """The namesakes in the protocols whose every method the owner has, though it does not name them as bases."""
    entry = languages.entry_for(method.path)
    if method.kind != SymbolKind.METHOD or not entry or not entry.protocol_head:
        return []

    def has_shape_of(protocol: Symbol) -> bool:
        owners = reach([owner_id(graph, method)], graph.above)
        members = [s for s in graph.symbols_in(protocol.path) if s.id == member_id(protocol.id, s.name)]
        required = [member.name for member in members if member.kind == SymbolKind.METHOD]
        return protocol.id not in owners and all(
            any(graph.symbols_with_id(member_id(owner, name)) for owner in owners) for name in required
        )

    namesakes = [s for s in graph.symbols_named(method.name) if s.name == method.name and s.kind == SymbolKind.METHOD]
    return sorted(
        member.id
        for member in namesakes
        for owner in graph.symbols_with_id(enclosing(member.id))
        if re.search(entry.protocol_head, owner.signature) and has_shape_of(owner)
    )


def _use(edge: Edge, via: SymbolId) -> Use:
    writes = edge.receiver == WRITTEN
    return Use(edge.source, edge.path, edge.line, edge.column, edge.confidence, via, writes, edge.carrier)


def _ordered(uses: Iterable[Use]) -> list[Use]:
    """One for each site, production code first."""
    by_site: dict[tuple[bool, str, int, int], Use] = {}
    for use in uses:
        by_site.setdefault((is_test(use.path), *use.site), use)
    return [by_site[site] for site in sorted(by_site)]


def _uses_of_overridden(graph: Graph, member: Symbol) -> list[Edge]:
    overridden = reach([member.id], graph.above)[1:] if member.kind in MEMBER_KINDS else []
    return [edge for above in overridden for edge in graph.edges_to(above) if edge.kind != EdgeKind.OVERRIDES]


def _uses_of_redeclared(graph: Graph, field: Symbol) -> list[Edge]:
    """A field that a base or an heir declares too is one place in the object, whichever declaration a site names."""
    if field.kind != SymbolKind.FIELD:
        return []
    owner = owner_id(graph, field)
    family = [*reach([owner], graph.above)[1:], *reach([owner], graph.below)[1:]]
    twins = [twin for other in family for twin in graph.symbols_with_id(member_id(other, field.name))]
    edges = [edge for twin in twins if twin.kind != SymbolKind.METHOD for edge in graph.edges_to(twin.id)]
    related = related_types(graph, field) | {WRITTEN} if any(edge.receiver for edge in edges) else {""}
    return [edge for edge in edges if edge.kind != EdgeKind.OVERRIDES and edge.receiver in related]


def _dispatches(graph: Graph, member: Symbol, inherited: list[Edge]) -> list[Edge]:
    """Those uses that can arrive at the member. An exact one, as through `super`, names its target for good."""
    edges = [edge for edge in inherited if edge.confidence != Confidence.EXACT and not _is_own_hook(edge)]
    if not any(edge.receiver for edge in edges):
        return edges
    related = related_types(graph, member)
    return [edge for edge in edges if edge.receiver in related or edge.receiver == WRITTEN]


def _is_own_hook(edge: Edge) -> bool:
    """From a class to a method that a library runs on it. An heir has such an edge to its own override."""
    return bool(edge.carrier) and edge.source in (enclosing(edge.target), edge.receiver)


def _constructions(graph: Graph, constructor: Symbol) -> list[Edge]:
    def heirs(base: SymbolId) -> list[SymbolId]:
        return [heir for heir in graph.below(base) if not graph.symbols_with_id(member_id(heir, constructor.name))]

    classes = reach([owner_id(graph, constructor)], heirs)
    return [edge for made in classes for edge in graph.edges_to(made) if edge.kind == EdgeKind.CALLS]


def callees(graph: Graph, symbol: Symbol) -> Callees:
    """Those of a file, a class or a function take in all that is declared inside it."""

    def is_inside(source: SymbolId) -> bool:
        return symbol.kind == SymbolKind.FILE or is_within(source, symbol.id)

    span = (symbol.path, symbol.first_line, symbol.end_line)
    edges = [edge for edge in graph.edges_in(*span) if edge.kind == EdgeKind.CALLS and is_inside(edge.source)]
    calls = [Use(e.target, e.path, e.line, e.column, e.confidence, carrier=e.carrier) for e in edges]
    calls = [call for call in calls if graph.shows(call.id)]
    unresolved = [
        call
        for call in graph.unresolved_in(*span)
        if is_inside(call.source)
        and call.receiver not in NO_CALLS
        and (not call.receiver or any(reaching(graph, [call], heir) for heir in graph.symbols_named(call.name)))
    ]
    return Callees(symbol, calls, unresolved, len(edges) - len(calls))
