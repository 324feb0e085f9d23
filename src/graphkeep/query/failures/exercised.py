"""The production code that a test runs where it fails."""

import re
from collections.abc import Iterator

from graphkeep.core.ids import SymbolId, is_file_id, last_name_of
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, TYPE_KINDS, EdgeKind, SymbolKind
from graphkeep.core.model import REQUEST, Edge, Symbol
from graphkeep.core.name_words import file_stem
from graphkeep.core.words import searchable_prose
from graphkeep.languages import family_of
from graphkeep.query.failures.cases import Case
from graphkeep.query.failures.evidence import folders_among, only_best
from graphkeep.query.impact.suite import is_test_code
from graphkeep.query.lookup import by_id, member_id
from graphkeep.query.routes import Request, handlers_of
from graphkeep.query.search.traces import NAME
from graphkeep.store.graph import Graph

MAX_EXERCISED = 3
MAX_HELPERS = 8
HELPER_DEPTH = 2
# What a call is worth: as the request, as being in the file that the test's file is named for, for each word that it
# shares with the test's name, and for being on the failing line.
REQUESTED, IN_SUBJECT, IN_NAME, ON_LINE = 4.0, 2.0, 1.0, 1.5
# What a test does last is what it checks. The calls before that prepare it.
STEP_DECAY = 0.75
HELPER_DECAY = 0.6
# A getter or a constructor is seldom what a test is about.
TRIVIAL = 0.5
TRIVIAL_LINES = 3
MAKERS = CLASS_KINDS | {SymbolKind.CONSTRUCTOR}
CUTOFF = 0.6
TEST_AFFIX = r"^test[_-]|[_-]?(?:[tT]ests?|[sS]pec)$"


def exercised_by(graph: Graph, case: Case, failing_line: int) -> list[Symbol]:
    """The best few. A test whose own lines call nothing is judged by the code that sets it up, or else by its name."""
    test = case.symbol
    last = _end_of_statement(graph, test, failing_line) if failing_line else test.end_line
    finder = _Finder(graph, case)
    worth = finder.worth_in(test.line, last, failing_line) or finder.worth_of_set_up() or finder.worth_of_subject()
    # Making a value is mostly the way to call something else.
    running = [symbol for symbol, value in worth.items() if symbol.kind not in MAKERS or value > REQUESTED] or list(
        worth
    )
    best = sorted(running, key=lambda symbol: -worth[symbol])[:MAX_EXERCISED]
    return [symbol for symbol in best if worth[symbol] >= CUTOFF * worth[best[0]]]


def _end_of_statement(graph: Graph, test: Symbol, line: int) -> int:
    depth = 0
    for number, text in enumerate((graph.lines(test.path) or [])[line - 1 : test.end_line], line):
        depth += text.count("(") - text.count(")")
        if depth <= 0:
            return number
    return line


