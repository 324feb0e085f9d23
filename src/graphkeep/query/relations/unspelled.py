"""The uses of a symbol whose lines do not spell its name, so that no search for that name finds them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.carriers import CALLBACK, DECORATOR
from graphkeep.core.ids import is_within, qualified_name_of
from graphkeep.core.kinds import TYPE_KINDS, Confidence, SymbolKind
from graphkeep.core.model import LINK, REQUEST, Symbol
from graphkeep.query.lookup import by_id, enclosing
from graphkeep.query.relations.calls import Use, callers
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# Each takes a search for its callers, and each file a read.
MAX_MEMBERS, MAX_FILES = 40, 150
# The line that names the class or its base is near.
OWN_CLASS_WORDS = frozenset(("super", "parent", "base", "self", "Self", "static", "this", "cls"))


class Unspelled(NamedTuple):
    path: str
    line: int
    how: str  # such as "as rate" or "by HTTP request"


class Reach(NamedTuple):
    uses: list[Unspelled]  # production code first
    is_cut: bool  # there may be more


def sure_uses(graph: Graph, symbol: Symbol) -> list[Use]:
    found = callers(graph, symbol)
    return _sure([*found.calls, *found.references])


def _sure(uses: list[Use]) -> list[Use]:
    return [use for use in uses if use.confidence != Confidence.GUESS]


def unspelled(graph: Graph, symbol: Symbol, uses: list[Use], spelling: re.Pattern[str]) -> Reach:
    """`uses` are its sure ones. A type is also reached through its members, by a framework or by a call on a base."""
    members = _methods(graph, symbol)
    uses = [use for use in uses if not _is_bound(symbol, use)]
    uses += [use for member in members[:MAX_MEMBERS] for use in _indirect_uses(graph, member)]
    uses = sorted((use for use in uses if _is_from_outside(symbol, use)), key=lambda u: (is_test(u.path), u.site))
    # A framework's call is the likeliest to lack the name.
    paths = list(dict.fromkeys(use.path for use in sorted(uses, key=lambda use: not (use.carrier or use.via))))
    texts = {path: graph.lines(path) for path in paths[:MAX_FILES]}
    found: dict[tuple[str, int], Unspelled] = {}
    for use in uses:
        lines = texts.get(use.path)
        if lines and not _is_spelled(graph, use, lines, spelling) and (how := _how(symbol, use, lines[use.line - 1])):
            found.setdefault((use.path, use.line), Unspelled(use.path, use.line, how))
    return Reach(list(found.values()), len(paths) > MAX_FILES or len(members) > MAX_MEMBERS)


def _methods(graph: Graph, symbol: Symbol) -> list[Symbol]:
    if symbol.kind not in TYPE_KINDS or symbol.in_test or is_test(symbol.path):
        return []
    return [member for member in graph.members_of(symbol) if member.kind in (SymbolKind.METHOD, SymbolKind.CONSTRUCTOR)]


def _indirect_uses(graph: Graph, member: Symbol) -> Iterator[Use]:
    has_other_names = member.kind is SymbolKind.CONSTRUCTOR or graph.above(member.id)
    if has_other_names or any(edge.carrier for edge in graph.edges_to(member.id)):
        for use in _sure(callers(graph, member).calls):
            # The type's own uses have the calls that make one. A test that calls a base has most often another heir.
            if use.carrier or (use.via and use.via != enclosing(member.id) and not is_test(use.path)):
                yield use


def _is_bound(symbol: Symbol, use: Use) -> bool:
    """A class that a variable holds is known only by its type, so the call may make any heir of it."""
    return symbol.kind in TYPE_KINDS and use.confidence != Confidence.EXACT and not use.carrier


def _is_from_outside(symbol: Symbol, use: Use) -> bool:
    """Neither its own code, nor a wrapper that many share, nor a library that runs it for its class."""
    if use.carrier in (CALLBACK, DECORATOR) or (use.carrier and use.id == enclosing(symbol.id)):
        return False
    return use.id != symbol.id and not is_within(use.id, symbol.id)


def _is_spelled(graph: Graph, use: Use, lines: list[str], spelling: re.Pattern[str]) -> bool:
    """A framework's edge may start at the head of a function that has the name further down, as a fixture's does."""
    user = by_id(graph, use.id) if use.carrier not in ("", REQUEST, LINK) and qualified_name_of(use.id) else None
    first, last = (user.first_line, user.end_line) if user and user.line == use.line else (use.line, use.line)
    return use.line > len(lines) or any(map(spelling.search, lines[first - 1 : last]))


def _how(symbol: Symbol, use: Use, line: str) -> str:
    """Empty for a use that is not worth telling."""
    if use.carrier:
        return f"by {use.carrier}"
    word = re.match(r"(?:new )?[<:@$]?([^\W\d]\w*(?:-\w+)*)", line.encode()[use.column :].decode(errors="replace"))
    if word and word[1] in OWN_CLASS_WORDS:
        return ""
    if use.via:
        return f"through {qualified_name_of(use.via)}"
    if word and word[1] == symbol.name:
        return f"as .{word[1]}"
    return f"as {word[1]}" if word else "by another name"
