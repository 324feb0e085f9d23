"""The fields, keys and other exact names in a question, each with the lines that have it.

A function or a type is found by ranking, and its users by edges. These names join code to text, where no edge leads.
"""

import re
from typing import NamedTuple

from graphkeep.core.kinds import Confidence, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable
from graphkeep.query.lookup import by_id
from graphkeep.query.names.rules import Usage
from graphkeep.query.names.words import is_compound
from graphkeep.query.search.genres import Genre, genre_of
from graphkeep.query.search.mentions import COMPOUND, DATA_KINDS, data_named, files_named, namesakes_of
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.store.graph import File, Graph

MAX_NAMES = 3
# No more files than this are read for one name, and a name in many more joins nothing.
READ_FILES = 60
COMMON_FILES = 150
# A field may be named by a plain word, which other files then have in other senses.
WORD_FILES = 12
HOST_ENDINGS = (".com", ".org", ".net", ".io")
# Tests and prose may spell anything, so a name must be in one of these.
TELLING_GENRES = (Genre.CODE, Genre.STRUCTURED, Genre.TRANSLATION)


class NameLine(NamedTuple):
    path: str
    line: int
    text: str  # masked
    symbol: Symbol  # around it
    usage: Usage
    other_locales: int = 0


class ExactName(NamedTuple):
    name: str
    places: list[NameLine]  # definitions first
    asides: list[NameLine]  # in tests, prose and changelogs
    unread_files: int  # that may have it too
    by_edges: bool = False  # a place that only mentions it is then a possible use

    @property
    def is_sure(self) -> bool:
        """`GitHub` and `example.com` are as likely words of chat."""
        return COMPOUND.search(self.name) is not None or not (self.name.isalpha() or self.name.endswith(HOST_ENDINGS))


def exact_names(graph: Graph, question: ParsedQuestion) -> list[ExactName]:
    found: list[ExactName] = []
    for name in question.exact:
        is_file = name in question.paths + question.other_paths and files_named(graph, name)
        if len(found) < MAX_NAMES and not is_file and (one := _with_places(graph, name)):
            found.append(one)
    return found


def _with_places(graph: Graph, name: str) -> ExactName | None:
    declared = list(graph.symbols_by_key(data_named(graph, name)).values())
    if "." in name and declared and all(symbol.kind is SymbolKind.FIELD for symbol in declared):
        return _uses_of_fields(graph, name, declared)
    phrase = searchable(name)
    holders = list(graph.files_among(graph.words.files_with_phrases([phrase])).values()) if phrase else []
    is_word = name.isalpha() and name[1:].islower()
    if len(holders) > (WORD_FILES if is_word else COMMON_FILES) or not (declared or _joins_text(graph, name, holders)):
        return None
    # Most names are those of functions, for which the import would only delay the hook.
    from graphkeep.query.names.places import spelled

    found = spelled(graph, name, READ_FILES)
    lines = [NameLine(p.path, p.line, p.text, p.symbol, p.usage, p.other_locales) for p in found.places]
    places, asides = _ordered(graph, lines)
    if not any(declared or _is_name_there(name, place) for place in places):
        return None
    return ExactName(name, places, asides, max(len(holders) - READ_FILES, 1) if found.is_cut else 0)


def _joins_text(graph: Graph, name: str, holders: list[File]) -> bool:
    """Whether a name that no field or key has may be a variable, a setting or a column."""
    if not (COMPOUND.search(name) or re.search(r"\w[.-]\w", name)):
        return False
    if {kind for _, _, kind in namesakes_of(graph, name)} <= DATA_KINDS | {SymbolKind.VARIABLE}:
        return bool(holders)
    return any(genre_of(graph, file) in (Genre.STRUCTURED, Genre.TRANSLATION) and not file.is_test for file in holders)


def _is_name_there(name: str, place: NameLine) -> bool:
    """`Node.js` and `os.path` are no keys, which stand in quotes or are given a value."""
    if "." not in name or COMPOUND.search(name) or place.usage is not Usage.MENTIONED:
        return True
    return any(f"{opening}{name}" in place.text for opening in "'\"{")


def _uses_of_fields(graph: Graph, name: str, fields: list[Symbol]) -> ExactName:
    """The last word of `Order.total` may be the name of many others, so the places are those that the graph has."""
    from graphkeep.query.names.unlinked import unlinked
    from graphkeep.query.relations.calls import callers

    found = [callers(graph, field) for field in fields]
    sure = [use for one in found for use in (*one.calls, *one.references)]
    possible = [use for one in found for use in one.possible]
    paths = list(dict.fromkeys(use.path for use in sure + possible))
    places = [place for field in fields for place in _at(graph, field, field.line, Usage.DEFINED)]
    for use in sure + possible:
        if use.path in paths[:READ_FILES] and (user := by_id(graph, use.id)):
            # Only its name says that a possible use is one.
            usage = Usage.MENTIONED if use.confidence is Confidence.GUESS else Usage.SET if use.writes else Usage.READ
            places += _at(graph, user, use.line, usage)
    if is_compound(fields[0].name):
        spelling = unlinked(graph, fields[0], {(place.path, place.line) for place in places}).places
        places += [NameLine(p.path, p.line, p.text, p.symbol, Usage.MENTIONED, p.other_locales) for p in spelling]
    return ExactName(name, *_ordered(graph, places), len(paths[READ_FILES:]), by_edges=True)


def _at(graph: Graph, symbol: Symbol, line: int, usage: Usage) -> list[NameLine]:
    lines = graph.lines(symbol.path) or []
    return [NameLine(symbol.path, line, text.strip(), symbol, usage) for text in lines[line - 1 : line]]


def _ordered(graph: Graph, places: list[NameLine]) -> tuple[list[NameLine], list[NameLine]]:
    """Each line once: those of the program, and the others."""
    paths = {place.path for place in places}
    files = {path: file for path in paths if (file := graph.file_at(path))}
    genres = {path: genre_of(graph, file) for path, file in files.items()}
    telling = {path for path in paths if genres[path] in TELLING_GENRES and not files[path].is_test}

    def order(place: NameLine) -> tuple[bool, bool, bool, str, int]:
        is_last = genres[place.path] in (Genre.HISTORY, Genre.GENERATED)
        return is_last, place.usage is not Usage.DEFINED, place.usage is Usage.MENTIONED, place.path, place.line

    lines = sorted({(place.path, place.line): place for place in reversed(places)}.values(), key=order)
    return [place for place in lines if place.path in telling], [place for place in lines if place.path not in telling]
