"""What summaries and notes add to a ranking: the code whose description has the question's words."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping

from graphkeep.core.ids import SymbolId
from graphkeep.core.words import searchable
from graphkeep.query.notes.annotations import annotations_of
from graphkeep.query.search.mentions import Mentions
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import MAX_WORDS, rarity
from graphkeep.store.graph import Graph
from graphkeep.store.schema import FILE_SHIFT

# For the one text with all the words, where the code has none of them. The code's own words give up to 2.
FULL_BONUS = 5.0
# What is left of that where one symbol has them all, or is named.
LEAST_WEIGHT = 0.1
# Below this share of the question, a text only happens to have some of its words.
LEAST_SHARE = 0.3
# Texts with nearly the same share tell little apart, and divide the bonus.
TIE = 0.85
BEST_TEXTS = 12


class Descriptions:
    """A stale summary counts for nothing."""

    def __init__(self, graph: Graph, question: ParsedQuestion) -> None:
        assert graph.annotations is not None
        annotations = annotations_of(graph)
        notes = {-note.number: [note.subject] for note in annotations.notes if not note.is_orphaned}
        subjects = annotations.current_files | notes
        words = heapq.nlargest(MAX_WORDS, question.words, key=question.words.__getitem__)
        texts = {word: subjects.keys() & graph.annotations.holders(word) for word in words}
        rarities = {word: rarity(len(keys), max(len(subjects), len(graph.files))) for word, keys in texts.items()}
        self._worth = {word: question.words[word] * rarities[word] for word in words}
        # The others are translations, and one text seldom has both.
        typed = set(searchable(question.text).split())
        self._wordings = [[word for word in words if (word in typed) == is_typed] for is_typed in (True, False)]
        self._strengths: dict[int, float] = {}  # by a symbol's key
        self.holders: dict[str, set[int]] = defaultdict(set)
        self._credit_subjects(graph, subjects, texts)
        self.files = {key >> FILE_SHIFT for key in self._strengths}
        self.rarities = {word: rarities[word] for word in self.holders}

    def _credit_subjects(self, graph: Graph, subjects: dict[int, list[str]], texts: dict[str, set[int]]) -> None:
        """`texts` has the descriptions that hold each word, and `subjects` the code that each describes."""
        shares = self._shares(texts, self._wordings)
        for text in heapq.nlargest(BEST_TEXTS, sorted(shares), key=shares.__getitem__):
            share = shares[text]
            strength = share**2 / math.sqrt(sum(other >= TIE * share for other in shares.values()))
            described = subjects[text][:BEST_TEXTS] if share >= LEAST_SHARE else []
            for key in filter(None, (graph.key_of(SymbolId(subject)) for subject in described)):
                self._strengths[key] = max(self._strengths.get(key, 0), strength)
                for word in (word for word in texts if text in texts[word]):
                    self.holders[word].add(key)

    def added_to(self, pointed: Mentions, in_code: Mapping[str, set[int]]) -> Mentions:
        """A description counts the more, the less of the question the code says itself."""
        covered = 1 if pointed.is_sure else max(self._shares(in_code, self._wordings[:1]).values(), default=0)
        files, symbols = dict(pointed.files), dict(pointed.symbols)
        for key, strength in self._strengths.items():
            bonuses, place = (symbols, key) if key % (1 << FILE_SHIFT) else (files, key >> FILE_SHIFT)
            bonuses[place] = bonuses.get(place, 0) + FULL_BONUS * strength * max(1 - covered, LEAST_WEIGHT)
        return pointed._replace(files=files, symbols=symbols)

    def _shares(self, holders: Mapping[str, set[int]], wordings: list[list[str]]) -> dict[int, float]:
        """How much of the question each holder has, in the wording that suits it best."""
        best: dict[int, float] = {}
        for words in wordings:
            # Two words of a long question that have a translation are not the whole of it.
            whole = max(sum(self._worth[word] for word in words), sum(self._worth.values()) / 2)
            shares: dict[int, float] = defaultdict(float)
            for word in words:
                for key in holders.get(word, ()):
                    shares[key] += self._worth[word] / whole
            best |= {key: share for key, share in shares.items() if share > best.get(key, 0)}
        return best
