"""Resolve the places, texts and handlers in one file's statements about routes."""

import re

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing.patterns import STYLES
from graphkeep.languages import facts as f
from graphkeep.link.members import lineage, value_of
from graphkeep.link.modules.imports import whole_module
from graphkeep.link.questions import Question
from graphkeep.link.units import LAYOUT, Unit
from graphkeep.link.values import (
    ClassValue,
    Def,
    External,
    Instance,
    Module,
    TypeVar,
    Value,
    definitions_in,
    options,
)

MAX_TEXT_CHARS = 500


def linked_routes(u: Unit) -> bytes:
    """Empty for a file that has no part in any route."""
    if not u.facts.routes:
        return b""
    facts = u.ask(u.path, _route_facts)
    places = [[place for ref in refs for place in _places(u, ref)] for refs in facts.places]
    for marker in facts.markers:
        if not any(u.ask(LAYOUT, _has_marker, *alternative) for alternative in marker.alternatives):
            places[marker.place] = []
    statements = _with_known_places(facts.statements, places)
    if statements == m.Statements():
        return b""
    texts = [STYLES[text.style](_text(u, text)) for text in facts.texts]
    return m.encode(m.LinkedRoutes(statements, places, texts, [_handler(u, handler) for handler in facts.handlers]))


def _with_known_places(statements: m.Statements, places: list[list[str]]) -> m.Statements:
    return m.Statements(
        [router for router in statements.routers if places[router.place]],
        statements.prefixes,
        [flow for flow in statements.flows if places[flow.source] and places[flow.target]],
        statements.mounts,
        [endpoint for endpoint in statements.endpoints if places[endpoint.router]],
        [request for request in statements.requests if places[request.client]],
    )


@Question
def _route_facts(u: Unit) -> m.RouteFacts:
    return m.decode_route_facts(u.facts.routes)


@Question
def _has_marker(unit: Unit, path: str, pattern: str) -> bool:
    layout = unit.world.project.layout()
    return path in layout.sources or (path in layout.manifests and bool(re.search(pattern, layout.manifests[path])))


def _definitions(u: Unit, node: int) -> list[Def]:
    named = [whole_module(u, o) if isinstance(o, Module) else o for o in options(u.denote(node))]
    return [definition for value in named for definition in definitions_in(value)]


def _ancestry(u: Unit, definition: Def) -> tuple[Value, ...]:
    return lineage(u, definition.key, definition.path)


def _types(u: Unit, value: Value, inherits: bool) -> list[Def]:
    """The project's types that a value is, or is an instance of."""
    if isinstance(value, ClassValue | TypeVar):
        return _types(u, value.instance if isinstance(value, ClassValue) else value.bound, inherits)
    own = definitions_in(value.definition if isinstance(value, Instance) else value)
    above = [a.definition for d in own if inherits for a in _ancestry(u, d) if isinstance(a, Instance)]
    return list(dict.fromkeys([*own, *above]))


def _names(u: Unit, node: int, inherits: bool) -> list[tuple[str, str]]:
    """The path and qualified name of what a node names. A field is named after its type, though it is no symbol."""
    if definitions := _definitions(u, node):
        return [(d.path, f.qualified_name(d.key)) for own in definitions for d in _types(u, own, inherits)]
    names = [(module.path, "") for module in options(u.denote(node)) if isinstance(module, Module)]
    for member in [u.facts.nodes[option] for option in u.alternatives(node)]:
        if isinstance(member, f.Member):
            types = [d for option in options(value_of(u, member.owner)) for d in _types(u, option, inherits)]
            owners = [(d.path, f.qualified_name(d.key)) for d in types] or _names(u, member.owner, inherits)
            names += [(path, f"{name}.{member.name}") for path, name in owners if name]
    return names


def _places(u: Unit, ref: m.Ref) -> list[str]:
    if ref.node == f.UNKNOWN:
        return [ref.suffix]
    return [symbol_id(path, name) + ref.suffix for path, name in _names(u, ref.node, ref.inherits)]


def _text(u: Unit, text: m.Text) -> str:
    whole = "".join(part if isinstance(part, str) else _constant(u, part) for part in text.parts)
    return whole if len(whole) <= MAX_TEXT_CHARS else HOLE


def _constant(u: Unit, constant: m.Constant) -> str:
    known = (u.ask(path, _constant_named, name) for path, name in _names(u, constant.node, inherits=True))
    found = next((text for text in known if text is not None), constant.default)
    return found if isinstance(found, str) else _constant(u, found)


@Question
def _constant_named(u: Unit, name: str) -> str | None:
    constants = u.ask(u.path, _route_facts).constants if u.facts.routes else {}
    if name not in constants:
        return None
    text = u.guarded(("constant", name), _text, u, constants[name])
    return text if isinstance(text, str) else HOLE


def _handler(u: Unit, handler: m.Handler) -> tuple[SymbolId, bool]:
    for choice in handler.choices:
        found = [definition for definition in _definitions(u, choice.node) if _suits(u, definition, choice)]
        if found:
            return symbol_id(found[-1].path, f.qualified_name(found[-1].key)), True
    return handler.otherwise, False


def _suits(u: Unit, definition: Def, choice: m.Choice) -> bool:
    if choice.library_base:
        bases = [base.name for base in _ancestry(u, definition) if isinstance(base, External)]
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
