"""Who depends on what has just been edited."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from graphkeep.context.edits.half_done import MAX_CHANGED_FILES
from graphkeep.core.carriers import CALLBACK, DECORATOR
from graphkeep.core.ids import SymbolId, qualified_name_of
from graphkeep.core.kinds import PART_KINDS, ChangeKind, SymbolKind
from graphkeep.core.model import LINK, Change, Symbol
from graphkeep.core.name_words import folded, is_compound, is_constant
from graphkeep.core.text import count, some_of
from graphkeep.frameworks.wiring.suites import SET_UP
from graphkeep.query.lookup import by_id, enclosing, owner_name
from graphkeep.query.names.places import Place
from graphkeep.query.names.templates import is_template_at
from graphkeep.query.names.unlinked import is_likely, is_on_owner, unlinked
from graphkeep.query.relations.calls import Callers, Use, callers
from graphkeep.query.relations.dependents import OVERRIDES, bound_to
from graphkeep.query.text import carried_by, short_name
from graphkeep.render.limits import at_most
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

SITES_FOR_BREAK = 10
USERS_FOR_BODY = 3
NAME = re.compile(r"[\w$#]+")
# Lines of comment, and plain strings. A mark further along a line may be an operator in another language.
TEXT = re.compile(r"""^\s*(?:\*\s|#\s|//|/\*|--\s).*|"[^"{]*"|'[^'{]*'""")
BOUND_ATTRIBUTE = re.compile(r"""[\])]="|\s[*:@][\w.-]++=["']""")
# These neither spell the symbol nor give it arguments of their own, so an edit leaves nothing to check there.
UNAFFECTED_CARRIERS = (LINK, CALLBACK, DECORATOR, SET_UP)
SEVERITY = {ChangeKind.REMOVED: 0, ChangeKind.SIGNATURE: 1, ChangeKind.BODY: 2}


class Notice(NamedTuple):
    text: str
    once_for: str = ""  # the symbol, if another edit of it would give the same notice
    at_risk: Sequence[Symbol] = ()  # what tests should be run for


def notices(graph: Graph, since: int, told: Collection[str]) -> Iterator[Notice]:
    """What may have broken, and then one body of which it has not `told`. Each takes a search, so they come lazily."""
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
    bodies: list[Symbol] = []
    for change in sorted(gravest, key=lambda change: (SEVERITY[change.how], change.symbol)):
        symbol = by_id(graph, change.symbol)
        has_new_shape = change.how != ChangeKind.BODY and symbol is not None and symbol.kind != SymbolKind.VARIABLE
        if notice := _cut_off(graph, change):
            yield notice
        elif symbol and symbol.kind not in PART_KINDS:
            if has_new_shape and (notice := _to_check(graph, symbol)):
                yield notice
            elif not has_new_shape:
                bodies.append(symbol)
    # A field's lines are also its type's, which then has not changed by itself.
    fields = [symbol for symbol in bodies if symbol.kind == SymbolKind.FIELD]
    types = {enclosing(field.id) for field in fields}
    untold = [symbol for symbol in bodies if symbol.id not in told and symbol.id not in types]
    yield from islice(filter(None, (_still_used(graph, symbol) for symbol in untold)), 1)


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


def _to_check(graph: Graph, symbol: Symbol) -> Notice | None:
    """For a symbol with a new signature."""
    found = callers(graph, symbol)
    heirs = [step for step in bound_to(graph, symbol) if step.how == OVERRIDES]
    # `.name` on an unknown value is seldom this field.
    possible = found.possible if symbol.kind != SymbolKind.FIELD or is_compound(symbol.name) else []
    rows = [f"{use.path}:{use.line} {short_name(use.id)}{carried_by(use.carrier)}" for use in _uses(found)]
    rows += [f"{step.path}:{step.line} {short_name(step.id)} (overrides it)" for step in heirs]
    rows += [f"{use.path}:{use.line} {short_name(use.id)} (possible)" for use in possible]
    spelling = [f"{place.path}:{place.line} (spells its name)" for place in _unlinked(graph, found)]
    if not rows and not spelling:
        return None
    title = f"{short_name(symbol.id)} ({symbol.path}) is now `{symbol.signature}`. Check its uses:"
    apart = at_most(spelling, USERS_FOR_BODY, "and {} more that spell it")
    return Notice("\n  ".join([_listed(title, list(dict.fromkeys(rows))), *apart]), at_risk=[symbol])


def _still_used(graph: Graph, symbol: Symbol) -> Notice | None:
    """A body's edit breaks no name, so of the lines that only spell it, those count that take it off its owner."""
    found, owner = callers(graph, symbol), owner_name(symbol)
    uses = _uses(found)
    facts = [f"used by {_users_text(uses, len(found.possible))}"] if uses else []
    is_setting = is_constant(symbol.name) and is_compound(symbol.name)
    places = _unlinked(graph, found) if is_setting or (owner and not uses) else []
    lines = [f"{place.path}:{place.line}" for place in places if is_setting or is_on_owner(place.hit, owner)]
    if owner and not uses:
        templates = [use for use in found.possible[:SITES_FOR_BREAK] if is_template_at(graph, use.path)]
        lines += [f"{use.path}:{use.line}" for use in templates if _spells_owner(graph, use, owner)]
    facts += [f"spelled at {some_of(lines, USERS_FOR_BODY)}"] if lines else []
    return Notice(f"{short_name(symbol.id)} ({symbol.path}) is {', and '.join(facts)}.", symbol.id) if facts else None


def _spells_owner(graph: Graph, use: Use, owner: str) -> bool:
    return any(folded(owner) in folded(line) for line in (graph.lines(use.path) or [])[use.line - 1 : use.line])


def _uses(found: Callers) -> list[Use]:
    uses = (*found.calls, *found.references)
    others = (use for use in uses if use.id != found.symbol.id and use.carrier not in UNAFFECTED_CARRIERS)
    return sorted(others, key=lambda use: is_test(use.path))


def _unlinked(graph: Graph, found: Callers) -> list[Place]:
    listed = {(use.path, use.line) for use in (*found.calls, *found.references, *found.possible)}
    places = unlinked(graph, found.symbol, listed).places
    return [place for place in places if is_likely(place, owner_name(found.symbol))]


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
        # A template has code in the quotes of its attributes.
        is_markup = is_template_at(graph, part.path)
        sites += [
            (is_test(part.path), part.path, number, user)
            for number, line in enumerate(lines, part.first_line)
            if number not in settled
            and name
            in NAME.findall(
                line if is_markup and (BOUND_ATTRIBUTE.search(line) or "{{" in line) else TEXT.sub("", line)
            )
        ]
    return sites


def _listed(title: str, rows: list[str]) -> str:
    return "\n  ".join([title, *at_most(rows, SITES_FOR_BREAK, "and {} more")])
