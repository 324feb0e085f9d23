"""The unused declarations that are hardly worth deleting, or that go with another one."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache

from graphkeep.core.ids import SymbolId, is_file_id, last_name_of, path_of
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.words import ASCII_PART
from graphkeep.debt.analysis.liveness.lineages import Lineages
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.late_binding import SETTING_WORDS
from graphkeep.languages.scan.record import Declaration

# A type with more unused members, or a file with more unused shapes, was generated, pasted or written to be complete.
MAX_LEFTOVERS = 8
SHAPES = (SymbolKind.INTERFACE, SymbolKind.TYPE, SymbolKind.ENUM)
# A holder of the copyright of a larger share of a language's files is taken for the project.
MAX_COPIED_SHARE = 0.15
# A folder of utility classes with more unused members is kept as a library.
MAX_SPARE_TOOLS = 16
# So many modules of one name show a custom.
CUSTOM = 5
CONSTANTS = (SymbolKind.VARIABLE, SymbolKind.FIELD)
BUILDER_STEP = re.compile(r"Builder\.(?:[Ww]ith|[Ss]et)[A-Z_]\w*$")
TOOLKIT = re.compile(r"(?i)(?:.*?/)??util(?:s|ity|ities)?/")


def minor_among(
    unused: Mapping[SymbolId, Declaration], holders: Mapping[SymbolId, SymbolId], project: Codebase, lineages: Lineages
) -> set[SymbolId]:
    symbols = project.graph.symbols_with_id
    parts = {s for s in unused if not is_file_id(holders[s]) or all(item.kind in SHAPES for item in symbols(s))}
    crowds = Counter(holders[symbol] for symbol in parts)
    copied = set(_copied_files(project)) if unused else set()
    return {
        symbol
        for symbol, declaration in unused.items()
        if declaration.is_minor
        or (symbol in parts and crowds[holders[symbol]] > MAX_LEFTOVERS)
        or (path_of(symbol) in copied and not declaration.is_private)
        or not unused.keys().isdisjoint(lineages.overridden(symbol))
    }


def customary(
    unused: Mapping[SymbolId, Declaration], declared: Iterable[SymbolId], alive: Container[SymbolId]
) -> set[SymbolId]:
    """What each module of one name has by the project's custom, as every `service.py` has its `get_all`."""
    places = {symbol: symbol.rpartition("/")[2] for symbol, declaration in unused.items() if declaration.is_export}
    wanted = set(places.values())
    alike = [(place, symbol) for symbol in declared if (place := symbol.rpartition("/")[2]) in wanted]
    counts, used = Counter(place for place, _ in alike), {place for place, symbol in alike if symbol in alive}
    return {symbol for symbol, place in places.items() if place in used and counts[place] >= CUSTOM}


def completing(
    unused: Iterable[SymbolId],
    held: Mapping[SymbolId, list[SymbolId]],
    holders: Mapping[SymbolId, SymbolId],
    project: Codebase,
) -> Iterator[SymbolId]:
    """A builder's setters, and constants that differ only in their last word, are written as a whole set."""
    stems = cache(lambda holder: Counter(map(_stem, held[holder])))
    for symbol in unused:
        if BUILDER_STEP.search(symbol):
            yield symbol
        elif (stem := _stem(symbol)) and stems(holders[symbol])[stem] >= (2 if len(stem) > 1 else 3):
            is_constant = all(item.kind in CONSTANTS for item in project.graph.symbols_with_id(symbol))
            if is_constant and stem[0].upper() not in SETTING_WORDS:
                yield symbol


def _stem(symbol: SymbolId) -> tuple[str, ...]:
    return tuple(ASCII_PART.findall(last_name_of(symbol))[:-1])


def spare_tools(unused: Mapping[SymbolId, Declaration], holders: Mapping[SymbolId, SymbolId]) -> set[SymbolId]:
    by_toolkit = defaultdict(list)
    for symbol, declaration in unused.items():
        if not (declaration.is_private or is_file_id(holders[symbol])) and (folder := TOOLKIT.match(path_of(symbol))):
            by_toolkit[folder[0]].append(symbol)
    return {symbol for tools in by_toolkit.values() if len(tools) > MAX_SPARE_TOOLS for symbol in tools}


def _copied_files(project: Codebase) -> Iterator[str]:
    """Most files credit one holder or none, and these another. Their unused API came with them."""
    by_family = defaultdict(list)
    for path in project.production:
        by_family[project.family[path]].append(path)
    for paths in by_family.values():
        credits = {path: project.scans[path].credit for path in paths}
        counts = Counter(credits.values())
        if len(counts) > 1 and max(counts.values()) * 2 > len(paths):
            most = max(MAX_COPIED_SHARE * len(paths), 1)
            rare = {credit for credit, count in counts.items() if credit and count <= most}
            yield from (path for path in paths if credits[path] in rare)
