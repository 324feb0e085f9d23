"""These as Cypher sees them."""

from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.tables import Kind


def kinds(facts: Facts) -> dict[str, Kind]:
    return {}
