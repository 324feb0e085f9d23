"""Copies as Cypher sees them."""

from graphkeep.core.ids import SymbolId
from graphkeep.debt.analysis.copies.families import find_copies
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.tables import SYMBOL, Columns, Kind, field


def kinds(facts: Facts) -> dict[str, Kind]:
    likeness: Columns = {
        "similarity": field("similarity", float),
        "percent": (int, lambda copy: int(copy.similarity * 100)),
        "tokens": field("tokens", int),
    }
    return {
        "COPY_OF": Kind(
            lambda: ((SYMBOL, c.duplicate, SYMBOL, c.original, c) for c in facts.once(find_copies)[0]),
            likeness,
            ((SYMBOL, SYMBOL),),
        )
    }


def symbols(facts: Facts) -> set[SymbolId]:
    """Those that are like any other."""
    return facts.once(find_copies)[1]
