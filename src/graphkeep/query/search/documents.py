"""Score what is not code: configuration, schemas, style sheets, prose and translations.

Invariant: nothing here changes how code ranks among code.
"""

import heapq
import math
import re
from collections import defaultdict

from graphkeep.core.document_kinds import Format, Role
from graphkeep.query.genres import Genre, genre_of, is_other_locale, text_name
from graphkeep.query.search.mentions import NAMED_FILE_BONUS, Mentions
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import COVERAGE_EXPONENT, NAME_WORD_WEIGHT, SATURATION, Search, file_scores, rarity
from graphkeep.query.search.vocabulary import base_forms
from graphkeep.store.graph import File, Graph

SEARCHED_FILES = 15
SEARCHED_LOCALES = 40
# Added to a file's score. Prose and translations are in a question's own language, so they match it well whether or
# not they answer it.
SCORES = {Genre.STRUCTURED: 0, Genre.PROSE: -4, Genre.HISTORY: -7, Genre.TRANSLATION: -3.5}
# The words by which a question asks for such text, and what that adds.
ASKED_FOR_BY: dict[Genre | Format, list[str]] = {
    Genre.PROSE: "readme doc documentation documented manual guide tutorial".split(),
    Genre.HISTORY: "changelog licence license".split(),
    Genre.TRANSLATION: "translation translate wording locale i18n".split(),
    Format.SQL: "sql schema column".split(),
    **dict.fromkeys([Format.CSS, Format.SCSS, Format.LESS], "css scss sass style stylesheet".split()),
}
ASKED_FOR_SCORES = {Genre.STRUCTURED: 1, Genre.PROSE: 3.5, Genre.HISTORY: 6, Genre.TRANSLATION: 3}
# A user's question rather than a developer's.
HOW_TO = re.compile(r"(?i)\bhow (?:(?:do|can|should) [iy]|to)")
HOW_TO_SCORE = 2.5
# A generated file counts only for being named, so that makes up for its words.
NAMED_GENERATED_SCORE = 9
# For choosing the files to search, a score counts as a factor on their words, to this power.
SCORE_EXPONENT = 0.2
# A word that is a file's name, as `dockerfile` is, names it unless more files of code than this have the word.
MAX_CODE_HOLDERS = 2
# A part of at most this many lines is one with those inside it: a service with its settings, a table with its columns.
UNIT_LINES = 30


