"""What a search for a symbol's name cannot show: which hit is the definition, and the uses under another name."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.files import paths_inside
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import is_common, is_compound
from graphkeep.query.grep.sought import TYPE_WORDS, Sought
from graphkeep.query.lookup import reach
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.unspelled import Reach, sure_uses, unspelled
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

MAX_NAMES, MAX_TOLD, MAX_DEFINITIONS = 4, 2, 3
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
    return sorted(told.values(), key=lambda found: not found.reach.uses)[:MAX_TOLD]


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
        if search.types and not _is_of_type(path, search.types):
            return False
        return "." in places or any(_is_at(path, place) for place in places)

    return is_searched


def _is_of_type(path: str, types: tuple[str, ...]) -> bool:
    entry = languages.entry_for(path)
    is_named = entry is not None and entry.name.lower().replace("#", "sharp") in types
    return is_named or path.rpartition(".")[2].startswith(types)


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
