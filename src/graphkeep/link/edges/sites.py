"""Turn one file's sites into edges, and keep the calls that stay unresolved."""

from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import NO_COLUMN, Links
from graphkeep.languages import facts as f
from graphkeep.link.edges.calls import call, call_base, call_deferred, use
from graphkeep.link.edges.hierarchy import related_definitions, relations
from graphkeep.link.edges.implicit import special_methods
from graphkeep.link.edges.imports import add_imports_by_use, imported_paths
from graphkeep.link.edges.outcome import Outcome
from graphkeep.link.edges.references import hand_over, read_or_write, refer_by_name, spelled_members
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    Value,
    definitions_in,
    id_of,
)
from graphkeep.link.members import read
from graphkeep.link.routes.resolving import linked_routes
from graphkeep.link.wiring.carried import CARRIED, add_carried

INHERITANCE = {f.EXTENDS: EdgeKind.EXTENDS, f.IMPLEMENTS: EdgeKind.IMPLEMENTS}
INHERITING = frozenset(INHERITANCE.values())
CALLING, READING_OR_WRITING = (f.CALLS, f.CALLS_VARIABLE), (f.REFERENCES, f.WRITES)


def file_links(u: Unit) -> Links:
    sites = u.facts.all_sites()
    links = _links_of_sites(u, sites)
    add_carried(u, sites, links)
    if u.language.imports_by_use:
        add_imports_by_use(u, links)
    for definition in related_definitions(u):
        for kind, member_or_type, above, confidence in relations(u, definition):
            if (source := id_of(member_or_type)) != id_of(above):
                links.edges.setdefault((kind, id_of(above), confidence, ""), {})[source, definition.line, 0] = None
    return links._replace(routes=linked_routes(u))


def _links_of_sites(u: Unit, sites: list[f.Site]) -> Links:
    links = Links(u.path, {}, {}, {})
    # Sites that do the same with one node lead to the same ends. These are the places of those ends.
    outcomes: dict[tuple[int, int, str], Outcome] = {}
    source_name, source = "", symbol_id(u.path)
    for site in sites:
        found = outcomes.get(key := (site.action, site.node, site.name))
        if found is None:
            found = outcomes[key] = _outcome_of(u, site, links)
        if found.places or found.carried:
            if (name := "" if site.action == f.IMPORTS else site.source) != source_name:
                source_name, source = name, symbol_id(u.path, name)
            for places in found.places:
                places[source, site.line, site.column] = None
            for places in found.carried:
                places[source, site.line, NO_COLUMN] = None
    _drop_own_bases(links)
    return links


def _drop_own_bases(links: Links) -> None:
    """A class and its protocol or template may share an id."""
    for end in [end for end in links.edges if end[0] in INHERITING]:
        links.edges[end] = {place: None for place in links.edges[end] if place[0] != end[1]}
        if not links.edges[end]:
            del links.edges[end]


def _outcome_of(u: Unit, site: f.Site, links: Links) -> Outcome:
    outcome = Outcome(u, site, links)
    if site.action == f.OPERATES:
        outcome.operate(special_methods(u, site.node, site.name.split()))
    elif site.action not in CARRIED:
        _follow(outcome, u, site)
        if outcome.deferred:
            _follow_deferred(outcome)
    if outcome.unresolved:
        outcome.places.append(links.unresolved.setdefault(outcome.unresolved, {}))
    return outcome


def _follow(outcome: Outcome, u: Unit, site: f.Site) -> None:
    action = site.action
    if action in CALLING:
        call(outcome, u.denote(site.node))
    elif action in READING_OR_WRITING:
        read_or_write(outcome, u.denote(site.node))
    elif action == f.IMPORTS:
        _import(outcome)
    elif action == f.BINDS:
        for target in definitions_in(u.denote(site.node)):
            outcome.add(EdgeKind.BINDS, target)
    elif action in (f.PASSES, f.WRAPS):
        hand_over(outcome, u.denote(site.node))
    elif action == f.CALLS_BASE:
        call_base(outcome)
    elif action == f.USES:
        use(outcome, u.denote(site.node))
    else:
        _inheritance(outcome, u.denote(site.node))


def _follow_deferred(outcome: Outcome) -> None:
    outcome.rests_on_calls = True
    for value, is_called in outcome.deferred:
        if is_called:
            call_deferred(outcome, value)
        else:
            for named in spelled_members(outcome, value):
                refer_by_name(outcome, named)


def _import(outcome: Outcome) -> None:
    for path in imported_paths(outcome.unit, outcome.site.node):
        outcome.lead_to((EdgeKind.IMPORTS, symbol_id(path), Confidence.EXACT, ""))


def _inheritance(outcome: Outcome, value: Value) -> None:
    named = [target for option in outcome.named(value) for target in definitions_in(option)]
    held = [
        target
        for variable in named
        if variable.kind in (SymbolKind.VARIABLE, SymbolKind.FIELD)
        for target in definitions_in(read(outcome.unit, variable))
    ]
    for target in [target for target in named if target.kind in TYPE_KINDS] or held or named:
        kind = INHERITANCE.get(outcome.site.action) or (
            EdgeKind.IMPLEMENTS if target.kind == SymbolKind.INTERFACE else EdgeKind.EXTENDS
        )
        outcome.add(kind, target, is_direct=target in named)
    for variable in named if held else ():
        outcome.add(EdgeKind.REFERENCES, variable)
