"""A word's beginning that its other forms share, for matching where the index does not."""

from functools import cache

from graphkeep.core.words import IDENTIFIER, words_of

# Longest first.
ENDINGS = (
    "ization", "ations", "ation", "ments", "ating", "ators", "ator", "ated", "ates", "ment", "ions", "ings", "ing",
    "ion", "ies", "ied", "ers", "ate", "er", "ed", "es", "ly", "al", "e", "s", "y",
)  # fmt: skip
# What is left must still tell the word from others.
SHORTEST = 4
SHORT_ENDINGS = (("ing", "e"), ("ed", "e"), ("ss", "ss"), ("s", ""))


@cache
def stem_of(word: str) -> str:
    for ending in ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= SHORTEST:
            if word.endswith("ss"):
                return word
            is_doubled = ending in ("ed", "ing", "er") and stem[-1] == stem[-2] and stem[-1] not in "ls"
            return stem[:-1] if is_doubled else stem
    for ending, replacement in SHORT_ENDINGS:
        if word.endswith(ending) and len(word) >= len(ending) + 2:
            return word.removesuffix(ending) + replacement
    return word


def parts_in(text: str) -> list[str]:
    """Its words in their order, with a name of several as its parts alone."""
    names = (words_of(name).split() for name in IDENTIFIER.findall(text))
    return [word for words in names for word in words[1:] or words]


@cache
def stems_in(name: str) -> tuple[str, ...]:
    return tuple(map(stem_of, parts_in(name)))
