"""Copies as Cypher and the findings see them."""

from collections.abc import Callable
from typing import Any

from graphkeep.core.ids import SymbolId
from graphkeep.debt.analysis.copies.families import Originals, distance_of, ease_of, family_numbers
from graphkeep.debt.analysis.copies.members import lookalikes
from graphkeep.debt.analysis.copies.remedies import Copy
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.tables import SYMBOL, Columns, Kind, field

# The properties that put one copy into words. A rule returns them under these names.
WORDING: Columns = {
    "percent": field("percent", int),
    "relation": field("relation", str),
    "advice": field("advice", str),
}


def _copies(facts: Facts) -> list[Copy]:
    return Originals(facts.once(lookalikes)).copies()


def _families(facts: Facts) -> dict[SymbolId, int]:
    return family_numbers(facts.once(_copies))


def kinds(facts: Facts) -> dict[str, Kind]:
    def edges() -> list[tuple[str, str, str, str, Copy]]:
        return [(SYMBOL, copy.duplicate.id, SYMBOL, copy.original.id, copy) for copy in facts.once(_copies)]

    columns: Columns = {
        "similarity": field("similarity", float),
        "tokens": (int, lambda copy: copy.alike.tokens),
        "part": (bool, lambda copy: copy.alike.is_part),
        "slight": (bool, lambda copy: not copy.is_worth_going_back_for),
        "family": (int, lambda copy: facts.once(_families)[copy.duplicate.id]),
    }
    return {"COPY_OF": Kind(edges, columns | WORDING, ((SYMBOL, SYMBOL),))}


def symbols(facts: Facts) -> set[SymbolId]:
    """Those at either end of a copy."""
    return set(facts.once(_families))


def leading_order(facts: Facts) -> Callable[[SymbolId], tuple[Any, ...]]:
    """Of a family's copies, the one that is easiest to be rid of comes first."""
    order = {copy.duplicate.id: (*ease_of(copy), distance_of(copy)) for copy in facts.once(_copies)}
    return lambda name: (*order.get(name, ()), name)
