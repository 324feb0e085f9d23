"""How a client's reader states a request. A client counts as a router, with its base URL for a prefix."""

from collections.abc import Callable

from graphkeep import languages
from graphkeep.core.ids import NO_SYMBOL, SymbolId
from graphkeep.core.model import REQUEST
from graphkeep.core.urls import HOLE, NAMES_A_WORD, WORD_MARK
from graphkeep.frameworks import SCRIPT
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.places import Where
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, RouteCollector
from graphkeep.frameworks.routing.strings import Strings, may_be_path
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import CALL, Applied, Constant, Parameter, Parts
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.worktree.sources import is_test

DECLARES_ROUTE = (*VERBS, "route", "all", "add_url_rule", "add_api_route", "add_get", "add_post", "HandleFunc")
ASSERTS = ("assert", "expect")


class _Urls(Strings):
    def parts(self, term: Term) -> Parts:
        is_word = term.parent.kind == t.SUM and term.kind in (t.NAME, t.MEMBER) and NAMES_A_WORD.search(term.name)
        return (*super().parts(term), WORD_MARK) if is_word else super().parts(term)


class Requests(Reader):
    def __init__(self, file: TracedFile) -> None:
        super().__init__(file.shared(RouteCollector), m.CLIENT, "")
        self.is_in_test = is_test(file.path)
        self._is_outgoing = languages.family_of(file.path) not in SCRIPT and not self.is_in_test
        self._served_here = self._own_routes() if self.is_in_test else set()
        self._stated: set[Term] = set()

    def _own_routes(self) -> set[str]:
        """The first words of the routes of a test's own little application, which are not the product's."""
        calls = [call for call in self.code.calls(*DECLARES_ROUTE, *map(str.upper, VERBS)) if call.items]
        declaring = [call for call in calls if call.decorated or call.name.startswith("add_") or has_callback(call)]
        return {_first_word(call.item(0).name) for call in declaring if call.item(0).kind == t.TEXT}

    def strings(self, at: Term) -> Strings:
        """With the parameters of the symbol around the term left open."""
        functions = (term for term in at.around() if term.kind == t.FUNCTION and self.code.definition(term))
        return _Urls(self.code, next(functions, t.ABSENT))

    def method_in(self, options: Term, at: Term) -> Parts:
        """jQuery also takes it under the name `type`."""
        has_type = at.name == "ajax" and self.code.literal(options).get("type")
        return self.strings(at).entry(options, "type" if has_type else "method", "GET")

    def send(
        self,
        call: Term,
        method: str | Term | Parts,
        url: Term | Parts,
        client: Where = SERVER,
        *,
        is_assumed: bool = False,
        carrier: str = REQUEST,
        source: SymbolId = NO_SYMBOL,
    ) -> None:
        """With a client, it counts only if one is seen to be made, unless the client `is_assumed`."""
        parts = self.strings(call).parts(url) if isinstance(url, Term) else url
        if not parts or (isinstance(parts[0], str) and _first_word(parts[0]) in self._served_here):
            return
        self._stated.add(call)
        verb = _spelled(self.strings(call).parts(method) if isinstance(method, Term) else method)
        more = {"is_assumed": is_assumed, "is_outgoing": self._is_outgoing, "through": self._through(call)}
        self.request(client, verb, parts, call, carrier, source, **more)

    def send_through_wrappers(self) -> None:
        """Any other call that is given a path may be of a function that requests it."""
        for call in self.code.all(t.CALL):
            is_other = call not in self._stated and not call.decorated and not call.name.startswith(ASSERTS)
            if is_other and self._is_given_path(call) and self._callee(call):
                self.send(call, "", (HOLE,), [])

    def allow_subclasses(self) -> None:
        """Have the linker look at the calls of inherited methods, which it spares where no class sends anything."""
        file = self.code.file
        if any(call.enclosing(t.CLASS) for call in self._stated):
            file.facts.groups.append(m.BASE_CLIENTS + languages.family_of(file.path))

    def _is_given_path(self, call: Term) -> bool:
        return any(may_be_path(self.code, given) for given in (*call.items, *call.named.values()))

    def _callee(self, call: Term) -> int:
        return self.code.node(call.head) if call.kind == t.CALL else f.UNKNOWN

    def _through(self, call: Term) -> Applied | None:
        if not (callee := self._callee(call)):
            return None
        return Applied(CALL, (Constant(callee, HOLE),), self.strings(call).arguments(call))


def has_callback(call: Term) -> bool:
    """As the declaration of a route or of a mock has."""
    return any(given.kind == t.FUNCTION for given in call.items[1:])


def _first_word(path: str) -> str:
    return path.partition("?")[0].lstrip("/").partition("/")[0] if path.startswith("/") else HOLE


def _spelled(method: str | Parts) -> str:
    if isinstance(method, str):
        return method.upper()
    if len(method) == 1 and isinstance(method[0], Parameter):
        return str(method[0])
    return method[0].upper() if len(method) == 1 and isinstance(method[0], str) else ""


def reads_requests(function: Callable[[Requests], None]) -> Callable[[TracedFile], None]:
    """Make a client's `read`."""
    return lambda file: function(Requests(file))
