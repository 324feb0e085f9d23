"""Score files, and then the symbols of the best files, by a question's words."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import REQUEST_WEIGHT, ParsedQuestion
from graphkeep.query.search.vocabulary import synonyms
from graphkeep.store.graph import File, Graph

# Only the most telling words of a long question are searched for, and it has enough of them without synonyms.
MAX_WORDS = 40
MAX_WORDS_WITH_SYNONYMS = 16
# A word in more files than this says little, and its synonyms less. Nor do synonyms that are so widespread.
WIDESPREAD_FILES = 500
SYNONYM_WEIGHT = 0.4
NAME_WORD_WEIGHT = 0.2
# BM25's ceiling for one word, as a multiple of its rarity.
SATURATION = 2.2
# Having many of the words says more than having one rare word often.
COVERAGE_EXPONENT = 0.3
# How far a file's size, against the usual one, counts against each word in it.
FILE_SIZE_WEIGHT = 0.4
FILE_SATURATION = 0.7


class Term(NamedTuple):
    word: str
    weight: float
    rarity: float
    synonyms: list[str]
    synonym_rarity: float


class Search:
    def __init__(self, graph: Graph, question: ParsedQuestion) -> None:
        self._graph = graph
        self.total = sum(file.symbol_count for file in graph.code_files.values())
        self.terms: list[Term] = []
        self.by_file: dict[int, float] = defaultdict(float)
        self.holders: dict[str, set[int]] = {}  # the scored symbols that have each word itself
        self.holders_by_file: dict[str, Mapping[int, int]] = {}
        self.named: dict[str, list[int]] = {}  # all the symbols with each word in their name
        self.worths: dict[str, float] = {}  # each word's weight times its rarity among files
        self.words = words = self._most_telling(question)
        for word in words:
            has_synonyms = len(words) <= MAX_WORDS_WITH_SYNONYMS and question.words[word] > REQUEST_WEIGHT
            self._add(word, question.words[word], [s for s in synonyms(word) if s not in words] if has_synonyms else [])

    def by_symbol(self, files: Iterable[int]) -> dict[int, float]:
        within = list(files)
        scores: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        for term in self.terms:
            own = self._scores([term.word], term.rarity, within, self.named[term.word])
            self.holders[term.word] = set(own)
            named = self._graph.words.code.keys_with_name_word(term.synonyms) if term.synonym_rarity else []
            for key, score in self._scores(term.synonyms, term.synonym_rarity, within, named).items():
                own[key] = max(own.get(key, 0), SYNONYM_WEIGHT * score)
            for key, score in own.items():
                scores[key] += term.weight * score
                covered[key] += term.weight
        return {key: score * covered[key] ** COVERAGE_EXPONENT for key, score in scores.items()}

    def _scores(self, words: list[str], rarity: float, files: list[int], named: list[int]) -> dict[int, float]:
        """Several words count as one, of this rarity."""
        if not rarity:
            return {}
        index = self._graph.words.code
        scores = {key: min(score, SATURATION * rarity) for key, score in index.scores_for(words, files)}
        for key in scores.keys() & named:
            scores[key] += NAME_WORD_WEIGHT * rarity
        return scores

    def _most_telling(self, question: ParsedQuestion) -> list[str]:
        """A title's words come first, however common they are."""
        weights, title = question.words, set(searchable_prose(question.title).split())
        if len(weights) <= MAX_WORDS:
            return list(weights)
        counts = {word: number for word in weights if (number := self._graph.words.code.count(word))}
        return heapq.nlargest(
            MAX_WORDS, counts, key=lambda w: (w in title, weights[w] * rarity(counts[w], self.total), w)
        )

    def _add(self, word: str, weight: float, others: list[str]) -> None:
        index = self._graph.words.code
        own = self.holders_by_file[word] = index.holders_by_file([word])
        self.named[word] = index.keys_with_name_word([word]) if own else []
        self.worths[word] = weight * rarity(len(own) or 1, len(self._graph.code_files))
        others = others if len(own) <= WIDESPREAD_FILES else []
        near = index.holders_by_file(others)
        if own and len(near) > WIDESPREAD_FILES:
            others, near = [], Counter()
        if not own and not near:
            return
        holders, near_holders = sum(own.values()), sum(near.values())
        own_rarity = rarity(holders, self.total) if own else 0
        near_rarity = rarity(holders + near_holders, self.total) if near else 0
        self.terms.append(Term(word, weight, own_rarity, others, near_rarity))
        scores = self._file_scores(own, len(own))
        for file, score in self._file_scores(near, len(own.keys() | near.keys())).items():
            scores[file] = max(scores.get(file, 0), SYNONYM_WEIGHT * score)
        for file, score in scores.items():
            self.by_file[file] += weight * score

    def _file_scores(self, holders: Mapping[int, int], spread: int) -> dict[int, float]:
        files = self._graph.code_files
        worth = rarity(spread, len(files))
        usual_size = self.total / max(len(files), 1)
        return {file: worth * score for file, score in file_scores(holders, files, usual_size).items()}


def file_scores(holders: Mapping[int, int], files: Mapping[int, File], usual_size: float) -> dict[int, float]:
    """BM25 over whole files, with symbols for words: how many have one word, out of how many. It lacks the rarity."""
    return {
        file: number / (number + FILE_SATURATION + FILE_SIZE_WEIGHT * files[file].symbol_count / usual_size)
        for file, number in holders.items()
        if file in files
    }


def rarity(holders: int, total: int) -> float:
    return math.log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))
