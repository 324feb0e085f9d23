"""The lines that spell a name, in code and in documents."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from graphkeep.core.model import Symbol
from graphkeep.core.words import IDENTIFIER, words_of
from graphkeep.documents.kinds import Role
from graphkeep.documents.translations import is_main_locale, text_of
from graphkeep.query.text import MAX_LINE_CHARS
from graphkeep.store.graph import File, Graph

# A word that more files spell is no name that joins them.
MAX_FILES = 300


class Usage(StrEnum):
    DEFINED = "defined"
    READ = "read"
    SET = "set"
    MENTIONED = "mentioned"


class Place(NamedTuple):
    path: str
    line: int
    text: str  # masked, and of a long line only the part with the name
    symbol: Symbol  # the innermost symbol or part around it, or else the file
    usage: Usage
    other_locales: int = 0  # that spell it too


def places_spelling(graph: Graph, name: str, max_files: int = MAX_FILES) -> list[Place]:
    """Production files come first, by path. No more is read once `max_files` have been found to spell it."""
    if not name.strip():
        return []
    # The name comes first, since `re` then skips to each occurrence without trying every position.
    pattern = re.compile(rf"{re.escape(name)}(?<![\w].{{{len(name)}}})(?!\w)")
    likely, others = _candidates(graph, name)
    for files in (likely, others):
        if found := list(islice(filter(None, _by_file(graph, files, pattern, name)), max_files)):
            return [place for places in found for place in places]
    return []


def _candidates(graph: Graph, name: str) -> tuple[list[File], list[File]]:
    """The files that may spell it: first those that have a place in any answer, then generated ones and locales."""
    phrases = list(filter(None, map(_phrase, IDENTIFIER.findall(name))))
    indexed = graph.files_with_phrases(phrases) if phrases else graph.files.keys()
    likely: list[File] = []
    others: list[File] = []
    for file in sorted(graph.files.values(), key=lambda file: file.is_test):
        if not file.skipped and (file.key in indexed or not file.symbol_count):
            is_likely = is_main_locale(file.path) if file.role is Role.TRANSLATION else file.role is Role.ORDINARY
            (likely if is_likely else others).append(file)
    return likely, others


def _phrase(identifier: str) -> str:
    """Its parts are in the index also where it is part of a longer name. Stop words and single letters are not."""
    words = words_of(identifier).split()
    return " ".join(words[1:] if identifier.isascii() else words[:1]) or " ".join(words[:1])


def _by_file(graph: Graph, files: Iterable[File], pattern: re.Pattern[str], name: str) -> Iterator[list[Place]]:
    shown: set[str] = set()
    for file in files:
        text = text_of(file.path) if file.role is Role.TRANSLATION else ""
        if text in shown or not (places := _places_in(graph, file, pattern, name)):
            continue
        if text:
            shown.add(text)
            others = (f for f in graph.files.values() if f.role is Role.TRANSLATION and f is not file)
            locales = sum(bool(pattern.search(_text(graph, f))) for f in others if text_of(f.path) == text)
            places = [place._replace(other_locales=locales) for place in places]
        yield places


def _text(graph: Graph, file: File) -> str:
    return "\n".join(graph.read_lines(file.path) or [])


def _places_in(graph: Graph, file: File, pattern: re.Pattern[str], name: str) -> list[Place]:
    lines = graph.read_lines(file.path) or []
    matches = [(n, match) for n, line in enumerate(lines, 1) if name in line and (match := pattern.search(line))]
    symbols = graph.symbols_in(file.path) if matches else []
    places = []
    for number, match in matches:
        around = [symbol for symbol in symbols if symbol.first_line <= number <= symbol.end_line] or symbols[:1]
        is_defined = around[-1].line == number and around[-1].name == name
        usage = Usage.DEFINED if is_defined else Usage.MENTIONED
        places.append(Place(file.path, number, _part_with(match), around[-1], usage))
    return places


def _part_with(match: re.Match[str]) -> str:
    line = match.string.rstrip()
    start = max(match.start() - MAX_LINE_CHARS // 2, 0) if len(line) > MAX_LINE_CHARS else 0
    is_cut = start + MAX_LINE_CHARS < len(line)
    return ("…" if start else "") + line[start : start + MAX_LINE_CHARS].strip() + ("…" if is_cut else "")
