"""The ways on to a change's tests that no sure edge gives, and which of them are worth following."""

import re
from collections.abc import Iterator
from functools import cache

from graphkeep import languages
from graphkeep.core.ids import SymbolId, last_name_of, path_of, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, ChangeKind, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import LINK, Edited, Symbol
from graphkeep.core.name_words import folded, is_common, is_compound, is_constant
from graphkeep.query.impact.spellings import spellings_of, steps_by_dotted_path, steps_to_symbol
from graphkeep.query.lookup import SPECIAL_METHOD, by_id, enclosing, owner_name, reach
from graphkeep.query.names.search import search
from graphkeep.query.names.unlinked import DATA_KINDS
from graphkeep.query.relations.dependents import USES, Step, steps_to
from graphkeep.query.relations.entries import entered_by, wraps_requests
from graphkeep.query.relations.route_reach import RouteReach
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# With more unresolved sites than this, a name of one word is mostly a library's.
MAX_PLAIN_SITES = 20
# Each takes a search of the text.
MAX_SEARCHED_NAMES = 3
HAS_BASE = re.compile(r"\w\s*[(:<]|\b(?:extends|implements)\b")
# `table.add(`, `table[key] =` or `table +=`.
FILLS = re.compile(r"\s*[\w$]+(?:\.|\[|\s*(?:[+|]=|<<))")
OWN_URL = "get_absolute_url"
REDIRECT = re.compile(r"(?i)redirect|success_?url")


