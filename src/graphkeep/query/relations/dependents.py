"""One step against the direction of the calls: who would notice a change to a symbol, and how."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from graphkeep.core.carriers import CALLBACK
from graphkeep.core.ids import NO_SYMBOL, SymbolId, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, MEMBER_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import LINK, Symbol
from graphkeep.core.name_words import is_compound
from graphkeep.query.lookup import SPECIAL_METHOD, by_id, enclosing
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.relations.calls import Use, callers
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

CALLS, USES, OVERRIDES, IMPORTS = "calls", "uses", "overrides", "imports"
# How a test that has changed itself depends on the change.
IS = "is"
READS, SETS, RENDERS = "reads", "sets", "renders"


class Step(NamedTuple):
    id: SymbolId  # the dependent
    path: str
    line: int
    how: str
    target: SymbolId
    confidence: Confidence
    via: SymbolId = NO_SYMBOL  # the overridden member or the class that the site names instead
    action: str = ""  # what it does with a field, a name or a template
    carrier: str = ""  # the framework's part that takes the call there

    @property
    def is_possible(self) -> bool:
        return self.confidence == Confidence.GUESS

    @property
    def is_sure(self) -> bool:
        """Whether what depends on the dependent depends on the target too."""
        return self.may_run and not self.is_possible and self.carrier != LINK

    @property
    def may_run(self) -> bool:
        """An import runs no function. Shared code runs a callback only for whoever passed it, who has an edge."""
        return self.how != IMPORTS and self.carrier != CALLBACK


class Dependent(NamedTuple):
    step: Step
    distance: int


def steps_to(graph: Graph, symbol: Symbol) -> Iterator[Step]:
    """Calls come first, and production code first among them."""
    found = callers(graph, symbol)
    owner = enclosing(symbol.id) if symbol.kind in MEMBER_KINDS else NO_SYMBOL
    other = IMPORTS if symbol.kind == SymbolKind.FILE else USES
    is_field = symbol.kind in (SymbolKind.FIELD, SymbolKind.COLUMN)
    action = RENDERS if is_rendered(graph, symbol) else ""
    references = found.references + found.passed
    for how, uses in ((CALLS, found.calls), (other, references), (USES if is_field else CALLS, found.possible)):
        # What a class's body does with its own member, such as giving it a second name, is no use by all its users.
        for use in (use for use in uses if how != USES or use.id != owner):
            is_access = use.writes or (is_field and how == USES)
            yield Step(
                use.id if how == IMPORTS else user_at(graph, use),
                use.path,
                use.line,
                how,
                symbol.id,
                use.confidence,
                use.via,
                (SETS if use.writes else READS) if is_access else action if how == CALLS else "",
                use.carrier,
            )
    if symbol.kind == SymbolKind.METHOD and SPECIAL_METHOD.fullmatch(symbol.name):
        # No site spells its name, but it runs on the objects that these make.
        for edge in graph.edges_to(owner):
            if edge.kind == EdgeKind.CALLS:
                yield Step(edge.source, edge.path, edge.line, CALLS, symbol.id, Confidence.GUESS, owner)


def is_rendered(graph: Graph, symbol: Symbol) -> bool:
    """Whether it is a template, or a block of one."""
    return symbol.kind in (SymbolKind.FILE, SymbolKind.BLOCK) and is_template_at(graph, symbol.path)


def without_vague(member: Symbol, steps: Iterable[Step]) -> Iterator[Step]:
    """For a field that was not asked about itself: `.name` on an unknown value is seldom this one."""
    is_vague = member.kind == SymbolKind.FIELD and not is_compound(member.name)
    return (step for step in steps if not (is_vague and step.is_possible))


def bound_to(graph: Graph, symbol: Symbol) -> Iterator[Step]:
    """What has to change with a symbol's name or signature, though it never runs it."""
    for edge in graph.edges_to(symbol.id):
        if edge.kind == EdgeKind.OVERRIDES and (heir := by_id(graph, edge.source)):
            yield Step(heir.id, heir.path, heir.line, OVERRIDES, symbol.id, edge.confidence)
        elif edge.kind == EdgeKind.BINDS:
            yield Step(symbol_id(edge.path), edge.path, edge.line, IMPORTS, symbol.id, edge.confidence)


def with_members(graph: Graph, symbol: Symbol) -> list[Symbol]:
    """A file or a type stands for all that is declared in it, also away from it."""
    if symbol.kind == SymbolKind.FILE:
        return [inner for inner in graph.symbols_in(symbol.path) if not inner.local]
    if symbol.kind in CALLABLE_KINDS:
        return [symbol]
    return [symbol, *(member for member in graph.members_of(symbol) if not member.local)]


def user_at(graph: Graph, use: Use) -> SymbolId:
    """Code at the top of a file often makes a variable that others depend on. A test is run whole."""
    if use.id == use.path:
        return graph.variable_at(use.path, use.line) or use.id
    user = use.id
    while is_test(use.path) and (outer := enclosing(user)) and (symbol := by_id(graph, user)) and symbol.local:
        user = outer
    return user


def nearest_first(found: list[Dependent], *, uses_within: float = inf) -> list[Dependent]:
    """An import says nothing new about a file that also uses what it imports, within that distance."""
    using = {step.path for step, distance in found if distance <= uses_within and step.how != IMPORTS}
    kept = [d for d in found if d.step.how != IMPORTS or d.step.path not in using]
    return sorted(kept, key=lambda d: (d.distance, d.step.is_possible, d.step.path, d.step.line))
