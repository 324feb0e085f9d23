"""The requests of one file, with those that it makes through the project's own clients.

A wrapper is a function whose callers give the path. A base client is a class whose subclasses give it. A request
through either is the caller's, so that each caller reaches its own handler and no other.
"""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.urls import HOLE, METHODS
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing.texts import PARAMETER, Applied, Constant
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit
from graphkeep.link.engine.values import SELF, Bound, Value, definitions_in, id_of
from graphkeep.link.members import lineage, member
from graphkeep.link.routes import filling
from graphkeep.link.routes.places import names_at, places_at, route_facts
from graphkeep.link.routes.texts import NO_HEIR, Heir, class_of, given_by, is_of_receiver, values_of


class Sent(NamedTuple):
    request: m.Request  # without its line, and without its positions in a file's tables
    client: tuple[str, ...] | None  # the places of its client, if it needs one
    url: str


def requests_of(u: Unit) -> list[Sent]:
    found = []
    for index, stated in enumerate(u.ask(u.path, route_facts).statements.requests if u.facts.routes else ()):
        found += [_made_at(sent, stated.source, stated.line) for sent in _guarded(u, index, NO_HEIR)]
    if u.ask(GROUP_MARK + m.BASE_CLIENTS + u.family, _has_files):
        for site in u.facts.all_sites():
            inherited = _inherited(u, u.denote(site.node)) if site.action == f.CALLS and site.name[:1] == "." else []
            found += [_made_at(sent, symbol_id(u.path, site.source), site.line) for sent in inherited]
    return [sent for sent in dict.fromkeys(found) if sent.url.strip(HOLE)]


def _made_at(sent: Sent, source: SymbolId, line: int) -> Sent:
    """Nothing more will be filled in. A parameter that holds a path is not the query that a glued hole is taken for."""
    method = sent.request.method.upper()
    url = PARAMETER.sub(lambda at: "/" + HOLE if at.start() and filling.HOLDS_PATH.search(at[1]) else HOLE, sent.url)
    request = replace(sent.request, method=method if method in METHODS else "", source=source, line=line)
    return Sent(request, sent.client, url)


@Question
def _has_files(group: Unit) -> bool:
    return bool(group.world.project.files_in(group.path.removeprefix(GROUP_MARK)))


def _guarded(u: Unit, index: int, heir: Heir) -> list[Sent]:
    found = u.guarded(("request", index, heir), _sent, u, index, heir)
    return found if isinstance(found, list) else []


def _sent(u: Unit, index: int, heir: Heir) -> list[Sent]:
    facts = u.ask(u.path, route_facts)
    stated = facts.statements.requests[index]
    if stated.through and (wrapped := _through(u, stated.through, heir)):
        return [_with_method(sent, stated.method) for sent in wrapped]
    client = tuple(place for ref in facts.places[stated.client] for place in places_at(u, ref))
    if not client and not stated.is_assumed:
        return []
    request = replace(stated, client=0, url=0, source=SymbolId(""), line=0, through=None)
    urls = values_of(u, facts.texts[stated.url].parts, heir)
    return [Sent(request, None if stated.client == m.TOP else client, url) for url in urls]


def _with_method(sent: Sent, method: str) -> Sent:
    """Where a wrapper hides its method, the call may still say it."""
    return sent if sent.request.method.strip(HOLE) else sent._replace(request=replace(sent.request, method=method))


def _through(u: Unit, call: Applied, heir: Heir) -> list[Sent]:
    """Empty unless the call is of a wrapper."""
    wrapped = []
    for node in [part.node for part in call.subject if isinstance(part, Constant)]:
        receiver = heir if heir.path and _is_on_receiver(u, node) else _receiver(u.denote(node))
        for path, name in names_at(u, node, inherits=False):
            wrapped += [sent for sent in u.ask(path, _sent_by, name, *receiver) if filling.takes_path(sent.url)]
    given = given_by(u, call.arguments, heir) if wrapped else {}
    # A wrapper that branches on the method sends only one of them.
    is_branching = len({sent.request.method for sent in wrapped if sent.client is None or sent.request.is_assumed}) > 1
    return [
        Sent(replace(sent.request, method="" if is_branching else method), sent.client, url)
        for sent in wrapped
        for method in filling.filled(sent.request.method, given)
        for url in filling.filled(sent.url, given)
    ][: filling.MAX_VALUES]


def _is_on_receiver(u: Unit, node: int) -> bool:
    return isinstance(called := u.facts.nodes[node], f.Member) and is_of_receiver(u, called)


def _receiver(method: Value | None) -> Heir:
    return class_of(dict(method.substitution).get(SELF)) if isinstance(method, Bound) else NO_HEIR


@Question
def _sent_by(u: Unit, name: str, heir_path: str, heir_key: str) -> list[Sent]:
    """What a function sends, with its parameters open."""
    indexes = u.ask(u.path, _by_source).get(symbol_id(u.path, name), [])
    return [sent for index in indexes for sent in _guarded(u, index, Heir(heir_path, heir_key))]


@Question
def _by_source(u: Unit) -> dict[SymbolId, list[int]]:
    indexes = defaultdict(list)
    for index, request in enumerate(u.ask(u.path, route_facts).statements.requests if u.facts.routes else ()):
        indexes[request.source].append(index)
    return indexes


def _inherited(u: Unit, method: Value | None, heir: Heir = NO_HEIR) -> list[Sent]:
    """What a method sends only because of the class that it is called on."""
    heir = heir if heir.path else _receiver(method)
    found = []
    for definition in definitions_in(method) if heir.path else ():
        if id_of(definition).rpartition(".")[0] != symbol_id(heir.path, f.qualified_name(heir.key)):
            found += u.ask(definition.path, _sent_for_heir, f.qualified_name(definition.key), *heir)
    return found


@Question
def _sent_for_heir(u: Unit, name: str, heir_path: str, heir_key: str) -> list[Sent]:
    heir = Heir(heir_path, heir_key)
    own = u.ask(u.path, _sent_by, name, *NO_HEIR)
    found = [sent for sent in u.ask(u.path, _sent_by, name, *heir) if sent not in own]
    for called in u.ask(u.path, _calls_on_receiver).get(name, ()):
        further = u.guarded(("inherited requests", name, called, heir), _sent_further, u, called, heir)
        found += further if isinstance(further, list) else []
    return list(dict.fromkeys(found))


def _sent_further(u: Unit, node: int, heir: Heir) -> list[Sent]:
    """By a call on `this` or `super`."""
    called = u.facts.nodes[node]
    if isinstance(called, f.Member) and is_of_receiver(u, called):
        return _inherited(u, member(u, lineage(u, heir.key, heir.path)[0], called.name), heir)
    return _inherited(u, u.denote(node), heir)


@Question
def _calls_on_receiver(u: Unit) -> dict[str, list[int]]:
    """By the method that makes them."""
    calls = defaultdict(list)
    for site in u.facts.all_sites():
        called = u.facts.nodes[site.node]
        owner = u.facts.nodes[called.owner] if site.action == f.CALLS and isinstance(called, f.Member) else None
        if isinstance(owner, f.Receiver | f.Super):
            calls[site.source].append(site.node)
    return calls
