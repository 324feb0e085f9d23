"""Who calls a symbol, and what it calls."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from graphkeep import languages
from graphkeep.know.lookup import by_id
from graphkeep.model import EXACT, GUESS, Edge, Symbol, Unresolved, symbol_id
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

MEMBER_KINDS = frozenset({"method", "property"})


class Use(NamedTuple):
    """One site. `id` is the symbol at its far end."""

    id: str
    path: str
    line: int
    column: int
    confidence: str
    via: str = ""  # the overridden member or the class that the site names instead


class Callers(NamedTuple):
    symbol: Symbol
    calls: list[Use]
    possible: list[Use]  # only the name matches
    references: list[Use]  # uses that are no calls: as a value, a type or a base, or an import of a file


class Callees(NamedTuple):
    symbol: Symbol
    calls: list[Use]
    unresolved: list[Unresolved]


def callers(graph: Graph, symbol: Symbol) -> Callers:
    direct = graph.edges_to(symbol.id)
    indirect = _constructions(graph, symbol) if symbol.kind == "constructor" else _dispatches(graph, symbol)
    uses = [(edge, "") for edge in direct if edge.kind != "overrides"] + [(edge, edge.target) for edge in indirect]
    calls = _ordered(_use(edge, via) for edge, via in uses if edge.kind == "calls")
    taken = {(use.path, use.line, use.column) for use in calls}
    references = _ordered(
        _use(e, via) for e, via in uses if e.kind != "calls" and (e.path, e.line, e.column) not in taken
    )
    name = (
        symbol.qualified_name.split(".")[-2]
        if symbol.kind == "constructor" and "." in symbol.qualified_name
        else symbol.name
    )
    possible = _ordered(
        Use(call.source, call.path, call.line, call.column, GUESS)
        for call in graph.unresolved_named(name)
        if may_reach(call, symbol) and (call.path, call.line, call.column) not in taken
    )
    return Callers(symbol, calls, possible, references)


def may_reach(call: Unresolved, symbol: Symbol) -> bool:
    """Whether anything but the name speaks against an unresolved call's being one of this symbol."""
    if symbol.kind in MEMBER_KINDS:
        fits = bool(call.on_receiver)
    else:
        fits = symbol.kind not in ("file", "interface") and (not symbol.local or symbol.path == call.path)
    return fits and languages.family_of(call.path) == languages.family_of(symbol.path)


def _use(edge: Edge, via: str) -> Use:
    return Use(edge.source, edge.path, edge.line, edge.column, edge.confidence, via)


def _ordered(uses: Iterable[Use]) -> list[Use]:
    """One for each site, production code first."""
    by_site: dict[tuple[bool, str, int, int], Use] = {}
    for use in uses:
        by_site.setdefault((is_test(use.path), use.path, use.line, use.column), use)
    return [by_site[site] for site in sorted(by_site)]


def _reach(starts: Iterable[str], step: Callable[[str], list[str]]) -> list[str]:
    found = list(starts)
    seen = set(found)
    for current in found:
        fresh = [further for further in step(current) if further not in seen]
        seen.update(fresh)
        found += fresh
    return found


def _owner_id(symbol: Symbol) -> str:
    return symbol_id(symbol.path, symbol.qualified_name.rpartition(".")[0])


def _dispatches(graph: Graph, member: Symbol) -> list[Edge]:
    """Uses of the members that this one overrides. An exact one, as through `super`, names its target for good."""
    overridden = _reach([member.id], graph.above)[1:] if member.kind in MEMBER_KINDS else []
    edges = [
        e for above in overridden for e in graph.edges_to(above) if e.kind != "overrides" and e.confidence != EXACT
    ]
    if not any(edge.receiver for edge in edges):
        return edges
    # A call on a sibling type cannot arrive here.
    related = {"", *_reach(_reach([_owner_id(member)], graph.below), graph.above)}
    return [edge for edge in edges if edge.receiver in related]


def _constructions(graph: Graph, constructor: Symbol) -> list[Edge]:
    def heirs(base: str) -> list[str]:
        return [heir for heir in graph.below(base) if not graph.symbols_with_id(f"{heir}.{constructor.name}")]

    classes = _reach([_owner_id(constructor)], heirs)
    return [edge for made in classes for edge in graph.edges_to(made) if edge.kind == "calls"]


def callees(graph: Graph, symbol: Symbol) -> Callees:
    """Those of a file, a class or a function take in all that is declared inside it."""

    def is_inside(source: str) -> bool:
        return symbol.kind == "file" or f"{source}.".startswith(f"{symbol.id}.")

    span = (symbol.path, symbol.first_line, symbol.end_line)
    edges = [edge for edge in graph.edges_in(*span) if edge.kind == "calls" and is_inside(edge.source)]
    calls = [Use(edge.target, edge.path, edge.line, edge.column, edge.confidence) for edge in edges]
    unresolved = [call for call in graph.unresolved_in(*span) if is_inside(call.source)]
    return Callees(symbol, [use for use in calls if by_id(graph, use.id)], unresolved)
