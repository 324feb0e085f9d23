"""Who depends on what has just been edited."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, qualified_name_of
from graphkeep.core.kinds import ChangeKind, SymbolKind
from graphkeep.core.model import Change, Edited, Symbol
from graphkeep.core.text import count, some_of
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.calls import Callers, Use, callers
from graphkeep.query.relations.dependents import OVERRIDES, bound_to
from graphkeep.query.relations.impact import by_file, impact
from graphkeep.query.text import short_name
from graphkeep.render.limits import at_most
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# More than this is a checkout or a formatter at work, not an edit.
MAX_CHANGED_FILES = 25
SITES_FOR_BREAK = 10
USERS_FOR_BODY = 3
SITES_FOR_TESTS = 1500
TEST_FILES = 4
NAME = re.compile(r"[\w$#]+")
# Lines of comment, and plain strings. A mark further along a line may be an operator in another language.
TEXT = re.compile(r"""^\s*(?:\*\s|#\s|//|/\*|--\s).*|"[^"{]*"|'[^'{]*'""")
SEVERITY = {ChangeKind.REMOVED: 0, ChangeKind.SIGNATURE: 1, ChangeKind.BODY: 2}


class Notice(NamedTuple):
    text: str
    once_for: str = ""  # the symbol, if another edit of it would give the same notice
    at_risk: Sequence[Symbol] = ()  # what tests should be run for


def notices(graph: Graph, since: int) -> Iterator[Notice]:
    """What may have broken comes first. Each takes a search, so it is made only when it is asked for."""
    changes = graph.changes_since(since)
    if len({change.path for change in changes}) > MAX_CHANGED_FILES:
        return
    by_symbol = defaultdict(list)
    for change in changes:
        by_symbol[change.symbol].append(change)
    gravest = [
        min(history, key=lambda change: SEVERITY[change.how])._replace(
            former_users=tuple({user for past in history for user in past.former_users}),
            served_users=tuple({user for past in history for user in past.served_users}),
        )
        for history in by_symbol.values()
    ]
    for change in sorted(gravest, key=lambda change: (SEVERITY[change.how], change.symbol)):
        if notice := _cut_off(graph, change) or _still_used(graph, change):
            yield notice


def _cut_off(graph: Graph, change: Change) -> Notice | None:
    """For a symbol that is gone, or that former users can no longer reach."""
    is_there = by_id(graph, change.symbol) is not None
    former = {*change.former_users, *(() if is_there else change.served_users)}
    lost = former.difference(edge.source for edge in graph.edges_to(change.symbol))
    sites = sorted({site for user in lost for site in _still_naming(graph, change, user)})
    if not sites:
        return None
    state = "is no longer reached" if is_there else "is gone"
    error = next((file.error_line for file in graph.files.values() if file.path == change.path), 0)
    cause = f" (line {error} does not parse)" if error else ""
    title = f"{short_name(change.symbol)} ({change.path}) {state}{cause}, but is still named at:"
    users = [symbol for user in sorted({site[-1] for site in sites}) if (symbol := by_id(graph, user))]
    rows = [f"{path}:{line} {short_name(user)}" for _, path, line, user in sites]
    return Notice(_listed(title, rows), at_risk=users)


def _still_used(graph: Graph, change: Change) -> Notice | None:
    symbol, name = by_id(graph, change.symbol), f"{short_name(change.symbol)} ({change.path})"
    if symbol is None:
        return None
    found = callers(graph, symbol)
    uses = sorted((u for u in (*found.calls, *found.references) if u.id != symbol.id), key=lambda u: is_test(u.path))
    has_new_shape = change.how != ChangeKind.BODY and symbol.kind != SymbolKind.VARIABLE
    if has_new_shape and (rows := _uses_to_check(graph, found, uses)):
        return Notice(_listed(f"{name} is now `{symbol.signature}`. Check its uses:", rows), at_risk=[symbol])
    return Notice(f"{name} is used by {_users_text(uses, len(found.possible))}.", symbol.id) if uses else None


def _uses_to_check(graph: Graph, found: Callers, uses: list[Use]) -> list[str]:
    heirs = [step for step in bound_to(graph, found.symbol) if step.how == OVERRIDES]
    rows = [f"{use.path}:{use.line} {short_name(use.id)}" for use in uses]
    rows += [f"{step.path}:{step.line} {short_name(step.id)} (overrides it)" for step in heirs]
    rows += [f"{use.path}:{use.line} {short_name(use.id)} (possible)" for use in found.possible]
    return list(dict.fromkeys(rows))


def _users_text(uses: list[Use], possible: int) -> str:
    users: dict[SymbolId, str] = {}
    for use in uses:
        users.setdefault(use.id, f"{short_name(use.id)} {use.path}:{use.line}")
    named = ", ".join(list(users.values())[:USERS_FOR_BODY])
    more = f" and {count(len(users) - USERS_FOR_BODY, 'other')}" if len(users) > USERS_FOR_BODY else ""
    return named + more + (f" ({possible} more possible)" if possible else "")


def _still_naming(graph: Graph, change: Change, user: SymbolId) -> list[tuple[bool, str, int, SymbolId]]:
    """The lines of a former user that spell the name and lead to no symbol of that name."""
    name = short_name(change.symbol).rpartition(".")[2]
    sites = []
    for part in graph.symbols_with_id(user):
        edges = graph.edges_in(part.path, part.first_line, part.end_line)
        settled = {
            edge.line for edge in edges if qualified_name_of(edge.target) == name or edge.target.endswith(f".{name}")
        }
        for inner in graph.symbols_in(part.path)[1:]:
            if inner != part and inner.kind != SymbolKind.VARIABLE and part.line <= inner.line <= part.end_line:
                settled.update(range(inner.first_line, inner.end_line + 1))
        lines = (graph.lines(part.path) or [])[part.first_line - 1 : part.end_line]
        sites += [
            (is_test(part.path), part.path, number, user)
            for number, line in enumerate(lines, part.first_line)
            if number not in settled and name in NAME.findall(TEXT.sub("", line))
        ]
    return sites


def tests_reaching(graph: Graph, symbols: Sequence[Symbol]) -> str:
    """A line to end a notice with. It takes far longer to make than the notice."""
    found = impact(
        graph,
        [Edited(symbol, ChangeKind.BODY) for symbol in symbols if symbol.kind != SymbolKind.FILE],
        SITES_FOR_TESTS,
    )
    sure = [dependent for dependent in found.tests if not dependent.step.is_possible]
    paths = list(dict.fromkeys([*(symbol.path for symbol in symbols if is_test(symbol.path)), *by_file(sure)]))
    return f"\n  Tests that reach it: {some_of(paths, TEST_FILES)}" if paths else ""


def _listed(title: str, rows: list[str]) -> str:
    return "\n  ".join([title, *at_most(rows, SITES_FOR_BREAK, "and {} more")])
