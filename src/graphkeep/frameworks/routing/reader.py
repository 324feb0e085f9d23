"""How a framework's reader states what it finds."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from graphkeep.core.ids import NO_SYMBOL, SymbolId, symbol_id
from graphkeep.core.model import LINK, REQUEST
from graphkeep.core.urls import ANY, METHODS, NAME_MARK
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Parts, code_of
from graphkeep.frameworks.routing.constants import constants_of
from graphkeep.frameworks.routing.handlers import handler_of
from graphkeep.frameworks.routing.model import Handler, Text
from graphkeep.frameworks.routing.places import Numbered, Places, Where, named
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile

# The server itself, for routes that need no router.
SERVER = named("")

VERBS = tuple(method.lower() for method in METHODS)
INHERITABLE = "#inheritable"

Name = Term | str | Parts
Path = Name | Text


class RouteCollector:
    """All that the readers of one file have stated."""

    def __init__(self, file: TracedFile) -> None:
        self.code = code_of(file)
        self.places = Places(self.code)
        self.statements = m.Statements()
        self.texts: Numbered[Text] = Numbered()
        self.handlers: Numbered[Handler] = Numbered()
        self.markers: list[m.Marker] = []
        self.constants = constants_of(self.code, self.places)

    def finish(self) -> None:
        self.statements.flows = list(self.places.flows)
        tables = list(self.places.table), list(self.texts), list(self.handlers)
        self.code.file.facts.routes = m.encode(m.RouteFacts(self.statements, *tables, self.markers, self.constants))


class Reader:
    """A statement counts only if the router that it is about turns out to be of the reader's framework.

    So a reader takes whatever has the right shape, and a look-alike falls away when routers are resolved.
    """

    def __init__(self, collector: RouteCollector, framework: str, style: str) -> None:
        self.code, self.places = collector.code, collector.places
        self._collector, self._statements = collector, collector.statements
        self._framework, self._style = framework, style

    def text(self, *pieces: Term | str | Parts, style: str | None = None) -> Text:
        """The pieces, with slashes between them."""
        parts = [part for piece in pieces for part in ("/", *self._parts(piece))][1:]
        return Text(tuple(parts), self._style if style is None else style)

    def _parts(self, piece: Term | str | Parts) -> Parts:
        if isinstance(piece, Term):
            return self.code.parts(piece)
        return (piece,) if isinstance(piece, str) else piece

    def _text(self, path: Path) -> int:
        return self._collector.texts[path if isinstance(path, Text) else self.text(path)]

    def _made_at(self, where: Where) -> int:
        is_made_here = isinstance(where, Term) and where.kind in (t.CALL, t.MAP, t.ELEMENT)
        return self.places.index(self.places.own(where) if isinstance(where, Term) and is_made_here else where)

    def router(self, where: Where, kind: int, prefix: Path = "") -> None:
        self._statements.routers.append(m.Router(self._framework, self._made_at(where), kind, self._text(prefix)))

    def group(self, where: Where, parent: Where, prefix: Path = "") -> None:
        """A router that is derived from another."""
        place, above = self._made_at(where), self.places.index(parent)
        self._statements.routers.append(m.Router(self._framework, place, m.INNER, self._text(prefix), above))

    def assume_by_type(self, pattern: str, kind: int) -> None:
        """Take the parameters and fields of such a type for routers, in case none is seen to reach them."""
        for term in self.code.all(t.PARAMETER, t.DECLARE, t.ASSIGN):
            if term.typed and re.search(rf"(?<![\w.])(?:{pattern})(?![\w.])", term.typed):
                router = m.Router(self._framework, self.places.index(term), kind, self._text(""), is_assumed=True)
                self._statements.routers.append(router)

    def same(self, call: Term, router: Where) -> None:
        """A call that gives back a router which it was given."""
        self.places.flow(router, self.places.own(call), framework=self._framework)

    def hand_over(self, router: Term, callback: Term) -> None:
        """A call that gives the router which it makes to a callback."""
        function, own = self.code.literal(callback), self.places.own(router)
        if function.kind == t.FUNCTION:
            self.places.flow(own, list(map(self.places.own, function.parameters[:1])), framework=self._framework)
        elif node := self.code.node(function):
            self.places.flow(own, m.Ref(node, m.parameter_suffix(0)), framework=self._framework)

    def chainable(self, *names: str) -> None:
        for call in self.code.calls(*names):
            self.same(call, call.receiver)

    def prefix(self, router: Where, text: Path, rank: int = 0, exempt: Iterable[Path] = ()) -> None:
        paths = tuple(map(self._text, exempt))
        prefix = m.Prefix(self._framework, self.places.index(router), self._text(text), rank, paths)
        self._statements.prefixes.append(prefix)

    def name_prefix(self, router: Where, name: Name, separator: str = "") -> None:
        for text in self._names([name], separator):
            self._statements.prefixes.append(m.Prefix(self._framework, self._made_at(router), text, is_of_names=True))

    def _names(self, names: Iterable[Name], separator: str = "") -> tuple[int, ...]:
        return tuple(self._text(Text((*self._parts(name), separator))) for name in names if name)

    def mount(
        self,
        parent: Where,
        child: Where,
        prefix: Path = "",
        *,
        replaces_prefix: bool = False,
        names: Iterable[Name] = (),
        separator: str = "",
    ) -> None:
        """Each of the names may stand for the child's own prefix of names."""
        ends = self.places.index(parent), self.places.index(child)
        mount = m.Mount(self._framework, *ends, self._text(prefix), replaces_prefix, self._names(names, separator))
        self._statements.mounts.append(mount)

    def endpoint(
        self,
        router: Where,
        methods: Iterable[str] | None,
        path: Path,
        handler: Term | Handler,
        at: Term | int,
        *,
        is_page: bool = False,
        unless_router: Where | None = None,
        slots: dict[str, str] | None = None,
        names: Iterable[Name] = (),
    ) -> None:
        """With no methods it answers any, and with None the path may start with one, as in `GET /items`."""
        endpoint = m.Endpoint(
            self._framework,
            self.places.index(router),
            None if methods is None else _methods(methods),
            self._text(path),
            self._collector.handlers[handler if isinstance(handler, Handler) else handler_of(self.code, handler)],
            *((at, 0) if isinstance(at, int) else (at.line, at.end_line)),
            is_page,
            None if unless_router is None else self.places.index(unless_router),
            tuple((slots or {}).items()),
            self._names(names),
        )
        self._statements.endpoints.append(endpoint)

    def verb_calls(self, *names: str) -> None:
        """`router.GET(path, middleware, handler)`."""
        for call in self.code.calls(*names):
            if len(call.items) > 1:
                self.endpoint(call.receiver, [call.name], call.item(0), call.item(-1), call)

    def method_calls(self, *names: str) -> None:
        """`router.Handle(methods, path, middleware, handler)`."""
        for call in self.code.calls(*names):
            for path in self.code.elements(call.item(1)) if len(call.items) > 2 else ():
                self.endpoint(call.receiver, self.code.words(call.item(0)), path, call.item(-1), call)

    def exported_endpoints(self, router: Where, path: Path, methods: dict[str, str], *, is_page: bool = False) -> None:
        """A route for each export of the file that `methods` has a method for. A default export may be wrapped."""
        file = self.code.file
        for name, method in methods.items():
            if (node := file.facts.exports.get(name)) is not None:
                definition = file.definition_at(node)
                wrapped = [b.item(0) for b in self.code.all(t.ASSIGN) if self.places.name_of(b) == name == "default"]
                inner = [choice for value in wrapped for choice in handler_of(self.code, value, makes=False).choices]
                handler = Handler((*inner, m.Choice(node)), symbol_id(file.path))
                self.endpoint(router, [method], path, handler, definition.line if definition else 1, is_page=is_page)

    def request(
        self,
        client: Where,
        method: str,
        url: Parts,
        at: Term,
        carrier: str = REQUEST,
        source: SymbolId = NO_SYMBOL,
        **more: Any,
    ) -> None:
        """The source is the symbol around the term, unless one is given. `more` has further fields of `Request`."""
        text, source = self._text(self.text(url, style="")), source or self.code.id_of(at)
        request = m.Request(self._framework, self.places.index(client), method, text, source, at.line, carrier, **more)
        self._statements.requests.append(request)

    def link(self, method: str, url: Parts, source: SymbolId, line: int, *, to_page: bool = False) -> None:
        """A link, a form or a redirect. With an empty method, what is done with the URL is not known."""
        text = self._collector.texts[Text(without_query(url))]
        # What a variable or a function puts first may well be another site.
        is_outgoing = not isinstance(url[0], str)
        framework = m.NAVIGATION if to_page else self._framework
        request = m.Request(framework, m.TOP, method, text, source, line, LINK, is_outgoing=is_outgoing)
        self._statements.requests.append(request)

    def requested(self) -> set[tuple[SymbolId, str]]:
        """Each symbol with the literal pieces of the URLs that it has been seen to request."""
        texts = list(self._collector.texts)
        requests = (request for request in self._statements.requests if request.carrier != LINK)
        return {(r.source, part) for r in requests for part in texts[r.url].parts if isinstance(part, str)}

    def constant(self, owner: Term, name: str, text: Term | str | Parts) -> None:
        """Give a class a string that its subclasses can read as a member."""
        self._collector.constants[f"{self.code.file.symbol_around(owner.node)}.{name}"] = self.text(text)

    def inheritable_routes(self, owner: Term, *, serves: bool) -> m.Ref:
        """The router for a class's own routes. A class that serves, does so for these and for its ancestors'."""
        node = self.code.node(owner)
        self.group(m.Ref(node, INHERITABLE), [])
        if serves:
            self.mount(m.Ref(node), m.Ref(node, INHERITABLE, inherits=True))
        return m.Ref(node, INHERITABLE)

    def only_with(self, where: Where, *alternatives: tuple[str, str]) -> None:
        """Let a place count only if one of some files exists, and has its pattern in it if it is a manifest."""
        self._collector.markers.append(m.Marker(self.places.index(where), alternatives))


def without_query(url: Parts) -> Parts:
    """It tells no route from another, and may hold a secret."""
    for index, part in enumerate(url):
        if isinstance(part, str) and NAME_MARK not in part and (mark := re.search("[?#]", part)):
            return (*url[:index], part[: mark.start()])
    return url


def _methods(words: Iterable[str]) -> tuple[str, ...]:
    """From `get`, `MethodGet`, `all` and their like. A word that is no method gives no route."""
    names = [word.upper().removeprefix("METHOD") for word in words] or [ANY]
    known = (*METHODS, ANY, "TRACE", "CONNECT")
    return tuple(ANY if name == "ALL" else name for name in names if name in known or name == "ALL")


def reads(framework: str, style: str = "") -> Callable[[Callable[[Reader], None]], Callable[[TracedFile], None]]:
    """Make a framework's `read` from a function that takes a Reader. `style` names one of `patterns.STYLES`."""

    def decorate(function: Callable[[Reader], None]) -> Callable[[TracedFile], None]:
        return lambda file: function(Reader(file.shared(RouteCollector), framework, style))

    return decorate
