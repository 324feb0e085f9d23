"""Rings of files that load each other: one for each import that must go, or for each file that many of those share."""

from collections import Counter
from collections.abc import Iterator

from graphkeep.core.ids import path_of
from graphkeep.core.text import count, some_of
from graphkeep.debt.analysis.cycles.graphs import (
    Edge,
    feedback_edges,
    on_cycles,
    shortest_cycle,
    strong_parts,
    successors_of,
)
from graphkeep.debt.analysis.cycles.loads import Load, loads_on_cycles
from graphkeep.debt.analysis.cycles.record import HUB, INNER_RING, RING, Closing, Cycle, Cycles, Key
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.project import package_of

# From this many imports to cut, a file is their one cause, and one more of them only follows the custom.
HUB_CUTS = 3
MAX_NAMES = 3
# What it costs to cut an import, beside 1 for each name that it takes.
ANY_IMPORT, DOWNWARDS, ONLY_IMPORTER, PASSED_ON = 2, 2, 100, 10_000


def file_rings(facts: Facts) -> Cycles:
    loads = facts.once(loads_on_cycles)
    if not loads:
        return Cycles([], [])
    roles = _Roles(facts, loads)
    # What is a ring without the imports that are plainly the wrong way round has a cause of its own.
    plain = {edge for edge in loads if not roles.points_back(edge)}
    cuts = [cut for part in strong_parts(plain) for cut in feedback_edges({edge: roles.cost(edge) for edge in part})]
    left = loads.keys() - cuts
    back = sorted(on_cycles(left) - plain)
    found = [*_rings(INNER_RING, loads, cuts, plain & left), *_rings(RING, loads, back, left)]
    ends = Counter(path for edge in (*cuts, *back) for path in edge)
    hubs = [(HUB, path) for path, number in ends.items() if number >= HUB_CUTS - 1]
    # A way back is listed too, since its ring is no newer once the program has another importer.
    inner = [(INNER_RING, *edge) for edge in on_cycles(plain) | (loads.keys() - plain)]
    return Cycles(found, [*((RING, *edge) for edge in loads), *inner, *hubs])


class _Roles:
    """Which file of a ring is a part of which. It is the way back from a part that must go."""

    def __init__(self, facts: Facts, loads: dict[Edge, Load]) -> None:
        self._loads, project = loads, facts.project
        self._importers: dict[str, set[str]] = {path: set() for path, _ in loads}
        for link in facts.links:
            if link.target in self._importers and link.path in project.production and not link.type_only:
                self._importers[link.target].add(link.path)
        entries = self._importers.keys() & facts.liveness.files.entries
        self._programs = {path for path in entries if self._importers[path] <= self._importers.keys()}
        usages = {path: project.usage[path] for path in self._importers}
        self._passed_on = {path: {*u.passed_modules, *map(path_of, u.passed_symbols)} for path, u in usages.items()}

    def points_back(self, edge: Edge) -> bool:
        """From a file to one around it that starts the program, or that only passes on what the file asks for."""
        source, target = edge
        if not _is_within(source, target) or target in self._passed_on[source]:
            return False
        if self._passed_on[target] and not self._loads[edge].is_direct:
            return True
        return target in self._programs and not (source in self._programs and self._importers[target] == {source})

    def cost(self, edge: Edge) -> int:
        source, target = edge
        cost = ANY_IMPORT + len(self._loads[edge].names)
        if target in self._passed_on[source]:
            return cost + PASSED_ON
        if self._importers[target] == {source}:
            cost += ONLY_IMPORTER
        return cost if _is_within(source, target) or not _is_within(target, source) else cost + DOWNWARDS


def _is_within(path: str, other: str) -> bool:
    """Whether a file lies in another's folder, or below it."""
    return path.startswith(other[: other.rfind("/") + 1])


def _rings(kind: str, loads: dict[Edge, Load], cuts: list[Edge], ways_back: set[Edge]) -> Iterator[Cycle]:
    successors = successors_of(ways_back)
    for hub, group in _by_hub(cuts):
        chain = min((shortest_cycle(successors, edge) for edge in group), key=len)
        yield _ring(kind, [loads[edge] for edge in chain], hub, [loads[edge] for edge in group])


def _by_hub(cuts: list[Edge]) -> Iterator[tuple[str, list[Edge]]]:
    """The cuts that share a file, with that file, and then each of the others alone."""
    while cuts:
        ((hub, number),) = Counter(path for edge in cuts for path in edge).most_common(1)
        if number < HUB_CUTS:
            break
        yield hub, [edge for edge in cuts if hub in edge]
        cuts = [edge for edge in cuts if hub not in edge]
    yield from (("", [edge]) for edge in cuts)


def _ring(kind: str, chain: list[Load], hub: str, cuts: list[Load]) -> Cycle:
    """It is old if one of its imports lay on such a ring before: a change has then only added to that ring."""
    paths = [load.link.path for load in chain]
    closings = [
        Closing(load.link, " → ".join([*paths[index:], *paths[: index + 1]]), _in_words(load))
        for index, load in enumerate(chain)
    ]
    keys: list[Key] = [(kind, load.link.path, load.link.target) for load in chain]
    if hub:
        how = "of" if all(load.link.target == hub for load in cuts) else "to or from"
        others = f", and {count(len(cuts) - 1, 'more import')} {how} {hub}"
        closings[0] = closings[0]._replace(cut=closings[0].cut + others)
        keys.append((HUB, hub))
    links = list(dict.fromkeys(load.link for load in (*chain, *cuts)))
    packages = sorted({package_of(link.path) for link in links})
    edges = [(load.link.path, load.link.target) for load in cuts]
    return Cycle(closings[0].route, True, packages, links, edges, closings, [tuple(keys)])


def _in_words(load: Load) -> str:
    names = f"{some_of(load.names, MAX_NAMES)} from " if load.names else ""
    return f"the import of {names}{load.link.target} in {load.link.path}"
