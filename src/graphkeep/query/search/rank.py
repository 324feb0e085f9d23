"""Rank symbols for a question: by their own words, by their file's, and by being pointed at."""

import heapq
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Match, Symbol
from graphkeep.query.relations.routes import handlers_of
from graphkeep.query.search.mentions import Mentions, mentions
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import Search
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

if TYPE_CHECKING:
    from graphkeep.query.search.annotated import Descriptions

# Symbols are scored in the best files only, so that a large repository costs little more than a small one.
SEARCHED_FILES = 60
CANDIDATES = 300

TEST_WEIGHT = 0.3
# A question about tests wants them, though still with the code that they test.
ASKED_FOR_TEST_WEIGHT = 0.6
SIDE_FOLDERS = ("doc/", "docs/", "example/", "examples/", "vendor/", "third_party/")
SIDE_WEIGHT = 0.5
KIND_WEIGHTS = {SymbolKind.FILE: 0.7, SymbolKind.VARIABLE: 0.8}
LOCAL_WEIGHT = 0.5
# BM25 favours the shortest text, but a two-line wrapper explains less than the function behind it.
FULL_SIZE_LINES = 60
SIZE_EXPONENT = 0.08
# Each further symbol from one file counts less, so that an answer that spans files shows them all.
SAME_FILE_DECAY = 0.93


class Ranking(NamedTuple):
    matches: list[Match]
    words: dict[str, float]  # how telling each searched word is
    mentions: Mentions
    found_by: dict[str, set[int]]  # the keys of the leading matches that have each word
    relevance: dict[int, float]  # of every scored symbol by its key, where the best has 1


def rank(graph: Graph, question: ParsedQuestion, limit: int) -> Ranking:
    files, search, pointed = graph.files, Search(graph, question), mentions(graph, question)
    test_weight = ASKED_FOR_TEST_WEIGHT if any(word.startswith("test") for word in question.words) else TEST_WEIGHT
    described = _descriptions(graph, question)
    wanted = {*pointed.files, *(key >> FILE_SHIFT for key in pointed.symbols)}.intersection(files)
    wanted.update(described.files if described else ())
    weights = {key: _file_weight(files[key], test_weight) for key in {*search.by_file, *wanted}}
    searched = heapq.nlargest(
        SEARCHED_FILES, search.by_file, key=lambda k: (search.by_file[k] * weights[k], files[k].path)
    )
    by_symbol = search.by_symbol(wanted.union(searched))
    rarities, holders = {term.word: term.rarity for term in search.terms if term.rarity}, search.holders
    if described:
        pointed, rarities = described.added_to(pointed, holders), described.rarities | rarities
        holders = holders | {word: keys | holders.get(word, set()) for word, keys in described.holders.items()}
    scored = _scores(graph, by_symbol, search.by_file, pointed, weights)
    leading = heapq.nsmallest(
        max(CANDIDATES, 2 * limit), scored, key=lambda k: (-scored[k], files[k >> FILE_SHIFT].path, k)
    )
    matches = _ordered(graph, leading, scored, test_weight)[:limit]
    best = max(scored.values(), default=0) or 1
    return Ranking(
        _handlers_first(graph, question, pointed, [match for _, match in matches])[:limit],
        rarities,
        pointed,
        _found_by(graph, {key for key, _ in matches}, holders),
        {key: value / best for key, value in scored.items()},
    )


def _scores(
    graph: Graph, by_symbol: dict[int, float], by_file: dict[int, float], pointed: Mentions, weights: dict[int, float]
) -> dict[int, float]:
    best_symbol, best_file = max(by_symbol.values(), default=0) or 1, max(by_file.values(), default=0) or 1

    def score(key: int) -> float:
        file = key >> FILE_SHIFT
        by_words = by_symbol.get(key, 0) / best_symbol + by_file.get(file, 0) / best_file
        return (by_words + pointed.symbols.get(key, 0) + pointed.files.get(file, 0)) * weights[file]

    files, keys = graph.files, {*by_symbol, *pointed.symbols, *(file << FILE_SHIFT for file in pointed.files)}
    return {key: score(key) for key in keys if key >> FILE_SHIFT in files}


def _found_by(graph: Graph, matches: set[int], holders: dict[str, set[int]]) -> dict[str, set[int]]:
    # Tests and their fixtures hold every word there is.
    shown = {key for key in matches if not graph.files[key >> FILE_SHIFT].is_test} or matches
    return {word: shown & keys for word, keys in holders.items()}


def _descriptions(graph: Graph, question: ParsedQuestion) -> "Descriptions | None":
    if not graph.annotations:
        return None
    from graphkeep.query.search.annotated import Descriptions

    return Descriptions(graph, question)


def _handlers_first(graph: Graph, question: ParsedQuestion, pointed: Mentions, matches: list[Match]) -> list[Match]:
    """Only a stack trace says more than a request about where to look."""
    handlers = handlers_of(graph, pointed.routes, question.requests)
    others = [match for match in matches if all(match.symbol.id != handler.id for handler in handlers)]
    score, place = matches[0].score if matches else 1, 1 if pointed.trace else 0
    return [*others[:place], *(Match(handler, score) for handler in handlers), *others[place:]]


def _file_weight(file: File, test_weight: float) -> float:
    if file.is_test:
        return test_weight
    return SIDE_WEIGHT if file.path.startswith(SIDE_FOLDERS) or "/vendor/" in file.path else 1.0


def _symbol_weight(symbol: Symbol, test_weight: float) -> float:
    weight = KIND_WEIGHTS.get(symbol.kind, 1) * (LOCAL_WEIGHT if symbol.local else 1)
    weight *= test_weight if symbol.in_test else 1
    size = min(symbol.end_line - symbol.line + 1, FULL_SIZE_LINES)
    return weight * float((size / FULL_SIZE_LINES) ** SIZE_EXPONENT)


def _ordered(graph: Graph, keys: list[int], scored: dict[int, float], test_weight: float) -> list[tuple[int, Match]]:
    symbols = graph.symbols_by_key(keys)
    weighted = [
        (key, Match(symbol, scored[key] * _symbol_weight(symbol, test_weight)))
        for key in keys
        if (symbol := symbols.get(key))
    ]
    seen: set[SymbolId] = set()
    taken: dict[str, int] = defaultdict(int)
    spread = []
    for key, (symbol, score) in sorted(weighted, key=lambda pair: -pair[1].score):
        if symbol.id not in seen:
            seen.add(symbol.id)
            spread.append((key, Match(symbol, score * SAME_FILE_DECAY ** taken[symbol.path])))
            taken[symbol.path] += 1
    return sorted(spread, key=lambda pair: -pair[1].score)
