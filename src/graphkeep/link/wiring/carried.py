"""One file's edges that a framework carries."""

from collections.abc import Container

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import CLASS_KINDS, Confidence, EdgeKind
from graphkeep.core.model import NO_COLUMN, Links
from graphkeep.languages import facts as f
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import Def, definitions_in, id_of
from graphkeep.link.members import as_def, value_of
from graphkeep.link.wiring.library_hooks import ANY_USE, Hooked, hooked, hooks_by_trigger
from graphkeep.link.wiring.set_up import prepared_tests

CARRIED = {f.CARRIES: EdgeKind.CALLS, f.MAY_CARRY: EdgeKind.CALLS, f.INJECTS: EdgeKind.REFERENCES}


def add_carried(u: Unit, sites: list[f.Site], links: Links) -> None:
    hooks = hooks_by_trigger(u.family)
    triggers = _triggers(u, hooks) if hooks else {}
    for site in [site for site in sites if site.node in triggers or site.action in CARRIED]:
        if site.action in CARRIED:
            source, is_sure = symbol_id(u.path, site.source), site.action != f.MAY_CARRY
            for target in definitions_in(u.denote(site.node)):
                _add(links, CARRIED[site.action], site.name, source, site.line, target, is_sure=is_sure)
        elif site.action not in (f.WRITES, f.OPERATES):
            for carrier, heir, target in triggers[site.node]:
                _add(links, EdgeKind.CALLS, carrier, symbol_id(u.path, site.source), site.line, target, heir)
    for kind, carrier, test, target in prepared_tests(u):
        _add(links, kind, carrier, id_of(as_def(u, test)), test.line, target)
    for own in u.facts.definitions.values() if ANY_USE in hooks else ():
        if own.bases and own.kind in CLASS_KINDS and definitions_in(named := as_def(u, own)):
            for carrier, heir, target in hooked(u, ANY_USE, named):
                _add(links, EdgeKind.CALLS, carrier, id_of(named), own.line, target, heir)


def _triggers(u: Unit, names: Container[str]) -> dict[int, list[Hooked]]:
    """The nodes for a library's members that run hooks."""
    found = {}
    for index, node in enumerate(u.facts.nodes):
        if (type(node) is f.Member or type(node) is f.Lookup) and node.name in names and (owner := _owner(u, node)):
            found[index] = hooked(u, node.name, value_of(u, owner), definitions_in(u.denote(index)))
    return found


def _owner(u: Unit, node: f.Member | f.Lookup) -> int:
    """In Ruby, a bare name is sent to `self`."""
    if isinstance(node, f.Member) or node.owner is not None or not u.language.classes_are_objects:
        return node.owner or f.UNKNOWN
    places = u.facts.nodes[node.places]
    return places.items[0] if type(places) is f.TupleOf and places.items else f.UNKNOWN


def _add(
    links: Links,
    kind: EdgeKind,
    carrier: str,
    source: SymbolId,
    line: int,
    target: Def,
    heir: Def | None = None,
    *,
    is_sure: bool = True,
) -> None:
    """A hook that is inherited reaches only the overrides below the heir."""
    if source != id_of(target):
        is_inherited = heir and definitions_in(heir) and not target.key.startswith(heir.key + ".")
        receiver = id_of(heir) if heir and is_inherited else ""
        end = (kind, id_of(target), Confidence.INFERRED if is_sure else Confidence.GUESS, receiver)
        links.carried.setdefault((end, carrier), {})[source, line, NO_COLUMN] = None
