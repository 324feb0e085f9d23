"""A question's words by their stems, each with its worth, for matching names, paths and lines."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import REQUEST_WEIGHT, ParsedQuestion
from graphkeep.query.search.scoring import Search
from graphkeep.query.search.stems import parts_in, stem_of
from graphkeep.query.search.vocabulary import translated

MAX_PAIRS = 16


class Wording:
    def __init__(self, question: ParsedQuestion, search: Search) -> None:
        self._search = search
        telling = [word for word, weight in question.words.items() if weight > REQUEST_WEIGHT]
        self.title = set(searchable_prose(question.title).split() + translated(question.title)).intersection(telling)
        self.pairs = list(dict.fromkeys(pairwise(parts_in(question.title))))[:MAX_PAIRS]
        self.worths: dict[str, float] = defaultdict(float)
        for word, worth in search.worths.items():
            self.worths[stem_of(word)] = max(self.worths[stem_of(word)], worth)
        # A file's name may join two words, as `mealplan` does.
        self.in_title = {stem_of(word) for word in (*self.title, *map("".join, self.pairs))}
        self.anywhere = self.in_title.union(map(stem_of, telling))

    @cached_property
    def synonyms(self) -> dict[str, str]:
        """Each with the stem of the word that it stands for."""
        pairs = ((stem_of(other), stem_of(term.word)) for term in self._search.terms for other in term.synonyms)
        return {other: own for other, own in pairs if other not in self.anywhere}
