"""How much of a flow question a symbol has, by its name and by what stands around that."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_

from graphkeep.context.chains.wording import MAX_WORDS, Word
from graphkeep.core.model import Symbol
from graphkeep.core.words import ASCII_PART, searchable_prose
from graphkeep.query.search.vocabulary import SHORTEST_STEM, base_forms, synonyms

# Two words that begin alike for this long, and for all but the last letter of one, count as the same.
SHARED_LETTERS = 5
# But `query` is no `queryset`.
LONGEST_ENDING = 2
# A word is worth this share where only a symbol's owner, path or doc has it, or where its name has a synonym.
NEAR_SHARE = 0.55
# A rare word of a question is often only its wording, such as "article" for an entry.
RARITY_EXPONENT = 0.5
UNKNOWN_RARITY = 5
# What runs with no user waiting for it, as a question or a path says it.
UNATTENDED_WORDS = frozenset(
    """
    background schedule scheduled scheduler cron periodic periodically nightly job jobs worker workers task tasks
    commands console cli listeners consumers
    """.split()
)
# Code with one of these in its name or path is a flow of its own, which a question would have to ask for.
VARIANT_WORDS = frozenset(
    """
    test admin bulk batch remove delete destroy cancel undo restore revoke disable migration migrations
    downgrade legacy demo debug preview draft contrib example examples mock
    """.split()
)
# Code that nobody maintains by hand any more, or ever did.
UNMAINTAINED_WORDS = frozenset("deprecated obsolete generated swagger".split())

# A set of bits: for each of the question's words, that something has it at all, and that it has it in its name.
Found = int
NEAR = (1 << MAX_WORDS) - 1
NAMED = NEAR << MAX_WORDS
# Further bits say that it has one of the words above.
VARIANT, UNATTENDED, UNMAINTAINED = (bit << 2 * MAX_WORDS for bit in (1, 2, 4))


class Subject:
    def __init__(self, words: list[Word], rarities: Mapping[str, float]) -> None:
        self.words = words
        self.weights: list[float] = [rarities.get(word.text, UNKNOWN_RARITY) ** RARITY_EXPONENT for word in words]
        self.is_unattended = any(word.text in UNATTENDED_WORDS for word in words)
        self.goal = sum(_bits(place) for place, word in enumerate(words) if word.is_goal)
        self.actor = sum(_bits(place) for place, word in enumerate(words) if word.is_actor)
        # For these words a near match settles nothing: each of a pair wants a step, and many may serve a concept.
        self.unsettled = sum(1 << place for place, word in enumerate(words) if word.is_paired)
        self._forms: dict[str, list[tuple[str, Found]]] = {}  # by their first letters
        self._synonyms: dict[str, Found] = {}
        for place, word in enumerate(words):
            for spelling in word.spellings:
                self._learn(spelling, _bits(place))
        self.share, self.found_in_text = cache(self._share), cache(self._found_in_text)
        self._found_in = cache(self._found_in_word)

    def keep_only(self, found: Found) -> None:
        """Shares are then of the words that it has. One that it has in no name is a concept."""
        self.weights = [weight if found & _bits(place) else 0 for place, weight in enumerate(self.weights)]
        self.unsettled |= NEAR & ~(found >> MAX_WORDS)

    def found_in(self, symbol: Symbol, *, with_doc: bool) -> Found:
        owner = symbol.qualified_name.removesuffix(symbol.name)
        around = self.found_in_text(owner) | (self.found_in_text(symbol.doc) if with_doc else 0)
        named = self.found_in_text(symbol.name) & ~(UNATTENDED | UNMAINTAINED)
        return named | self.found_in_text(symbol.path) & ~NAMED | around & NEAR

    def _found_in_text(self, text: str) -> Found:
        # The index's own splitting costs several times as much, for each name that a process meets first.
        words = ASCII_PART.findall(text) if text.isascii() else searchable_prose(text).split()
        wholes = text.replace("_", "").split(".") if len(words) > 1 and " " not in text and "/" not in text else ()
        return reduce(or_, map(self._found_in, (*words, *wholes)), 0)

    def _share(self, found: Found) -> float:
        """Of all the words' weight."""
        total = 0.0
        for place, weight in enumerate(self.weights):
            if own := found & _bits(place):
                total += weight if own & NAMED else weight * NEAR_SHARE
        return total / (sum(self.weights) or 1)

    def _learn(self, word: str, bits: Found) -> None:
        for form in base_forms(word):
            self._forms.setdefault(form[:SHORTEST_STEM], []).append((form, bits))
        for other in synonyms(word):
            self._synonyms[other] = self._synonyms.get(other, 0) | bits & NEAR

    def _found_in_word(self, spelled: str) -> Found:
        word = spelled.lower()
        found = self._synonyms.get(word, 0)
        for form, bits in self._forms.get(word[:SHORTEST_STEM], ()):
            if found & bits != bits and _are_alike(form, word):
                found |= bits
        if word in VARIANT_WORDS and not found:
            return VARIANT
        if word in UNMAINTAINED_WORDS and not found:
            return UNMAINTAINED
        return found | UNATTENDED if word in UNATTENDED_WORDS else found


def _bits(place: int) -> Found:
    return (1 | 1 << MAX_WORDS) << place


def _are_alike(form: str, word: str) -> bool:
    if len(form) > len(word) + LONGEST_ENDING:
        return False
    shared = max(min(len(form), len(word)) - 1, SHARED_LETTERS)
    return form[:shared] == word[:shared] or (word.startswith(form[:-1]) and form in base_forms(word))
