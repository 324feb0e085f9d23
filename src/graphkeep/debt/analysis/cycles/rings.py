"""Cycles between packages: strong components, then one shortest ring through each edge inside them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from graphkeep import languages
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import LIBRARY, PACKAGE, ImportLink
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.language import upwards
from graphkeep.languages.naming import is_declaration

RULE = "import-cycle"

Edge = tuple[str, str]


class Cycle(NamedTuple):
    packages: tuple[str, ...]  # the first has the fewest imports of the next, and so is the easiest to cut
    hops: tuple[list[ImportLink], ...]  # the imports from each package to the next

    @property
    def id(self) -> str:
        return " → ".join([*self.packages, self.packages[0]])


def cycles_by_id(facts: Facts) -> dict[str, Cycle]:
    return {cycle.id: cycle for cycle in import_cycles(facts.project, facts.links)}


def import_cycles(project: Codebase, links: list[ImportLink]) -> list[Cycle]:
    running = _running_imports(project, links)
    file_component = components(_successors((link.path, link.target) for link in running))
    between: dict[Edge, list[ImportLink]] = defaultdict(list)
    for link in running:
        source, target = package_of(link.path), link.target_package
        # A package and its parts lean on each other all the time, with no harm unless their files do.
        if source != target and (
            not _is_nested(source, target) or file_component[link.path] == file_component[link.target]
        ):
            between[source, target].append(link)
    cycles = []
    for ring in shortest_cycles(between):
        hops = [between[edge] for edge in zip(ring, ring[1:] + ring[:1], strict=True)]
        start = min(range(len(ring)), key=lambda index: len(hops[index]))
        cycles.append(Cycle(ring[start:] + ring[:start], (*hops[start:], *hops[:start])))
    return cycles


def _running_imports(project: Codebase, links: list[ImportLink]) -> list[ImportLink]:
    """Those that run when their file is loaded, and so can close a cycle."""
    units = _build_units(project, links)
    language = {family: languages.load(family) for family in set(project.family.values())}
    return [
        link
        for link in links
        if link.kind != LIBRARY
        and not (link.deferred or link.type_only)
        and link.path in project.production
        and not language[project.family[link.path]].rejects_cycles
        and not (language[project.family[link.path]].declares_parts and _leads_down(link))
        and units.get(link.path) == units.get(link.target)
        and not is_declaration(link.path)
        and (RULE, f"{link.path}:{link.line}") not in project.ignored
    ]


def _build_units(project: Codebase, links: list[ImportLink]) -> dict[str, str]:
    """The folder of each file's module, crate or project. A folder that is imported as a whole is one too."""
    homes = {
        family: find(project.layout)
        for family in set(project.family.values())
        if (find := languages.load(family).build_units)
    }
    for link in links:
        if link.kind == PACKAGE and project.family[link.path] in homes:
            homes[project.family[link.path]].add(link.target)
    return {
        path: next((folder for folder in upwards(path.rpartition("/")[0]) if folder in homes[family]), "")
        for path, family in project.family.items()
        if family in homes
    }


def _leads_down(link: ImportLink) -> bool:
    return link.target_package.startswith(package_of(link.path) + "/") or package_of(link.path) == "."


def _is_nested(one: str, other: str) -> bool:
    return "." in (one, other) or one.startswith(other + "/") or other.startswith(one + "/")


def _successors(edges: Iterable[Edge]) -> dict[str, list[str]]:
    successors: dict[str, list[str]] = {}
    for source, target in sorted(set(edges)):
        successors.setdefault(source, []).append(target)
        successors.setdefault(target, [])
    return successors


def components(successors: Mapping[str, list[str]]) -> dict[str, str]:
    """Each node with one that stands for its strong component, by Kosaraju's two searches."""
    predecessors = _successors((target, source) for source, targets in successors.items() for target in targets)
    component: dict[str, str] = {}
    for leader in reversed(list(_finishing_order(successors))):
        waiting = [leader]
        while waiting:
            if (node := waiting.pop()) not in component:
                component[node] = leader
                waiting += predecessors.get(node, ())
    return component


def _finishing_order(successors: Mapping[str, list[str]]) -> Iterator[str]:
    seen: set[str] = set()
    stack: list[tuple[str | None, Iterator[str]]] = [(None, iter(successors))]
    while stack:
        following = next((node for node in stack[-1][1] if node not in seen), None)
        if following is not None:
            seen.add(following)
            stack.append((following, iter(successors[following])))
        elif (finished := stack.pop()[0]) is not None:
            yield finished


def shortest_cycles(edges: Iterable[Edge]) -> list[tuple[str, ...]]:
    """For each edge on a cycle, a shortest cycle through it. One breadth-first search for each node finds them all."""
    successors = _successors(edges)
    component = components(successors)
    rings = set()
    for start in successors:
        came_from, waiting = {start: start}, deque([start])
        while waiting:
            node = waiting.popleft()
            for following in successors[node]:
                if following == start:
                    ring = [node]
                    while ring[-1] != start:
                        ring.append(came_from[ring[-1]])
                    ring.reverse()
                    least = ring.index(min(ring))
                    rings.add((*ring[least:], *ring[:least]))
                elif following not in came_from and component[following] == component[start]:
                    came_from[following] = node
                    waiting.append(following)
    return sorted(rings, key=lambda ring: (len(ring), ring))
