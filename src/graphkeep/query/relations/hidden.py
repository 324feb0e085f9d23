"""How many uses an answer lacks, because the files that they stand in are left out."""

from collections.abc import Collection

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.query.lookup import by_id, enclosing, reach
from graphkeep.store.graph import Graph


def hidden_uses(graph: Graph, symbols: Collection[SymbolId]) -> int:
    """A call of an overridden member counts, and for a constructor one of its class or an heir."""
    if not graph.hides_files:
        return 0
    indirect: set[SymbolId] = set()
    for symbol in filter(None, (by_id(graph, key) for key in symbols)):
        if symbol.kind == SymbolKind.CONSTRUCTOR:
            indirect.update(reach([enclosing(symbol.id)], graph.below))
        elif symbol.kind == SymbolKind.METHOD:
            indirect.update(reach([symbol.id], graph.above))
    return sum(map(graph.hidden_uses, symbols)) + sum(map(graph.hidden_calls, indirect.difference(symbols)))
