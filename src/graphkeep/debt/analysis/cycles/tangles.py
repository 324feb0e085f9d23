"""Packages that depend on each other: one tangle for each strong component, with the few imports that make it one."""

from collections import defaultdict
from collections.abc import Iterable

from graphkeep.core.text import some_of
from graphkeep.debt.analysis.cycles.graphs import (
    Edge,
    feedback_edges,
    on_cycles,
    shortest_cycle,
    strong_parts,
    successors_of,
)
from graphkeep.debt.analysis.cycles.record import MEMBER, TANGLE, Closing, Cycle, Cycles, Key
from graphkeep.debt.analysis.cycles.rings import file_rings
from graphkeep.debt.analysis.cycles.running import running_imports
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import ImportLink
from graphkeep.debt.analysis.project import package_of

MAX_LISTED = 5

# The imports from one package to another.
Between = dict[Edge, list[ImportLink]]


def package_tangles(facts: Facts) -> Cycles:
    """Those that are left when the rings of files are cut, so that one cause has one finding."""
    links = facts.once(running_imports)
    cut = {edge for ring in facts.once(file_rings).found for edge in ring.cuts}
    between = _between([link for link in links if (link.path, link.target) not in cut])
    found = [_tangle({edge: between[edge] for edge in edges}) for edges in strong_parts(between)]
    whole = _between(links) if cut else between
    edges = on_cycles(whole)
    dormant = [key for edge in edges for key in _keys(edge, whole)] + [(MEMBER, source) for source, _ in edges]
    return Cycles(found, dormant)


def _between(links: list[ImportLink]) -> Between:
    mutual, between = on_cycles((link.path, link.target) for link in links), defaultdict(list)
    for link in links:
        source, target = package_of(link.path), link.target_package
        # A package and its parts lean on each other all the time, with no harm unless their files do.
        if source != target and (not _is_nested(source, target) or (link.path, link.target) in mutual):
            between[source, target].append(link)
    return dict(between)


def _is_nested(one: str, other: str) -> bool:
    return "." in (one, other) or one.startswith(other + "/") or other.startswith(one + "/")


def _keys(edge: Edge, between: Between) -> tuple[Key, ...]:
    """A dependency is old if the packages had it, or if the files had it before one of them moved."""
    return (TANGLE, *edge), *((TANGLE, link.path, link.target) for link in between[edge])


def _tangle(between: Between) -> Cycle:
    """What is new in it is a package, or a dependency that points back."""
    cuts = feedback_edges({edge: len(links) for edge, links in between.items()})
    successors = successors_of(between)
    # Of two packages that import each other, the older import may be the one to cut.
    opposed = [(target, source) for source, target in cuts if (target, source) in between]
    pieces = [_keys(edge, between) for edge in (*cuts, *opposed)]
    for package, targets in successors.items():
        pieces.append(((MEMBER, package), *(key for other in targets for key in _keys((package, other), between)[1:])))
    route = ", ".join(_in_words(between[edge][0] for edge in shortest_cycle(successors, cuts[0])))
    to_cut = list(_in_words(link for edge in cuts for link in between[edge]))
    total = len(set(_in_words(link for links in between.values() for link in links)))
    cut = f"{len(to_cut):,} of the {total:,} imports between them ({some_of(to_cut, MAX_LISTED)})"
    closings = [Closing(between[edge][0], route, cut) for edge in dict.fromkeys((*cuts, *opposed, *between))]
    links, packages = [link for links in between.values() for link in links], sorted(successors)
    return Cycle(" ⇄ ".join(packages), False, packages, links, cuts, closings, pieces)


def _in_words(links: Iterable[ImportLink]) -> Iterable[str]:
    return dict.fromkeys(f"{link.path} imports {link.target}" for link in links)