class Doubts:
    def __init__(self, graph: Graph, routes: RouteReach) -> None:
        self._graph, self._routes = graph, routes
        self._searches_left = MAX_SEARCHED_NAMES
        self.importers = cache(self._importers)
        self._family = cache(self._names_of_family)
        self._is_telling = cache(self._tells_much)

    def is_plausible(self, step: Step) -> bool:
        """A link runs nothing, unless a test has built it or may follow it as a redirect."""
        if step.carrier == LINK:
            return is_test(step.path) or self._redirects(step)
        name = last_name_of(step.target)
        return not step.is_possible or bool(step.via) or not name or self._is_telling(name) or self._knows_owner(step)

    def from_unused(self, symbol: Symbol, *, may_be_used: bool) -> list[Step]:
        """What no code names is there for a library, which gets it through its owner or by its name."""
        if self._routes.serves(symbol.id):
            return []
        owner = by_id(self._graph, enclosing(symbol.id))
        if owner is None:
            return self._by_name(symbol) if symbol.kind in TYPE_KINDS or is_compound(symbol.name) else []
        is_part = symbol.local or symbol.kind == SymbolKind.FIELD or symbol.kind in TYPE_KINDS
        return [standing_for(owner, symbol)] if is_part or (not may_be_used and self._has_base(owner)) else []

    def from_around_requests(self, symbol: Symbol, uses: list[Step]) -> list[Step]:
        """From middleware and a controller's callbacks to the tests of the routes behind them."""
        if not self._routes.exist or symbol.kind not in CALLABLE_KINDS or self._routes.serves(symbol.id):
            return []
        owner, sure = by_id(self._graph, enclosing(symbol.id)), [step for step in uses if step.is_sure]
        if owner and not sure and self.is_callback(symbol):
            return self._routes.tests_through(self._routes.of_classes([owner.id]), symbol.id)
        is_listed = any("middleware" in step.carrier for step in sure)
        if not is_listed and (sure or not wraps_requests(self._graph, symbol)):
            return []
        named = list(steps_to(self._graph, owner)) if owner and not is_listed else []
        return self._routes.tests_through(self._routes.behind((owner or symbol).id, symbol.path, named), symbol.id)

    def is_callback(self, symbol: Symbol) -> bool:
        """Whether its class's body hands it to a library, as `before_action :check` does."""
        owner = enclosing(symbol.id)
        edges = self._graph.edges_to(symbol.id) if symbol.kind == SymbolKind.METHOD else ()
        return any(edge.source == owner and edge.kind == EdgeKind.REFERENCES for edge in edges)

    def is_entered(self, symbol: Symbol) -> bool:
        """Whether a framework may run a symbol that no code uses."""
        return self.is_callback(symbol) or bool(entered_by(self._graph, symbol)) or wraps_requests(self._graph, symbol)

    def passes_namesake(self, path: str, call: Step) -> bool:
        """Whether a file names another class with the method that a helper may call, and not the target's."""
        owner, text = enclosing(call.target), "\n".join(self._graph.lines(path) or ())
        if not call.is_possible or not owner or self._family(owner).search(text):
            return False
        namesakes = self._graph.symbols_named(last_name_of(call.target))
        rivals = {
            owner_name(other) for other in namesakes if other.kind == SymbolKind.METHOD and not is_test(other.path)
        }
        return not rivals.isdisjoint(re.findall(r"\w+", text))

    def redirects_by_object(self, link: Step) -> list[Step]:
        """From each `redirect(order)`, for a link in the method that Django asks an `Order` for its URL."""
        if link.carrier != LINK or last_name_of(link.id) != OWN_URL:
            return []
        to_object = re.compile(rf"\(\s*[\w.]*{re.escape(folded(last_name_of(enclosing(link.id))))}\s*[,)]")
        hits = [hit for hit in search(self._graph, ["redirect"]).hits if hit.text.is_code and not hit.is_comment]
        sites = [hit for hit in hits if to_object.match(hit.tail.lower().replace("_", ""))]
        return [link._replace(id=hit.symbol.id, path=hit.path, line=hit.line) for hit in sites]

    def from_top(self, step: Step) -> Iterator[Step]:
        """To the variable that a statement at the top of a file puts it into. A route is followed by requests."""
        lines = (self._graph.lines(step.path) or [])[: step.line]
        number = _start_of_filling(lines)
        if not number or self._routes.are_declared(step.path, number, step.line):
            return
        for edge in self._graph.edges_in(step.path, number, number):
            held = by_id(self._graph, edge.target) if edge.kind == EdgeKind.REFERENCES else None
            if held and held.kind in DATA_KINDS and held.id != step.target:
                yield Step(held.id, held.path, held.line, USES, step.target, Confidence.GUESS, step.id)

    def _by_name(self, symbol: Symbol) -> list[Step]:
        """From the code that reads a setting, and from the settings that give a definition's dotted path."""
        if not self._searches_left or (symbol.kind == SymbolKind.VARIABLE and not is_constant(symbol.name)):
            return []
        self._searches_left -= 1
        found = spellings_of(self._graph, [Edited(symbol, ChangeKind.NONE)], {}, is_thorough=False)[symbol]
        return [*steps_to_symbol(self._graph, symbol, found), *steps_by_dotted_path(self._graph, symbol, found)]

    def _importers(self, path: str) -> dict[str, int]:
        """Each with the line of its import."""
        edges = self._graph.edges_to(symbol_id(path))
        return {edge.path: edge.line for edge in reversed(edges) if edge.kind == EdgeKind.IMPORTS}

    def _tells_much(self, name: str) -> bool:
        if SPECIAL_METHOD.fullmatch(name):
            return False
        if is_compound(name):
            return True
        return not is_common(name) and len(self._graph.unresolved_named(name)) <= MAX_PLAIN_SITES

    def _knows_owner(self, step: Step) -> bool:
        """The site's line spells the symbol's type or module, or the code around it names a type of that family."""
        if self._routes.serves(step.target):
            return False
        lines, owner = self._graph.lines(step.path) or [], enclosing(step.target)
        name = last_name_of(owner) or languages.module_name(path_of(step.target))
        if folded(name) in folded("".join(lines[step.line - 1 : step.line])):
            return True
        around = by_id(self._graph, enclosing(step.id) or step.id)
        if not owner or around is None or around.kind == SymbolKind.FILE:
            return False
        return self._family(owner).search("\n".join(lines[around.line - 1 : around.end_line])) is not None

    def _names_of_family(self, owner: SymbolId) -> re.Pattern[str]:
        types = {*reach([owner], self._graph.above), *reach([owner], self._graph.below)}
        return re.compile(rf"\b(?:{'|'.join(sorted(re.escape(last_name_of(key)) for key in types))})\b")

    def _redirects(self, step: Step) -> bool:
        user = by_id(self._graph, step.id)
        if user is None or user.kind == SymbolKind.FILE:
            return False
        first, last = (step.line, step.line) if user.kind in TYPE_KINDS else (user.line, user.end_line)
        return any(map(REDIRECT.search, (self._graph.lines(step.path) or [])[first - 1 : last]))

    def _has_base(self, owner: Symbol) -> bool:
        """One that the project does not declare."""
        roots = [key for key in reach([owner.id], self._graph.above) if not self._graph.above(key)]
        return any(HAS_BASE.search(root.signature) for key in roots if (root := by_id(self._graph, key)))


def _start_of_filling(lines: list[str]) -> int:
    """Of the last line and those under which it is indented, the nearest that puts something into a variable."""
    depth = None
    for number in range(len(lines), 0, -1):
        line = lines[number - 1]
        own = len(line) - len(line.lstrip())
        if line.strip() and (depth is None or own < depth):
            if FILLS.match(line):
                return number
            depth = own
        if depth == 0:
            break
    return 0


def standing_for(owner: Symbol, part: Symbol) -> Step:
    return Step(owner.id, owner.path, owner.line, USES, part.id, Confidence.GUESS, owner.id)
