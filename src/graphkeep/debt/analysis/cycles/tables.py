"""Cycles as Cypher and the findings see them."""

from collections.abc import Collection, Mapping
from typing import Any

from graphkeep.debt.analysis.cycles.rings import Cycle, cycles_by_id
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import FILE, PACKAGE
from graphkeep.debt.analysis.tables import Columns, Kind, field, plain

CYCLE = "Cycle"


def kinds(facts: Facts) -> dict[str, Kind]:
    def cycles() -> Collection[Cycle]:
        return facts.once(cycles_by_id).values()

    def closers() -> list[tuple[str, str]]:
        return sorted({(link.path, cycle.id) for cycle in cycles() for hop in cycle.hops for link in hop})

    columns: Columns = {
        "id": field("id", str),
        "package": (str, lambda ring: ring.packages[0]),
        "route": (str, lambda ring: ", ".join(f"{hop[0].path} imports {hop[0].target}" for hop in ring.hops)),
    }
    return {
        CYCLE: Kind(cycles, columns),
        "ON_CYCLE": plain(PACKAGE, CYCLE, lambda: ((p, cycle.id) for cycle in cycles() for p in cycle.packages)),
        "CLOSES": plain(FILE, CYCLE, closers),
    }


def placed(
    facts: Facts, rule: str, row: Mapping[str, Any]
) -> tuple[tuple[str, int], list[tuple[tuple[str, ...], ...]]] | None:
    """The place and the pieces of a row that names a cycle.

    An import of the ring is old if the packages had it, or if the files had it before one of them moved.
    """
    if not isinstance(row.get("cycle"), str) or not (cycle := facts.once(cycles_by_id).get(row["cycle"])):
        return None
    first, ends = cycle.hops[0][0], zip(cycle.packages, cycle.packages[1:] + cycle.packages[:1], strict=True)
    return (first.path, first.line), [
        ((rule, *pair), *((rule, link.path, link.target) for link in hop))
        for pair, hop in zip(ends, cycle.hops, strict=True)
    ]


def running_through(facts: Facts, files: set[str]) -> set[str]:
    """The ids of the nodes that would tell of one of these files."""
    return {
        name
        for name, cycle in facts.once(cycles_by_id).items()
        if any(link.path in files or link.target in files for hop in cycle.hops for link in hop)
    }
