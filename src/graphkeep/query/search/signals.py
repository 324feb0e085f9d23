"""What speaks for a file or a passage as the place that a question is about, and how much each sign weighs.

A score is the sum of the signals times their weights, and is the logarithm of odds. `benchmarks/context` fits the
weights.
"""

import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple, TypeVar

K = TypeVar("K")


class FileSignals(NamedTuple):
    """A share is of the question's words, each by its rarity. A relative one is 1 for the best file of code."""

    words: float  # BM25, relative
    rarest_word: float  # of the title's words that it has
    best_symbol: float  # BM25, relative
    symbol_share: float  # the most that one symbol has
    symbol_name: float  # the most in one symbol's name, relative
    phrases: float  # two words of the title, one after the other
    name: float  # how much of its name is in the title
    name_anywhere: float  # or in the whole question
    name_synonyms: float
    path_share: float
    folders: float  # how much of the last two is in the title
    named_symbol: float  # the question spells a symbol of it, or quotes it
    named_file: float
    named_type: float  # by a plain word of the title
    named_function: float
    commit_share: float
    closest_commit: float
    similar_commits: float  # relative
    recent_similar_commits: float
    freshness: float
    lines: float
    symbols: float
    is_document: float
    is_migration: float
    is_aside: float


class PassageSignals(NamedTuple):
    """A relative one is 1 for the best passage of its file. Words that the whole file has count little."""

    words: float  # BM25, relative
    share: float
    best_line: float  # relative
    after_match: float  # the words of the passage before it in its symbol, relative
    near_match: float
    phrases: float
    exact: float  # it has a name or a quotation letter for letter
    synonyms: float
    owner: float  # its symbol's BM25, relative
    owner_name: float  # how much of that name is in the question
    named_owner: float
    owner_size: float
    lines: float
    is_type: float
    comments: float
    imports: float


FILE_WEIGHTS = FileSignals(
    words=1.7,
    rarest_word=0.4,
    best_symbol=1.9,
    symbol_share=0.6,
    symbol_name=0.4,
    phrases=0.4,
    name=0.3,
    name_anywhere=0.9,
    name_synonyms=1.6,
    path_share=1.4,
    folders=1.1,
    named_symbol=2,
    named_file=3.5,
    named_type=2,
    named_function=1,
    commit_share=2.5,
    closest_commit=0.6,
    similar_commits=0.6,
    recent_similar_commits=1,
    freshness=1.1,
    lines=0.6,
    symbols=-1.2,
    is_document=0.2,
    is_migration=-1.2,
    is_aside=-3,
)
# For a title with a text below it, as an issue has.
REPORT_WEIGHTS = FILE_WEIGHTS._replace(
    words=2.2,
    best_symbol=2.4,
    name_anywhere=0.3,
    named_symbol=0.9,
    commit_share=0,
    freshness=0.1,
    lines=0.2,
    symbols=1.1,
    is_document=-2.4,
    is_aside=-4.4,
)
PASSAGE_WEIGHTS = PassageSignals(
    words=1.5,
    share=1.4,
    best_line=0.2,
    after_match=0.4,
    near_match=0.7,
    phrases=0.7,
    exact=0.6,
    synonyms=0.9,
    owner=0.7,
    owner_name=0.7,
    named_owner=1.3,
    owner_size=0.1,
    lines=0.4,
    is_type=-0.4,
    comments=-0.7,
    imports=-2.3,
)


def score(signals: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, signals, weights)))


def chances(scores: Mapping[K, float]) -> dict[K, float]:
    """They add up to 1."""
    best = max(scores.values(), default=0)
    odds = {key: math.exp(value - best) for key, value in scores.items()}
    total = sum(odds.values())
    return {key: value / total for key, value in odds.items()}
