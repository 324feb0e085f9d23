"""Choose the files that a question may be about, and measure the signals of each.

Invariant: no document changes the signals of code.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import chain

from graphkeep import languages
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.core.words import searchable_prose
from graphkeep.documents.purposes import is_migration
from graphkeep.query.search.aside import is_aside
from graphkeep.query.search.documents import TextSearch
from graphkeep.query.search.history import History
from graphkeep.query.search.mentions import Mentions
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import Search, rarity
from graphkeep.query.search.signals import FileSignals
from graphkeep.query.search.stems import stem_of, stems_in
from graphkeep.query.search.wording import Wording
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

# Only the best files are measured, so that a large repository costs little more than a small one.
BY_WORDS = 45
TESTS = 6
# By each of a file's name, its phrases and its commits.
BY_OTHER_SIGNS = 10
# However much better a document matches than the best code, it counts for at most this many times as much.
MAX_LEAD = 1.3
MAX_TITLE_NAMES = 20
# Beside those that a language imports by their folder's name, a file router's files are known by their folder.
ROUTED_NAMES = ("page", "+page", "route")


class FileSearch:
    def __init__(self, graph: Graph, question: ParsedQuestion, code: Search, text: TextSearch) -> None:
        self._graph, self._question, self._code, self._text = graph, question, code, text
        self.wording = Wording(question, code)
        self._history = History(graph.commits, {word: question.words[word] for word in code.words})
        self._in_names = _sums(code.worths, code.named, text.named)
        self._phrases = self._phrase_scores()
        self._types, self._functions = self._named_by_title()

    def code_candidates(self) -> set[int]:
        files, by_file, history = self._graph.code_files, self._code.by_file, self._history
        own = {key: file.path for key, file in files.items() if not file.is_test}
        by_name = {key >> FILE_SHIFT: worth for key, worth in self._in_names.items() if not key % (1 << FILE_SHIFT)}
        by_commits = [
            {key: scores[path] for key, path in own.items() if path in scores} if by_file and scores else {}
            for scores in (history.coverage, history.similar)
        ]

        def best(scores: Mapping[int, float], number: int, among: Iterable[int] = own) -> list[int]:
            keys = scores.keys() & among
            return heapq.nlargest(number, keys, key=lambda key: (scores[key], by_file.get(key, 0), files[key].path))

        others = (by_name, self._phrases, self._types, self._functions, *by_commits)
        tests = best(by_file, TESTS, files.keys() - own.keys())
        return {*best(by_file, BY_WORDS), *tests, *chain(*(best(scores, BY_OTHER_SIGNS) for scores in others))}

    def signals(self, files: list[File], pointed: Mentions) -> dict[File, FileSignals]:
        """But for those that need a search among their symbols."""
        code, text, history, wording = self._code, self._text, self._history, self.wording
        title = sum(worth for word, worth in code.worths.items() if word in wording.title) or 1
        keys = [file.key for file in files]
        words = self._relative(files, {key: code.by_file.get(key) or text.by_file.get(key, 0) for key in keys})
        names = self._relative(files, _best_by_file({k: v for k, v in self._in_names.items() if k % (1 << FILE_SHIFT)}))
        similar = self._relative(files, {file.key: history.similar.get(file.path, 0) for file in files})
        named, lines = _best_by_file(pointed.symbols), self._graph.structure.line_counts(keys)
        rarest = self._rarest_words(keys)

        def of(file: File) -> FileSignals:
            key, path = file.key, file.path
            name, folders = _name_and_folders(path)
            in_path = wording.in_title.intersection(map(stem_of, searchable_prose(path).split()))
            return FileSignals(
                words=words.get(key, 0),
                rarest_word=rarest.get(key, 0),
                best_symbol=0,
                symbol_share=0,
                symbol_name=names.get(key, 0),
                phrases=math.log1p(self._phrases.get(key, 0)),
                name=_share(name, wording.in_title),
                name_anywhere=_share(name, wording.anywhere),
                name_synonyms=_share(name, wording.synonyms),
                path_share=sum(wording.worths.get(stem, 0) for stem in sorted(in_path)) / title,
                folders=_share(folders, wording.in_title),
                named_symbol=named.get(key, 0),
                named_file=pointed.files.get(key, 0),
                named_type=self._types.get(key, 0) / math.sqrt(title),
                named_function=self._functions.get(key, 0) / math.sqrt(title),
                commit_share=history.coverage.get(path, 0),
                closest_commit=history.closest.get(path, 0),
                similar_commits=math.sqrt(similar.get(key, 0)),
                recent_similar_commits=math.log1p(history.lately.get(path, 0)),
                freshness=history.freshness.get(path, 0),
                lines=math.log(lines.get(key, 0) + 5) / 5,
                symbols=math.log1p(file.symbol_count) / 5,
                is_document=key not in self._graph.code_files,
                is_migration=is_migration(path),
                is_aside=is_aside(file, wording.in_title),
            )

        return {file: of(file) for file in files}

    def with_symbols(self, signals: dict[File, FileSignals], by_symbol: dict[int, float]) -> dict[File, FileSignals]:
        """`by_symbol` has the scores of those files' symbols."""
        code, best = self._code, self._relative(list(signals), _best_by_file(by_symbol))
        shares, whole = _best_by_file(_sums(code.worths, code.holders, self._text.holders)), sum(code.worths.values())
        return {
            file: found._replace(best_symbol=best.get(file.key, 0), symbol_share=shares.get(file.key, 0) / (whole or 1))
            for file, found in signals.items()
        }

    def _relative(self, files: list[File], scores: Mapping[int, float]) -> dict[int, float]:
        code = [file.key for file in files if file.key in self._graph.code_files and not file.is_test]
        best = max((scores.get(key, 0) for key in code), default=0) or max(scores.values(), default=0) or 1
        return {key: min(value / best, MAX_LEAD) for key, value in scores.items()}

    def _rarest_words(self, files: list[int]) -> dict[int, float]:
        found: dict[int, float] = {}
        total = len(self._graph.code_files)
        for word in self.wording.title.intersection(self._code.words):
            in_code = self._code.holders_by_file[word]
            worth = rarity(len(in_code) or 1, total) / math.log(total + 2)
            for key in files:
                if key in in_code or key in self._text.holders_by_file[word]:
                    found[key] = max(found.get(key, 0), worth)
        return found

    def _phrase_scores(self) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        index = self._graph.words
        for pair in self.wording.pairs:
            forms = [" ".join(pair), "".join(pair)]
            in_code = index.code.holders_by_file(forms)
            worth = rarity(len(in_code) or 1, len(self._graph.code_files))
            for key, number in chain(in_code.items(), index.text.holders_by_file(forms).items()):
                scores[key] += worth * number / (number + 0.5)
        return scores

    def _named_by_title(self) -> tuple[dict[int, float], dict[int, float]]:
        """The files of the types, and of the functions, whose name is a word of the title. A namesake takes from it."""
        types: dict[int, float] = {}
        functions: dict[int, float] = {}
        files = self._graph.code_files
        for name in list(dict.fromkeys(re.findall(r"\w+", self._question.title)))[:MAX_TITLE_NAMES]:
            worth = self._code.worths.get(name.lower().replace("_", ""))
            rows = self._graph.structure.keys_named(name) if worth else []
            homes = [(key >> FILE_SHIFT, kind) for key, full, kind in rows if full.rpartition(".")[2] == name]
            for found, kinds in ((types, TYPE_KINDS), (functions, CALLABLE_KINDS)):
                keys = {key for key, kind in homes if kind in kinds and key in files and not files[key].is_test}
                for key in keys:
                    found[key] = max(found.get(key, 0), math.sqrt((worth or 0) / len(keys)))
        return types, functions


def _sums(worths: Mapping[str, float], *holders: Mapping[str, Iterable[int]]) -> dict[int, float]:
    """For each symbol, the worth of the words that it has."""
    sums: dict[int, float] = defaultdict(float)
    for word, keys in chain(*(table.items() for table in holders)):
        for key in keys:
            sums[key] += worths[word]
    return sums


def _best_by_file(by_symbol: Mapping[int, float]) -> dict[int, float]:
    best: dict[int, float] = {}
    for key, value in by_symbol.items():
        if value > best.get(key >> FILE_SHIFT, 0):
            best[key >> FILE_SHIFT] = value
    return best


def _name_and_folders(path: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    folders, name = path.split("/")[:-1], languages.module_name(path).lstrip(".").partition(".")[0]
    return stems_in(folders[-1] if folders and name in ROUTED_NAMES else name), stems_in(" ".join(folders[-2:]))


def _share(stems: tuple[str, ...], asked: Container[str]) -> float:
    return sum(stem in asked for stem in stems) / len(stems) if stems else 0
