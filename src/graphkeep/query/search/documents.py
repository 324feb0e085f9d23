"""The part of a ranking that is not code: configuration, schemas, style sheets, prose and translations.

Invariant: nothing here changes how code ranks among code.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import Enum, auto

from graphkeep.documents.kinds import Format, Role
from graphkeep.documents.translations import is_main_locale, text_of
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import (
    COVERAGE_EXPONENT,
    NAME_WORD_WEIGHT,
    SATURATION,
    Search,
    file_scores,
    rarity,
)
from graphkeep.store.graph import File, Graph

SEARCHED_FILES = 15
PROSE_FORMATS = (Format.MARKDOWN, Format.RST, Format.ASCIIDOC)
PROSE_PATH = re.compile(
    r"(?:^|/)(?:docs?|documentation|man)/|(?<!requirements)\.(?:txt|textile|org|tex|\d)$|(?:^|/)[A-Z]+$"
)
# These tell of every feature there has been, and of nothing as it is now.
HISTORY = re.compile(r"(?i)(?:^|/)(?:change_?log|changes|history|news|release[-_]?(?:note)?s|licen[cs]e|authors)\b")
# The words by which a question asks for such text.
PROSE_WORDS = frozenset("readme doc docs documentation documented manual guide tutorial".split())
HISTORY_WORDS = frozenset("changelog licence license".split())
TRANSLATION_WORDS = frozenset("translation translations translate translated wording locale i18n".split())


class Genre(Enum):
    CODE = auto()
    STRUCTURED = auto()  # what a program reads: configuration, a schema, a style sheet
    PROSE = auto()
    HISTORY = auto()
    TRANSLATION = auto()
    GENERATED = auto()


# Prose and translations are in a question's own language, so they match it well whether or not they answer it.
WEIGHTS = {Genre.STRUCTURED: 0.7, Genre.PROSE: 0.35, Genre.HISTORY: 0.15, Genre.TRANSLATION: 0.4, Genre.GENERATED: 0}
ASKED_FOR_BY = {Genre.PROSE: PROSE_WORDS, Genre.HISTORY: HISTORY_WORDS, Genre.TRANSLATION: TRANSLATION_WORDS}
ASKED_FOR_WEIGHT = 0.7


def genre_of(graph: Graph, file: File) -> Genre:
    if file.key in graph.code_files:
        return Genre.CODE
    if file.role:
        return Genre.GENERATED if file.role is Role.GENERATED else Genre.TRANSLATION
    is_prose = file.format in PROSE_FORMATS or PROSE_PATH.search(file.path) is not None
    if HISTORY.search(file.path) and (is_prose or "." not in file.path):
        return Genre.HISTORY
    return Genre.PROSE if is_prose else Genre.STRUCTURED


def one_locale_each(files: Iterable[File]) -> list[File]:
    """Of the locales of one text the main one, or else the first."""
    chosen: dict[str, File] = {}
    for file in files:
        text = text_of(file.path) if file.role is Role.TRANSLATION else ""
        if (text or file.path) not in chosen or is_main_locale(file.path):
            chosen[text or file.path] = file
    return list(chosen.values())


class TextSearch:
    """Its scores are on the scale of the search in code, whose words it takes."""

    def __init__(self, graph: Graph, question: ParsedQuestion, code: Search) -> None:
        self._graph, self._question = graph, question
        by_word = {word: graph.words.text.holders_by_file([word]) for word in code.words}
        found = graph.files_among({file for holders in by_word.values() for file in holders})
        self.files = {key: file for key, file in found.items() if file.role is not Role.GENERATED}
        self.rarities: dict[str, float] = {}
        self.holders: dict[str, set[int]] = {}  # the scored symbols that have each word
        self.by_file: dict[int, float] = defaultdict(float)
        # One text in forty locales would make each of its words a common one.
        counted = {file.key: file.symbol_count for file in one_locale_each(self.files.values())}
        files, symbols = len(graph.code_files) + len(counted), code.total + sum(counted.values())
        for word, holders in by_word.items():
            if not self.files.keys().isdisjoint(holders):
                numbers, in_code = [holders[file] for file in counted.keys() & holders], code.holders_by_file[word]
                self.rarities[word] = rarity(sum(numbers) + sum(in_code.values()), symbols)
                worth = question.words[word] * rarity(len(numbers) + len(in_code), files)
                for file, score in file_scores(holders, self.files, symbols / files).items():
                    self.by_file[file] += worth * score

    def weight(self, file: File) -> float:
        genre = genre_of(self._graph, file)
        is_asked_for = not self._question.words.keys().isdisjoint(ASKED_FOR_BY.get(genre, ()))
        return ASKED_FOR_WEIGHT if is_asked_for else WEIGHTS[genre]

    def best_files(self, weights: Mapping[int, float]) -> list[int]:
        """Of one text, the locale that matches best."""
        best: dict[str, int] = {}
        for key in sorted(self.by_file, key=lambda key: (-self.by_file[key] * weights[key], self._order(key))):
            file = self.files[key]
            best.setdefault((text_of(file.path) if file.role else "") or file.path, key)
            if len(best) == SEARCHED_FILES:
                break
        return list(best.values())

    def _order(self, key: int) -> tuple[bool, str]:
        file = self.files[key]
        return bool(file.role) and not is_main_locale(file.path), file.path

    def by_symbol(self, files: list[int]) -> dict[int, float]:
        index = self._graph.words.text
        scores: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        for word, worth in self.rarities.items() if files else ():
            own = {key: SATURATION * strength for key, strength in index.strengths_for(word, files)}
            for key in index.keys_with_name_word([word], files):
                own[key] += NAME_WORD_WEIGHT
            self.holders[word], weight = set(own), self._question.words[word]
            for key, score in own.items():
                scores[key] += weight * worth * score
                covered[key] += weight
        return {key: score * covered[key] ** COVERAGE_EXPONENT for key, score in scores.items()}
