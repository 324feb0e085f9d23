"""Who depends on what has just been edited."""

import re
from collections import defaultdict
from typing import NamedTuple

from graphkeep.know.lookup import by_id
from graphkeep.know.relations import callers
from graphkeep.know.text import count, short_name
from graphkeep.model import Change
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

# More than this is a checkout or a formatter at work, not an edit.
MAX_CHANGED_FILES = 25
SITES_FOR_BREAK = 10
USERS_FOR_BODY = 3
NAME = re.compile(r"[\w$#]+")
SEVERITY = {"removed": 0, "signature": 1, "body": 2}


class Notice(NamedTuple):
    key: str  # the same for a notice that says nothing new
    text: str


def notices(graph: Graph, since: int) -> list[Notice]:
    """What may have broken comes first."""
    changes = graph.changes_since(since)
    if len({change.path for change in changes}) > MAX_CHANGED_FILES:
        return []
    by_symbol = defaultdict(list)
    for change in changes:
        by_symbol[change.symbol].append(change)
    gravest = [min(history, key=lambda change: SEVERITY[change.how]) for history in by_symbol.values()]
    found = [_notice(graph, change) for change in sorted(gravest, key=lambda c: (SEVERITY[c.how], c.symbol))]
    return [notice for notice in found if notice]


def _notice(graph: Graph, change: Change) -> Notice | None:
    symbol, name = by_id(graph, change.symbol), f"{short_name(change.symbol)} ({change.path})"
    if symbol is None:
        sites = sorted({site for user in change.former_users for site in _still_naming(graph, change, user)})
        rows = [f"{path}:{line} {short_name(user)}" for _, path, line, user in sites]
        return (
            Notice(f"removed {change.symbol}", _listed(f"{name} is gone, but is still named at:", rows))
            if rows
            else None
        )
    found = callers(graph, symbol)
    uses = [use for use in (*found.calls, *found.references) if use.id != symbol.id]
    uses.sort(key=lambda use: is_test(use.path))
    possible = f" ({len(found.possible)} more possible)" if found.possible else ""
    if change.how != "body" and symbol.kind != "variable" and (uses or found.possible):
        rows = [f"{use.path}:{use.line} {short_name(use.id)}" for use in uses]
        rows += [f"{use.path}:{use.line} {short_name(use.id)} (possible)" for use in found.possible]
        text = _listed(f"{name} is now `{symbol.signature}`. Check its uses:", list(dict.fromkeys(rows)))
        return Notice(f"signature {symbol.id} {symbol.signature}", text)
    users = {use.id: use for use in reversed(uses)}
    first = [users[user] for user in dict.fromkeys(use.id for use in uses)][:USERS_FOR_BODY]
    named = ", ".join(f"{short_name(use.id)} {use.path}:{use.line}" for use in first)
    more = f" and {count(len(users) - len(first), 'other')}" if len(users) > len(first) else ""
    return Notice(f"body {symbol.id}", f"{name} is used by {named}{more}{possible}.") if users else None


def _still_naming(graph: Graph, change: Change, user: str) -> list[tuple[bool, str, int, str]]:
    """The lines of a former user that spell the removed name and no longer lead anywhere."""
    name = short_name(change.symbol).rpartition(".")[2]
    sites = []
    for part in graph.symbols_with_id(user):
        span = (part.path, part.first_line, part.end_line)
        linked = {edge.line for edge in graph.edges_in(*span) if edge.target.endswith((f"::{name}", f".{name}"))}
        lines = graph.lines(part.path) or []
        numbers = [n for n in range(part.first_line, min(part.end_line, len(lines)) + 1) if n not in linked]
        sites += [(is_test(part.path), part.path, n, user) for n in numbers if name in NAME.findall(lines[n - 1])]
    return sites


def _listed(title: str, rows: list[str]) -> str:
    rest = [f"and {len(rows) - SITES_FOR_BREAK} more"] if len(rows) > SITES_FOR_BREAK else []
    return "\n  ".join([title, *rows[:SITES_FOR_BREAK], *rest])
