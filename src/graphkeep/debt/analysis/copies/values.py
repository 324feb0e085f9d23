"""The constants and variables that several files each declare under one name, and which functions read them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.debt.analysis.copies.record import Value
from graphkeep.languages.scan.steps import QUERY
from graphkeep.store.whole_graph import WholeGraph

# Each file has its own, and any will do.
LOGGER = re.compile(r"(?i)_*(?:log(?:ger)?|debug)")
# A signature may hold only the start of a long value.
QUERY_NAME = re.compile(r"(?i)(?:^|_)(?:sql|query)$|^sql_")


def own_values(graph: WholeGraph, declared: Iterable[tuple[Symbol, int]]) -> dict[SymbolId, dict[str, Value]]:
    """By function, what such names stand for in its own file. Each symbol comes with the digest of its text."""
    namesakes = defaultdict(list)
    for symbol, digest in declared:
        if _is_value(symbol):
            namesakes[symbol.name].append((symbol, digest))
    values: dict[SymbolId, dict[str, Value]] = defaultdict(dict)
    for symbol, digest in (item for items in namesakes.values() if len(items) > 1 for item in items):
        # Modifiers and a type are no part of the value.
        assigned = symbol.signature.partition("=")[2].strip() if symbol.line == symbol.end_line else ""
        is_query = QUERY_NAME.search(symbol.name) or QUERY.search(symbol.signature.partition("=")[2].encode())
        value = Value(assigned.replace("'", '"') or str(digest), bool(is_query))
        for user in graph.users_of(symbol.id):
            if path_of(user) == symbol.path:
                values[user][symbol.name] = value
    return values


def _is_value(symbol: Symbol) -> bool:
    is_constant = symbol.kind == SymbolKind.FIELD and symbol.name.isupper()
    return (is_constant or symbol.kind == SymbolKind.VARIABLE) and not (symbol.local or LOGGER.fullmatch(symbol.name))
