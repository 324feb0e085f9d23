"""The symbols from which the search for a chain starts."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from graphkeep.context.chains.subject import Subject
from graphkeep.store.graph import Graph
from graphkeep.store.schema import FILE_SHIFT

# The most relevant, those with the question's rarest words in their names, and the relevant ones that are much used.
RELEVANT_SEEDS = 30
NAMED_SEEDS = 20
USED_SEEDS = 15
SEED_WORDS = 3
# So many of the most relevant symbols have their uses counted, each up to this many.
COUNTED_SYMBOLS = 300
COUNTED_USES = 300


class Seeds(NamedTuple):
    keys: set[int]
    fame: dict[int, float]  # how widely each relevant function is used, by tests too, up to 1


def seeds_for(graph: Graph, subject: Subject, relevance: Mapping[int, float]) -> Seeds:
    paths = {key: file.path for key, file in graph.code_files.items() if not file.is_test}
    named: dict[int, float] = defaultdict(float)
    for weight, word in heapq.nlargest(SEED_WORDS, zip(subject.weights, subject.words, strict=True)):
        for key in graph.words.code.keys_with_name_word(word.spellings):
            named[key] += weight + relevance.get(key, 0)
    relevant = _best(relevance, COUNTED_SYMBOLS, paths)
    counts = graph.calls.use_counts(relevant, COUNTED_USES)
    fame = {key: math.log(1 + uses, 1 + COUNTED_USES) for key, uses in counts.items()}
    used = {key: relevance[key] ** 2 * fame[key] for key in fame}
    return Seeds({*relevant[:RELEVANT_SEEDS], *_best(named, NAMED_SEEDS, paths), *_best(used, USED_SEEDS, paths)}, fame)


def _best(scores: Mapping[int, float], number: int, paths: Mapping[int, str]) -> list[int]:
    """In those files. Keys depend on the order of building, so paths settle ties."""
    keys = sorted([key for key in scores if key >> FILE_SHIFT in paths], key=scores.__getitem__, reverse=True)
    leading = [*keys[:number], *takewhile(lambda key: scores[key] == scores[keys[number - 1]], keys[number:])]
    return sorted(leading, key=lambda key: (-scores[key], paths[key >> FILE_SHIFT], key))[:number]
