"""Resolve one file's statements about routes."""

import re

from msgspec.structs import replace

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing.patterns import STYLES
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit
from graphkeep.link.engine.values import (
    Def,
    External,
)
from graphkeep.link.routes.places import ancestry, definitions_at, places_at, route_facts
from graphkeep.link.routes.texts import settled
from graphkeep.link.routes.wrappers import requests_of


def linked_routes(u: Unit) -> bytes:
    """Empty for a file that has no part in any route."""
    requests = requests_of(u)
    if not u.facts.routes and not requests:
        return b""
    linked = _linked_statements(u) if u.facts.routes else m.LinkedRoutes(m.Statements(), [[""]], [], [])
    for request, client, url in requests:
        linked.places.append(list(client or ()))
        linked.texts.append(url)
        place = m.TOP if client is None else len(linked.places) - 1
        linked.statements.requests.append(replace(request, client=place, url=len(linked.texts) - 1, through=None))
    return b"" if linked.statements == m.Statements() else m.encode(linked)


def _linked_statements(u: Unit) -> m.LinkedRoutes:
    """All but the requests."""
    facts = u.ask(u.path, route_facts)
    stated = facts.statements
    places = [[place for ref in refs for place in places_at(u, ref)] for refs in facts.places]
    for marker in facts.markers:
        if not any(u.ask(LAYOUT, _has_marker, *alternative) for alternative in marker.alternatives):
            places[marker.place] = []
    statements = m.Statements(
        [router for router in stated.routers if places[router.place]],
        stated.prefixes,
        [flow for flow in stated.flows if places[flow.source] and places[flow.target]],
        stated.mounts,
        [endpoint for endpoint in stated.endpoints if places[endpoint.router]],
    )
    if statements == m.Statements():
        return m.LinkedRoutes(statements, [[""]], [], [])
    texts = [STYLES[text.style](settled(u, text.parts)) for text in facts.texts]
    return m.LinkedRoutes(statements, places, texts, [_handler(u, handler) for handler in facts.handlers])


@Question
def _has_marker(unit: Unit, path: str, pattern: str) -> bool:
    layout = unit.world.project.layout()
    return path in layout.sources or (path in layout.manifests and bool(re.search(pattern, layout.manifests[path])))


def _handler(u: Unit, handler: m.Handler) -> tuple[SymbolId, bool]:
    for choice in handler.choices:
        found = [definition for definition in definitions_at(u, choice.node) if _suits(u, definition, choice)]
        if found:
            return symbol_id(found[-1].path, f.qualified_name(found[-1].key)), True
    return handler.otherwise, False


def _suits(u: Unit, definition: Def, choice: m.Choice) -> bool:
    if choice.library_base:
        bases = [base.name for base in ancestry(u, definition) if isinstance(base, External)]
        return any(re.search(choice.library_base, name) for name in bases)
    if not choice.must_be_callable or definition.kind in CALLABLE_KINDS:
        return True
    return definition.kind == SymbolKind.VARIABLE and u.ask(definition.path, _wraps_function, definition.key)


@Question
def _wraps_function(u: Unit, key: str) -> bool:
    """As `list = guarded(func() {...})` does."""
    node = u.facts.nodes[u.facts.definitions[key].value] if key in u.facts.definitions else None
    while isinstance(node, f.Call) and node.arguments:
        node = u.facts.nodes[node.arguments[-1]]
    return isinstance(node, f.Signature)
