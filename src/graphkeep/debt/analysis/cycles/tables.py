"""Cycles as Cypher and the findings see them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from graphkeep.debt.analysis.cycles.record import Closing, Cycle, Key
from graphkeep.debt.analysis.cycles.rings import file_rings
from graphkeep.debt.analysis.cycles.tangles import package_tangles
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import FILE, PACKAGE
from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.analysis.tables import Columns, Getter, Kind, field, plain

CYCLE = "Cycle"
SEARCHES = (file_rings, package_tangles)


def _by_id(facts: Facts) -> dict[str, Cycle]:
    return {cycle.id: cycle for search in SEARCHES for cycle in facts.once(search).found}


def kinds(facts: Facts) -> dict[str, Kind]:
    def cycles() -> Collection[Cycle]:
        return facts.once(_by_id).values()

    def closers() -> list[tuple[str, str]]:
        return sorted({(link.path, cycle.id) for cycle in cycles() for link in cycle.links})

    def told(name: str) -> tuple[type, Getter]:
        return str, lambda cycle: _told(cycle.closings[0])[name]

    columns: Columns = {"id": field("id", str), "loads": field("loads", bool)}
    columns |= {name: told(name) for name in ("file", "package", "route", "cut")}
    return {
        CYCLE: Kind(cycles, columns),
        "ON_CYCLE": plain(PACKAGE, CYCLE, lambda: ((p, cycle.id) for cycle in cycles() for p in cycle.packages)),
        "CLOSES": plain(FILE, CYCLE, closers),
    }


def cycle_in(facts: Facts, row: Mapping[str, Any]) -> Cycle | None:
    """The one that a rule's row names."""
    return facts.once(_by_id).get(row["cycle"]) if isinstance(row.get("cycle"), str) else None


def _told(closing: Closing) -> dict[str, str]:
    """The properties that depend on the import from which a cycle is told."""
    path = closing.link.path
    return {"file": path, "package": package_of(path), "route": closing.route, "cut": closing.cut}


def retold(cycle: Cycle, row: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], tuple[str, int]]]:
    """A rule's row as it would be from each of a cycle's imports, with the place of that. The first is as it is."""
    names = {value: name for name, value in _told(cycle.closings[0]).items()}
    columns = {column: names[value] for column, value in row.items() if isinstance(value, str) and value in names}
    for closing in cycle.closings:
        told = _told(closing)
        yield {**row, **{column: told[name] for column, name in columns.items()}}, closing.link[:2]


def dormant(facts: Facts) -> Iterator[Key]:
    return (key for search in SEARCHES for key in facts.once(search).dormant)


def running_through(facts: Facts, files: set[str]) -> set[str]:
    """The ids of the nodes that would tell of one of these files."""
    return {
        name
        for name, cycle in facts.once(_by_id).items()
        if any(link.path in files or link.target in files for link in cycle.links)
    }
