"""The part of an impact that no edge carries: the lines that spell a name, and the code around them."""

import re
from collections.abc import Iterator

from graphkeep import languages
from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import PART_KINDS, ChangeKind, Confidence, SymbolKind
from graphkeep.core.model import Edited, Symbol
from graphkeep.core.name_words import is_compound, is_constant
from graphkeep.query.lookup import owner_name
from graphkeep.query.names.nesting import file_stem, key_path
from graphkeep.query.names.places import Place, Spelled, spelled
from graphkeep.query.names.rules import NameKind, Usage
from graphkeep.query.names.unlinked import DATA_KINDS, Line, is_likely, unlinked
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.dependents import READS, SETS, USES, Step, user_at
from graphkeep.store.graph import Graph

# Each takes a search.
MAX_SEARCHED_SYMBOLS, MAX_ONWARD_NAMES = 30, 5
ON_SETTINGS = re.compile(r"(?i)(?:settings|conf(?:ig)?)\.\Z")


def defining_symbols(found: Spelled) -> list[Symbol]:
    """The fields and variables that stand for a name in code, as by a struct's tag."""
    defined = [place for place in found.places if place.usage is Usage.DEFINED and not place.hit.text.is_history]
    symbols = (place.hit.declared or place.symbol for place in defined)
    return [symbol for symbol in symbols if symbol.kind in DATA_KINDS]


def steps_to_name(graph: Graph, found: Spelled) -> list[Step]:
    """From the code that uses a name, and that uses a setting which is filled from it."""
    steps = list(_steps(graph, found.places, SymbolId(found.name)))
    onward = (_filled_name(place) for place in found.places if place.kind is NameKind.VARIABLE)
    for name in list(dict.fromkeys(filter(None, onward)))[:MAX_ONWARD_NAMES]:
        uses = [place for place in spelled(graph, name).places if _is_sure(place) or place.hit.text.file.is_test]
        steps += _steps(graph, uses, SymbolId(name)) if name != found.name else ()
    return steps


def _filled_name(place: Place) -> str:
    """As by `url: ${DB_URL}`, `'url' => env('DB_URL')` and `URL = os.getenv("DB_URL")`."""
    text, symbol = place.hit.text, place.symbol
    if place.usage is not Usage.READ or text.file.is_test:
        return ""
    if symbol.kind is SymbolKind.VARIABLE and is_constant(symbol.name) and symbol.line == place.line:
        return symbol.name
    steps = key_path(text, place.line) if symbol.kind in PART_KINDS | {SymbolKind.FILE} else []
    return ".".join([file_stem(place.path), *steps] if text.is_code and steps else steps)


def _steps(graph: Graph, places: list[Place], target: SymbolId) -> Iterator[Step]:
    for place in places:
        hit = place.hit
        is_use = place.usage in (Usage.READ, Usage.SET)
        is_in_test = hit.text.file.is_test and not hit.is_comment and place.usage is not Usage.DEFINED
        if (hit.text.file.language or hit.text.is_template) and (is_use or is_in_test) and not hit.text.is_history:
            confidence = Confidence.INFERRED if is_use and _is_sure(place) else Confidence.GUESS
            around = symbol_id(place.path) if place.symbol.kind in PART_KINDS else place.symbol.id
            user = user_at(graph, Use(around, place.path, place.line, 0, confidence))
            action = {Usage.READ: READS, Usage.SET: SETS}.get(place.usage, "")
            yield Step(user, place.path, place.line, USES, target, confidence, action=action)


def _is_sure(place: Place) -> bool:
    """Whether a library's rule says what the line means, and not the name alone."""
    hit = place.hit
    is_setting = is_constant(hit.name) and ON_SETTINGS.search(hit.head) is not None
    is_looked_up = is_compound(hit.name) and hit.literal is not None and hit.is_whole
    return bool(place.kind) or is_setting or is_looked_up


def steps_to_symbol(graph: Graph, symbol: Symbol, found: Spelled) -> list[Step]:
    """From the tests that spell its name and, for a setting, from the code that surely reads it."""

    def counts(place: Place) -> bool:
        if place.hit.text.file.is_test:
            return is_likely(place, owner_name(symbol))
        return is_constant(symbol.name) and place.usage is Usage.READ and _is_sure(place)

    steps = _steps(graph, list(filter(counts, found.places)), symbol.id)
    return [step if is_constant(symbol.name) else step._replace(confidence=Confidence.GUESS) for step in steps]


def steps_by_dotted_path(graph: Graph, symbol: Symbol, found: Spelled) -> list[Step]:
    """From the code with a string that ends in its module's name and its own, by which a library imports it."""
    path = re.compile(rf"\b{re.escape(languages.module_name(symbol.path))}[.:]\Z")
    places = [place for place in found.places if place.hit.literal and path.search(place.hit.head)]
    uses = [Use(place.symbol.id, place.path, place.line, 0, Confidence.GUESS) for place in places]
    return [Step(user_at(graph, u), u.path, u.line, USES, symbol.id, u.confidence, symbol.id) for u in uses]


def spellings_of(
    graph: Graph, changed: list[Edited], listed: dict[SymbolId, set[Line]], *, is_thorough: bool
) -> dict[Symbol, Spelled]:
    """Of an edited symbol, the mere mentions are left out unless it is gone or the search `is_thorough`."""
    wanted = [
        (symbol, how)
        for symbol, how in changed
        if not (how and symbol.kind is SymbolKind.FILE and how != ChangeKind.REMOVED)
    ]
    wanted.sort(key=lambda edited: edited[1] in (ChangeKind.BODY, ChangeKind.ADDED))
    found = {}
    for symbol, how in wanted[:MAX_SEARCHED_SYMBOLS]:
        own = unlinked(graph, symbol, listed.get(symbol.id, ()), is_thorough=is_thorough)
        keeps_all = is_thorough or not how or (how == ChangeKind.REMOVED and is_compound(symbol.name))
        found[symbol] = own if keeps_all else _only_likely(own, symbol)._replace(is_cut=False)
    return found | {symbol: Spelled(symbol.name, [], is_cut=True) for symbol, _ in wanted[MAX_SEARCHED_SYMBOLS:][:1]}


def spellings_of_members(
    graph: Graph, members: list[Symbol], listed: dict[SymbolId, set[Line]]
) -> dict[Symbol, Spelled]:
    found = spellings_of(graph, [Edited(member, ChangeKind.NONE) for member in members], listed, is_thorough=False)
    return {member: _only_likely(own, member) for member, own in found.items()}


def _only_likely(found: Spelled, symbol: Symbol) -> Spelled:
    return found._replace(places=[place for place in found.places if is_likely(place, owner_name(symbol))])
