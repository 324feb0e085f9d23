"""Which type a member belongs to, and which unresolved calls can arrive at it."""

from posixpath import commonpath

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import MEMBER_KINDS, SymbolKind
from graphkeep.core.model import PASSED, READ, WRITTEN, Symbol, Unresolved
from graphkeep.query.lookup import by_id, owner_name, reach
from graphkeep.store.graph import Graph

# The receivers of unresolved sites that call nothing, and those of them that may mean each kind of member.
NO_CALLS = (PASSED, READ, WRITTEN)
UNCALLED_USES = {SymbolKind.METHOD: (PASSED,), SymbolKind.PROPERTY: NO_CALLS, SymbolKind.FIELD: NO_CALLS}


def owner_id(graph: Graph, member: Symbol) -> SymbolId:
    """A member declared away from its type has it in another file, the nearest that declares one of that name."""
    beside = symbol_id(member.path, member.qualified_name.rpartition(".")[0])
    if by_id(graph, beside):
        return beside
    owner, platform = member.qualified_name.rpartition(".")[0], graph.platform_of(member.path)
    namesakes = [
        symbol
        for symbol in graph.symbols_named(owner_name(member))
        if symbol.qualified_name == owner and graph.platform_of(symbol.path) == platform
    ]
    nearest = max(namesakes, key=lambda symbol: len(commonpath([symbol.path, member.path])), default=None)
    return nearest.id if nearest else beside


def related_types(graph: Graph, member: Symbol) -> set[str]:
    """The receivers on which a call can arrive at a member. The empty one is a receiver of any type."""
    return {"", *reach(reach([owner_id(graph, member)], graph.below), graph.above)}


def reaching(graph: Graph, calls: list[Unresolved], symbol: Symbol) -> list[Unresolved]:
    """Of the unresolved calls of a symbol's name, those that nothing speaks against."""
    if symbol.kind in (SymbolKind.FILE, SymbolKind.INTERFACE):
        return []
    is_member, family = symbol.kind in MEMBER_KINDS, graph.platform_of(symbol.path)
    is_constant_of_type = symbol.kind == SymbolKind.VARIABLE and "." in symbol.qualified_name and not symbol.local
    receivers = {"", symbol.id, *(NO_CALLS if is_constant_of_type else UNCALLED_USES.get(symbol.kind, ()))}
    if is_member and any(call.receiver not in ("", *NO_CALLS) for call in calls):
        receivers.update(related_types(graph, symbol), reach([symbol.id], graph.above))
    return [
        call
        for call in calls
        if call.receiver in receivers
        and graph.platform_of(call.path) in (family, "")
        and (call.on_receiver or (not is_member and (not symbol.local or symbol.path == call.path)))
    ]