class TextSearch:
    """Its scores are on the scale of the search in code, whose words it takes."""

    def __init__(self, graph: Graph, question: ParsedQuestion, code: Search) -> None:
        self._graph, self._question, self._code = graph, question, code
        self._forms = {form: word for word in code.words for form in base_forms(word)}
        self._asked_for = {sort for sort, words in ASKED_FOR_BY.items() if not self._forms.keys().isdisjoint(words)}
        self._is_how_to = HOW_TO.search(question.text.partition("\n")[0]) is not None
        self.holders_by_file = by_word = {word: graph.words.text.holders_by_file([word]) for word in code.words}
        found = graph.files_among({file for holders in by_word.values() for file in holders})
        self._files = {key: file for key, file in found.items() if file.role is not Role.GENERATED}
        self.rarities: dict[str, float] = {}
        self.named = {word: graph.words.text.keys_with_name_word([word]) for word, held in by_word.items() if held}
        self.holders: dict[str, set[int]] = {}  # the scored symbols that have each word
        self.by_file: dict[int, float] = defaultdict(float)
        # One text in forty locales would make each of its words a common one.
        counted = {key: file.symbol_count for key, file in self._files.items() if not file.role}
        files, symbols = len(graph.code_files) + len(counted) + 1, code.total + sum(counted.values()) + 1
        for word, holders in by_word.items():
            if not self._files.keys().isdisjoint(holders):
                numbers, in_code = [holders[file] for file in counted.keys() & holders], code.holders_by_file[word]
                self.rarities[word] = rarity(sum(numbers) + sum(in_code.values()), symbols)
                worth = question.words[word] * rarity(len(numbers) + len(in_code), files)
                for file, score in file_scores(holders, self._files, symbols / files).items():
                    self.by_file[file] += worth * score

    def with_files_named(self, pointed: Mentions) -> Mentions:
        """Those that a plain word names."""
        named = [key for key, file in self._files.items() if self._is_named(file)]
        return pointed._replace(files=dict.fromkeys(named, NAMED_FILE_BONUS / max(len(named), 1)) | pointed.files)

    def _is_named(self, file: File) -> bool:
        name = file.path.rpartition("/")[2].lstrip(".").partition(".")[0]
        word = self._forms.get(name.lower())
        if word is None or file.is_test or genre_of(self._graph, file) is not Genre.STRUCTURED:
            return False
        return len(self._code.holders_by_file[word]) <= MAX_CODE_HOLDERS

    def chosen_files(self, pointed: Mentions) -> dict[File, float]:
        """Those that are pointed at and the best others, with what their genre adds. A text has one locale."""
        named = self._graph.files_among(pointed.homes - self._graph.code_files.keys()).values()
        chosen = {file: NAMED_GENERATED_SCORE if file.role is Role.GENERATED else 0.0 for file in named}
        texts = set(map(text_name, chosen))
        files = [file for file in self._files.values() if not file.role] + self._best_translations()
        scores = {file: self._genre_score(file) for file in files if text_name(file) not in texts}

        def order(file: File) -> tuple[bool, float, str]:
            return file.is_test, -self.by_file[file.key] * math.exp(SCORE_EXPONENT * scores[file]), file.path

        return chosen | {file: scores[file] for file in heapq.nsmallest(SEARCHED_FILES, scores, key=order)}

    def _best_translations(self) -> list[File]:
        """Of each text, the locale that matches best. Telling a path's locale is slow, and there may be thousands."""
        files = sorted((file for file in self._files.values() if file.role), key=lambda file: -self.by_file[file.key])
        least = self.by_file[files[:SEARCHED_LOCALES][-1].key] if files else 0
        leading = (file for file in files if self.by_file[file.key] >= least)
        best: dict[str, File] = {}
        for file in sorted(leading, key=lambda file: (-self.by_file[file.key], is_other_locale(file))):
            best.setdefault(text_name(file), file)
        return list(best.values())

    def _genre_score(self, file: File) -> float:
        genre = genre_of(self._graph, file)
        if genre in self._asked_for or file.format in self._asked_for:
            return SCORES[genre] + ASKED_FOR_SCORES[genre]
        return SCORES[genre] + (HOW_TO_SCORE if self._is_how_to and genre is Genre.PROSE else 0)

    def by_symbol(self, files: list[int]) -> dict[int, float]:
        index, units = self._graph.words.text, self._units(files)
        scores: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        # Each part has the words of its file's path, which are no reason to show it.
        telling: set[int] = set()
        for word, worth in self.rarities.items():
            in_name, own = set(self.named[word]), dict[int, float]()
            for key, strength, is_inherited in index.strengths_for(word, files):
                unit, score = units.get(key, key), SATURATION * strength + (NAME_WORD_WEIGHT if key in in_name else 0)
                own[unit] = max(own.get(unit, 0), score)
                if not is_inherited:
                    telling.add(unit)
            self.holders[word], weight = set(own), self._question.words[word]
            for key, score in own.items():
                scores[key] += weight * worth * score
                covered[key] += weight
        return {key: score * covered[key] ** COVERAGE_EXPONENT for key, score in scores.items() if key in telling}

    def _units(self, files: list[int]) -> dict[int, int]:
        """For each part inside a small one, the outermost such."""
        units = {}
        for file in files:
            unit, end = 0, 0
            for key, line, end_line in self._graph.structure.part_spans(file):
                if end_line <= end:
                    units[key] = unit
                elif end_line - line < UNIT_LINES:
                    unit, end = key, end_line
        return units