class _Finder:
    def __init__(self, graph: Graph, case: Case) -> None:
        self._graph, self._case, self._test = graph, case, case.symbol
        self._subject = _stem(case.symbol.path)
        self._words = set(searchable_prose(f"{case.symbol.name} {case.title} {' '.join(case.groups[-2:])}").split())
        self._helpers: set[SymbolId] = set()
        edges = graph.edges_in(self._test.path, self._test.line, self._test.end_line)
        self._types = [s for s in self._targets(edges) if s.kind in TYPE_KINDS and self._is_subject(s)]

    def worth_in(self, first: int, last: int, failing_line: int = 0) -> dict[Symbol, float]:
        worth: dict[Symbol, float] = {}
        steps = 0
        lines = self._graph.lines(self._test.path) or []
        for line in range(min(last, len(lines)), first - 1, -1):
            calls = [*self._calls(self._test.path, line, line, HELPER_DEPTH), *self._unlinked(line)]
            for symbol, value in calls:
                value += ON_LINE if 0 < failing_line <= line else 0
                is_trivial = symbol.end_line - symbol.line < TRIVIAL_LINES or symbol.kind in MAKERS
                value *= STEP_DECAY**steps * (TRIVIAL if is_trivial and value < REQUESTED + 1 else 1)
                worth[symbol] = max(worth.get(symbol, 0), value)
            steps += bool(calls)
        return worth

    def worth_of_set_up(self) -> dict[Symbol, float]:
        if self._test.name:
            edges = self._graph.edges_in(self._test.path, self._test.line, self._test.line)
            set_up = [s for s in self._targets([edge for edge in edges if edge.carrier]) if s.path == self._test.path]
            return {s: v for own in set_up for s, v in self._calls(own.path, own.line, own.end_line, 0)}
        lines = [line.strip() for line in (self._graph.lines(self._test.path) or [])[: self._test.line]]
        heads = (number for number in range(len(lines), 0, -1) if (lines[number - 1],) == self._case.groups[-1:])
        return self.worth_in(next(heads, self._test.line), self._test.line - 1)

    def worth_of_subject(self) -> dict[Symbol, float]:
        """In the file that the test's is named for: what shares the most words with the test, or else its type."""
        name, folders = self._test.path.rpartition("/")[2], set(NAME.findall(self._test.path))
        files = self._graph.files_among(self._graph.structure.keys_by_stem.get(self._subject, ())).values()
        paths = [
            file.path
            for file in files
            if not (file.is_test or file.skipped) and family_of(file.path) is family_of(name)
        ]
        if not (path := only_best(((folders_among(path, folders),), path) for path in paths)):
            return {}
        symbols = [symbol for symbol in self._graph.symbols_in(path) if not symbol.local]
        functions = {s: self._worth(s) for s in symbols if s.kind in CALLABLE_KINDS and self._worth(s) > 1 + IN_SUBJECT}
        types = [symbol for symbol in symbols if symbol.kind in TYPE_KINDS]
        return functions or {(types or symbols)[0]: 1}

    def _calls(self, path: str, first: int, last: int, depth: int) -> Iterator[tuple[Symbol, float]]:
        """Also through the tests' helpers. What a framework calls on the side, such as a listener, does not count."""
        for edge in self._graph.edges_in(path, first, last):
            is_request = edge.carrier == REQUEST
            if not is_request and (edge.kind is not EdgeKind.CALLS or edge.carrier):
                continue
            for symbol in self._targets([edge]) if not is_request else self._handlers(edge):
                if not is_test_code(symbol):
                    symbol = self._override(symbol)
                    yield symbol, self._worth(symbol) + (REQUESTED if is_request else 0)
                elif depth and symbol.id not in self._helpers and len(self._helpers) < MAX_HELPERS:
                    self._helpers.add(symbol.id)
                    for called, value in self._calls(symbol.path, symbol.line, symbol.end_line, depth - 1):
                        # A helper's other calls make fixtures.
                        if value >= IN_SUBJECT + 1:
                            yield called, value * HELPER_DECAY

    def _handlers(self, request: Edge) -> list[Symbol]:
        handler = by_id(self._graph, request.target)
        if handler and handler.kind in CALLABLE_KINDS and self._graph.is_handler(handler.id):
            return [handler]
        place = (request.path, request.line)
        routes = [r for r in self._graph.routes() if any((call.path, call.line) == place for call in r.callers)]
        verbs = NAME.findall((self._graph.lines(request.path) or [""] * request.line)[request.line - 1])
        found = handlers_of(self._graph, routes, [Request(verb, "", False) for verb in verbs])
        return found[:1] or ([handler] if handler else [])

    def _unlinked(self, line: int) -> Iterator[tuple[Symbol, float]]:
        """A call on a value of unknown type, if the file that the test is named for has such a member."""
        for site in self._graph.unresolved_in(self._test.path, line, line):
            members = [s for s in self._graph.symbols_named(site.name) if s.kind in CALLABLE_KINDS]
            fitting = [s for s in members if self._is_subject(s) and not is_test_code(s)]
            if len({symbol.id for symbol in fitting}) == 1:
                yield fitting[0], self._worth(fitting[0])

    def _override(self, member: Symbol) -> Symbol:
        """A helper calls the base type's member on the value that the test has made."""
        own = (by_id(self._graph, member_id(owner.id, last_name_of(member.id))) for owner in self._types)
        return next((symbol for symbol in own if symbol and self._graph.above(symbol.id)), member)

    def _worth(self, symbol: Symbol) -> float:
        shared = self._words.intersection(searchable_prose(symbol.name).split())
        return 1 + IN_SUBJECT * self._is_subject(symbol) + IN_NAME * min(len(shared), 2)

    def _is_subject(self, symbol: Symbol) -> bool:
        return _stem(symbol.path) == self._subject

    def _targets(self, edges: list[Edge]) -> list[Symbol]:
        keys = dict.fromkeys(edge.target for edge in edges if not is_file_id(edge.target))
        return [symbol for key in keys if (symbol := by_id(self._graph, key))]


def _stem(path: str) -> str:
    """`Cart` of `CartTest.java`, and `cart` of `test_cart.py` or `cart.spec.ts`."""
    return re.sub(TEST_AFFIX, "", file_stem(path))
