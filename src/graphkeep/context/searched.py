"""What a search for a symbol's name cannot show: which hit is the definition, and the uses under another name."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from itertools import groupby
from typing import NamedTuple

from graphkeep.context.sought import TYPE_WORDS, Sought
from graphkeep.core.files import paths_inside
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import reach
from graphkeep.query.names.words import is_common, is_compound
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.unspelled import Reach, sure_uses, unspelled
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

MAX_LINES, MAX_LINE_CHARS = 2, 180
MAX_NAMES, MAX_DEFINITIONS, MAX_SITES = 4, 3, 4
# Each takes a search for its callers.
MAX_NAMESAKES, MAX_OVERRIDES = 6, 200
# Some languages let a name start or end with one.
NAME_MARKS = "$?!"


class Told(NamedTuple):
    name: str
    definitions: list[Symbol]  # the one that `reach` is of comes first
    namesakes: int  # the other symbols of that name
    reach: Reach


def worth_telling(graph: Graph, names: Sequence[Sought]) -> list[Told]:
    """As many as there are lines for, those with uses that the search has missed first."""
    told = {found.name: found for sought in names[:MAX_NAMES] if (found := _told(graph, sought, names))}
    return sorted(told.values(), key=lambda found: not found.reach.uses)[:MAX_LINES]


def _told(graph: Graph, sought: Sought, names: Sequence[Sought]) -> Told | None:
    named = _named(graph, sought)
    owned = [symbol for symbol in named if f".{symbol.qualified_name}".endswith(f".{sought.owner}.{symbol.name}")]
    is_searched = _scope(graph, sought)
    meant = _likeliest(graph, owned or _surely_named(named, sought), sought, is_searched)
    uses = {symbol: sure_uses(graph, symbol) for symbol in meant} if len(meant) <= MAX_NAMESAKES else {}
    hit = [s for s in uses if is_searched(s.path) or any(is_searched(use.path) for use in uses[s])]
    if not hit or len(hit) > MAX_DEFINITIONS:
        return None
    spelling = _spelling(sought, names, is_owned=bool(owned))
    reaches = {symbol: unspelled(graph, symbol, uses[symbol], spelling) for symbol in hit}
    hit.sort(key=lambda symbol: (not reaches[symbol].uses, -len(uses[symbol])))
    shows_definition = bool(sought.keyword) and any(is_searched(symbol.path) for symbol in hit)
    may_be_prose = _is_word(sought) and sought.name.islower() and not owned
    is_among_others = any(_is_used_elsewhere(symbol, uses[symbol], is_searched) for symbol in hit)
    if reaches[hit[0]].uses or (is_among_others and not shows_definition and not may_be_prose):
        return Told(hit[0].name.strip(NAME_MARKS), hit, len(owned or named) - len(hit), reaches[hit[0]])
    return None


def _named(graph: Graph, sought: Sought) -> list[Symbol]:
    """One for each id: of several declarations, the longest has the body."""
    found = [
        symbol
        for name in (sought.name, f"${sought.name}", f"{sought.name}?", f"{sought.name}!")
        for symbol in graph.symbols_named(name)
        if not symbol.local and symbol.kind not in PART_KINDS and symbol.kind is not SymbolKind.FILE
    ]
    exact = [symbol for symbol in found if symbol.name.strip(NAME_MARKS) == sought.name]
    written = sought.search.pattern.replace("\\", "")
    marked = [symbol for symbol in exact if symbol.name != sought.name and symbol.name in written]
    found = marked or exact or (found if sought.search.ignores_case else [])
    if any(symbol.kind in TYPE_KINDS for symbol in found):
        found = [symbol for symbol in found if symbol.kind is not SymbolKind.CONSTRUCTOR]
    return list({symbol.id: symbol for symbol in sorted(found, key=lambda s: s.end_line - s.line)}.values())


def _is_word(sought: Sought) -> bool:
    return not is_compound(sought.name) and not sought.is_code and not sought.name.startswith("_")


def _surely_named(named: list[Symbol], sought: Sought) -> list[Symbol]:
    """A single word may be searched for as text, and anything may stand before it, as in `response.status`."""
    if not _is_word(sought):
        return named if len(named) == 1 or sought.keyword or not is_common(sought.name) else []
    if sought.search.ignores_case:
        return []
    types = [symbol for symbol in named if symbol.kind in TYPE_KINDS]
    is_function = len(named) == 1 and named[0].kind in CALLABLE_KINDS and not is_common(sought.name)
    return named if is_function else types if sought.name.istitle() else []


def _likeliest(graph: Graph, named: list[Symbol], sought: Sought, is_searched: Callable[[str], bool]) -> list[Symbol]:
    """Each test narrows the namesakes, unless none passes it."""

    def is_declared_so(symbol: Symbol) -> bool:
        is_of_kind = (symbol.kind in TYPE_KINDS) == (sought.keyword in TYPE_WORDS)
        return bool(sought.keyword) and is_of_kind and is_searched(symbol.path)

    def is_production(symbol: Symbol) -> bool:
        return not symbol.in_test and not is_test(symbol.path)

    for fits in (is_declared_so, is_production):
        named = list(filter(fits, named)) or named
    searched = [symbol for symbol in named if is_searched(symbol.path)]
    if len(searched) == 1 and len(named) > MAX_DEFINITIONS:
        return searched
    if len(named) > MAX_OVERRIDES:
        return named
    # A member stands for those that override it.
    ids = {symbol.id for symbol in searched}
    return [s for s in named if s.kind in TYPE_KINDS or ids.isdisjoint(reach([s.id], graph.above)[1:])]


def _scope(graph: Graph, sought: Sought) -> Callable[[str], bool]:
    """Whether the search has read a file."""
    search = sought.search
    places = [place.replace("**/", "*") for place in paths_inside(graph.root, search.places)]

    def is_searched(path: str) -> bool:
        if search.suffixes and not path.rpartition(".")[2].startswith(search.suffixes):
            return False
        return "." in places or any(_is_at(path, place) for place in places)

    return is_searched


def _is_at(path: str, place: str) -> bool:
    # A folder's own name may have brackets, as a route's does.
    return f"{path}/".startswith(f"{place}/") or fnmatchcase(path, place) or fnmatchcase(path, f"{place}/*")


def _spelling(sought: Sought, names: Sequence[Sought], *, is_owned: bool) -> re.Pattern[str]:
    """Of this name and the others in the search, whose lines the agent has seen too."""
    own = rf"{sought.owner}\W+{sought.name}" if is_owned else sought.name
    either = "|".join([own, *(other.name for other in names if other.name != sought.name)])
    search = sought.search
    return re.compile(rf"\b(?:{either})\b" if search.is_whole_word else either, re.I if search.ignores_case else 0)


def _is_used_elsewhere(symbol: Symbol, uses: list[Use], is_searched: Callable[[str], bool]) -> bool:
    """Among the hits of one file, the definition is plain to see."""
    return any(use.path != symbol.path and is_searched(use.path) for use in uses)


def lines_of(told: Sequence[Told]) -> list[str]:
    """One name has two lines, and two have one each."""
    if len(told) == 1:
        return list(filter(None, [_definitions(told[0], MAX_LINE_CHARS), _uses(told[0], MAX_LINE_CHARS)]))
    heads = [_definitions(found, 0 if found.reach.uses else MAX_LINE_CHARS) for found in told]
    return [
        f"{head} {_uses(found, MAX_LINE_CHARS - len(head))}".strip() for head, found in zip(heads, told, strict=True)
    ]


def _fitting(worded: Callable[[int], str], most: int, room: int) -> str:
    """With as many entries as fit, and at least one: a path that is cut short leads nowhere."""
    return next((text for shown in range(most, 1, -1) if len(text := worded(shown)) <= room), worded(1))


def _definitions(told: Told, room: int) -> str:
    def worded(shown: int) -> str:
        first, *others = told.definitions[:shown]
        text = f"{first.qualified_name} is defined at {first.path}:{first.line}"
        for other in others:
            name = "another" if other.qualified_name == first.qualified_name else other.qualified_name
            text += f", {name} at {other.path}:{other.line}"
        left_out = told.namesakes + len(told.definitions) - shown
        return f"{text} ({left_out:,} more of that name)." if left_out else f"{text}."

    return _fitting(worded, len(told.definitions), room)


def _uses(told: Told, room: int) -> str:
    uses = told.reach.uses
    # One line of each file comes before a second of any.
    firsts = set({use.path: use for use in reversed(uses)}.values())
    ordered = sorted(uses, key=lambda use: (is_test(use.path), use not in firsts))

    def worded(shown: int) -> str:
        groups = []
        for how, alike in groupby(sorted(ordered[:shown], key=lambda u: (is_test(u.path), u.how, u)), lambda u: u.how):
            by_file = groupby(alike, lambda use: use.path)
            sites = [f"{path}:{','.join(str(use.line) for use in in_file)}" for path, in_file in by_file]
            groups.append(f"{how} at {', '.join(sites)}")
        subject = "The first is also" if told.definitions[1:] or told.namesakes else "It is also"
        rest = f"; {'at least ' * told.reach.is_cut}{len(uses) - shown:,} more" if len(uses) > shown else ""
        return f"{subject} reached {'; '.join(groups)}{rest}."

    return _fitting(worded, min(len(uses), MAX_SITES), room) if uses else ""
