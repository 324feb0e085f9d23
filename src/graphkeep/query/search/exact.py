"""The lines that have a question's name, key or message, the likeliest to be edited first."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from graphkeep.core.document_kinds import Role
from graphkeep.core.kinds import PART_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Edge, Symbol
from graphkeep.core.name_words import is_compound
from graphkeep.query.genres import Genre, genre_of
from graphkeep.query.lookup import owner_name
from graphkeep.query.names.hits import STYLE_FORMATS, Hit
from graphkeep.query.names.search import (
    hidden_spellers,
    is_locale,
    other_locales,
    search,
    search_the_rest,
)
from graphkeep.query.search.meant import Meant
from graphkeep.query.search.terms import Form, Term, spellings_of
from graphkeep.store.graph import Graph

# No more files are read for a name in passing, and for one that the question is about.
READ_IN_PASSING, READ_FOR_SUBJECT = 60, 600
GUESSES_IN_PASSING = 3
# A word that nothing here declares, and that more files have, is a library's or the language's.
UNDECLARED_FILES = 12
MAX_KEYS = 4
MAX_SPOTS = 2
# Tests and prose may spell anything, so a name must be in one of these.
TELLING_GENRES = (Genre.CODE, Genre.STRUCTURED, Genre.TRANSLATION)
IMPORT = re.compile(r"\s*(?:import|from|use|using|alias|require|#include)\s|.*\brequire\(")
FLAG_WORDS = r"(?i)flag|opt|arg|param"


class Standing(IntEnum):
    """What a line is to the name, from the likeliest to be edited."""

    DEFINITION = 0
    USE = 1
    POSSIBLE = 2  # in production code
    ASIDE = 3  # an import or a comment
    TEST = 4
    PROSE = 5
    HISTORY = 6  # or a generated file


class NameLine(NamedTuple):
    hit: Hit
    standing: Standing
    note: str = ""  # the key of a translation, where the line does not spell it whole
    other_locales: int = 0
    is_possible: bool = False  # only its last word is there, whatever the standing of the line


class ExactName(NamedTuple):
    term: Term
    sought: str  # what the lines spell of it
    lines: list[NameLine]
    spots: list[tuple[Symbol, int]]  # the code that defines it or holds it, with the line
    is_cut: bool  # more lines may have it than are given
    is_sure: bool  # no chat would spell it
    by_edges: bool = False
    hidden: int = 0  # denied files that may spell it


def exact_name(graph: Graph, meant: Meant) -> ExactName | None:
    term = meant.term
    most = READ_FOR_SUBJECT if term.is_subject else READ_IN_PASSING
    if meant.by_edges:
        lines, is_cut = _by_edges(graph, meant, most)
    elif term.form is Form.MESSAGE:
        lines, is_cut = _of_message(graph, term, most)
    else:
        lines, is_cut = _by_text(graph, meant, most)
    lines = _ordered(lines)
    telling = [line for line in lines if line.standing < Standing.ASIDE]
    if not lines or not (term.is_subject or _is_worth_naming(meant, lines, telling)):
        return None
    hidden = hidden_spellers(graph, meant.sought) if term.is_subject and graph.hides_files else 0
    is_sure = bool(telling or term.is_subject) and _is_sure(meant, lines)
    spots = _spots(meant, telling if is_sure else [])
    return ExactName(term, meant.sought, lines, spots, is_cut, is_sure, meant.by_edges, hidden)


def _by_text(graph: Graph, meant: Meant, most: int) -> tuple[list[NameLine], bool]:
    term = meant.term
    names = spellings_of(term._replace(text=meant.sought))
    homes = {file.key for symbol in meant.declared if (file := graph.file_at(symbol.path))}
    found = search(graph, names, most, homes)
    hits = _meaning_it(term, found.hits)
    lines = [_line(graph, hit) for hit in hits]
    if term.is_subject:
        generated = search_the_rest(graph, names, lambda file: file.role is Role.GENERATED and bool(file.language))
        lines += [_line(graph, hit) for hit in _meaning_it(term, generated.hits)]
    is_flat_key = "." in meant.sought and any(hit.text.is_translation and hit.literal for hit in hits)
    if meant.may_be_key and not (is_flat_key or found.is_cut) and len({hit.path for hit in hits}) <= READ_IN_PASSING:
        # Where lines spell `report.type` whole, those with only `type` are mostly something else.
        is_vague = bool(hits) and "." in meant.sought and not is_compound(meant.sought.rpartition(".")[2])
        worst = Standing.DEFINITION if is_vague else Standing.TEST
        lines = [line for line in _of_key(graph, meant.sought) if line.standing <= worst] + lines
    return lines, found.is_cut


def _meaning_it(term: Term, hits: list[Hit]) -> list[Hit]:
    """Without its dashes or its dot, a flag or a class may be any word."""
    if term.form is Form.SELECTOR:
        return [hit for hit in hits if is_compound(hit.name) or _selects(term.text[0], hit)]
    if term.form is not Form.FLAG:
        return hits
    sure = {hit for hit in hits if hit.name == term.text or _declares_flag(hit)}
    parsers = {hit.path for hit in sure if hit.text.is_code}
    return [hit for hit in hits if hit in sure or (hit.path in parsers and is_compound(hit.name))]


def _selects(mark: str, hit: Hit) -> bool:
    is_style = hit.text.file.format in STYLE_FORMATS
    if hit.head.endswith(mark):
        return is_style or hit.region is not None or not hit.head[-2:-1].isalnum()
    attribute = r"(?i)class[^>]*$" if mark == "." else r"""(?i)id\W{0,3}["']$"""
    return not is_style and re.search(attribute, hit.head) is not None and not hit.is_comment


def _declares_flag(hit: Hit) -> bool:
    """Or reads its value, as in `options["dry_run"]` and `args.dry_run`."""
    is_named = hit.literal is not None or (is_compound(hit.name) and hit.head.endswith("."))
    return is_named and ("-" in hit.name or re.search(FLAG_WORDS, hit.head) is not None)


def _of_key(graph: Graph, name: str) -> list[NameLine]:
    """With the lines that only imply it: the steps of a nested key, a route's helpers, the field for a setting."""
    from graphkeep.query.names.places import spelled
    from graphkeep.query.names.rules import Usage

    places = spelled(graph, name, READ_IN_PASSING).places
    return [_line(graph, place.hit, defines=place.usage is Usage.DEFINED) for place in places]


def _of_message(graph: Graph, term: Term, most: int) -> tuple[list[NameLine], bool]:
    """A text that is a whole string goes before one that is a part, and a translation leads on to its key's users."""
    names = spellings_of(term)
    found = search(graph, names, most)
    if not found.hits and (term.is_subject or not term.text.isascii()):
        found = search_the_rest(graph, names, is_locale)
    whole = [hit for hit in found.hits if _is_whole_text(hit)]
    if not found.hits:
        from graphkeep.query.names.filled import with_holes

        found = with_holes(graph, names[0], most)
        whole = found.hits
    is_phrase = " " in term.text or not term.text.isascii()
    as_typed = [hit for hit in found.hits if hit in whole or hit.name.replace("\\", "") == names[0]]
    hits = (as_typed or found.hits) if is_phrase else whole
    lines = [_line(graph, hit, defines=hit in whole) for hit in hits]
    translated = [hit for hit in whole or hits if hit.text.is_translation]
    if not translated:
        return lines, found.is_cut
    from graphkeep.query.names.translated import key_of, uses_of_key

    keys = {(hit.path, hit.line): key_of(hit) for hit in translated}
    lines = [line._replace(note=keys.get((line.hit.path, line.hit.line), "")) for line in lines]
    if not term.is_subject and len(translated) > MAX_KEYS:
        return lines, found.is_cut
    lines = [line if line.standing != Standing.USE else line._replace(standing=Standing.ASIDE) for line in lines]
    uses = [uses_of_key(graph, hit, most) for hit in translated]
    lines += [_line(graph, hit) for used in uses for hit in used.hits]
    return lines, found.is_cut or any(used.is_cut for used in uses)


def _is_whole_text(hit: Hit) -> bool:
    head, tail = hit.head.rstrip(), hit.tail.lstrip(".!?…: \r")
    if hit.text.is_code and not hit.region:
        # Between the tags of a component.
        return (not head or head.endswith(">")) and (tail.startswith("<") or (not tail and " " in hit.name))
    return (not head or head[-1] in "\"'`>:=}") and (not tail or tail[0] in "\"'`<{") and not hit.is_comment


def _by_edges(graph: Graph, meant: Meant, most: int) -> tuple[list[NameLine], bool]:
    """The last word of `Order.total` may be the name of many others, so the places are those that the graph has."""
    from graphkeep.query.relations.calls import Use, callers

    sites = {(symbol.path, symbol.line): Standing.DEFINITION for symbol in meant.declared}
    guessed: dict[tuple[str, int], Standing] = {}
    for symbol in meant.declared:
        found = callers(graph, symbol)
        bound = [edge for edge in graph.edges_to(symbol.id) if edge.kind in (EdgeKind.BINDS, EdgeKind.OVERRIDES)]
        uses: list[Edge | Use] = [*bound, *found.calls, *found.references, *found.possible]
        for use in uses:
            if use.confidence == Confidence.GUESS:
                guessed[use.path, use.line] = Standing.POSSIBLE
            else:
                sites.setdefault((use.path, use.line), Standing.USE)
    guessed = {place: standing for place, standing in guessed.items() if place not in sites}
    # A name in passing has a short list, which every `.get` on an unknown value would fill.
    takes_guesses = meant.term.is_subject or is_compound(meant.sought) or len(guessed) <= GUESSES_IN_PASSING
    if takes_guesses:
        sites |= guessed
    paths = list(dict.fromkeys(path for path, _ in sites))
    keys = {file.key for path in paths[:most] if (file := graph.file_at(path))}
    hits = [hit for hit in search(graph, [meant.sought], most, keys, only_first=True).hits if hit.place in sites]
    lines = [_line(graph, hit, at_best=sites[hit.place]) for hit in hits]
    if meant.term.text != meant.sought:
        lines += [_line(graph, hit) for hit in search(graph, [meant.term.text], most).hits]
    if takes_guesses:
        lines += [_line(graph, hit, at_best=Standing.POSSIBLE) for hit in _unlinked(graph, meant, sites)]
    return lines, len(paths) > most or (bool(guessed) and not takes_guesses)


def _unlinked(graph: Graph, meant: Meant, listed: Iterable[tuple[str, int]]) -> list[Hit]:
    from graphkeep.query.names.unlinked import is_likely, unlinked

    symbol = meant.declared[0]
    places = unlinked(graph, symbol, set(listed)).places
    return [place.hit for place in places if is_compound(meant.sought) or is_likely(place, owner_name(symbol))]


def _line(graph: Graph, hit: Hit, *, defines: bool = False, at_best: Standing = Standing.DEFINITION) -> NameLine:
    file = hit.text.file
    genre = genre_of(graph, file)
    if genre not in TELLING_GENRES:
        standing = Standing.PROSE if genre is Genre.PROSE else Standing.HISTORY
    elif file.is_test or hit.text.is_prose:
        standing = Standing.TEST if file.is_test else Standing.PROSE
    elif defines or (hit.declared and not hit.declared.local):
        standing = Standing.DEFINITION
    else:
        standing = Standing.ASIDE if IMPORT.match(hit.head) or hit.is_comment else Standing.USE
    locales = other_locales(graph, file, hit.name) if hit.text.is_translation and hit.declared else 0
    return NameLine(hit, max(standing, at_best), other_locales=locales, is_possible=at_best is Standing.POSSIBLE)


def _ordered(lines: list[NameLine]) -> list[NameLine]:
    """Each line once, as sure if any search is sure of it. The uses in a file that defines the name go first."""
    lines = sorted(lines, key=lambda line: line.is_possible)
    lines = list({line.hit.place: line for line in reversed(lines)}.values())
    homes = {line.hit.path for line in lines if line.standing is Standing.DEFINITION}
    return sorted(lines, key=lambda line: (line.standing, line.is_possible, line.hit.path not in homes, line.hit.place))


def _is_worth_naming(meant: Meant, lines: list[NameLine], telling: list[NameLine]) -> bool:
    """For a name in passing."""
    term, files = meant.term, len({line.hit.path for line in lines})
    if not telling:
        return bool(meant.declared)
    if term.form is not Form.MESSAGE and not term.is_marked and term.text.isalnum() and term.text[0].isupper():
        # A product's name is mostly in sentences, though a class may have it too.
        in_code = [line for line in lines if line.hit.literal or (line.hit.text.is_code and not line.hit.region)]
        return 2 * len(in_code) >= len(lines) or (bool(meant.declared) and files <= 2)
    if term.form is Form.NAME and not meant.declared and "." in term.text and not is_compound(term.text):
        # `Chart.js` and `os.path` are no keys, which stand in quotes or are given a value.
        return any(line.standing is Standing.DEFINITION or line.hit.literal for line in telling)
    is_defined = bool(meant.declared) or any(line.standing is Standing.DEFINITION for line in telling)
    return is_defined or len({line.hit.path for line in telling}) <= UNDECLARED_FILES


def _is_sure(meant: Meant, lines: list[NameLine]) -> bool:
    term = meant.term
    if term.form is Form.MESSAGE:
        is_whole = lines[0].standing is Standing.DEFINITION
        return (term.is_subject and is_whole) or (" " in term.text and (term.is_subject or is_whole))
    if term.form is Form.WORD:
        # "Done" may be a method, and is more likely an answer.
        is_meant = term.is_marked or (term.text.isupper() and lines[0].standing is Standing.DEFINITION)
        return term.is_subject and is_meant and lines[0].standing < Standing.ASIDE
    # `git push --force` and `follow-up` are as likely words of chat.
    is_plain = term.form is Form.FLAG or term.text.replace("-", "").isalpha()
    return term.is_subject or bool(meant.declared) or not is_plain or (term.is_marked and is_compound(term.text))


def _spots(meant: Meant, telling: list[NameLine]) -> list[tuple[Symbol, int]]:
    """None where it has so many definitions that the ranking must choose."""
    if code := [symbol for symbol in meant.declared if symbol.kind not in PART_KINDS | {SymbolKind.FIELD}]:
        return [(symbol, 0) for symbol in code] if len(code) <= MAX_SPOTS else []
    holders = {line.hit.symbol: line.hit.line for line in reversed(telling) if not line.hit.text.is_translation}
    return list(reversed(holders.items())) if len(holders) <= MAX_SPOTS else []
