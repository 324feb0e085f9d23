"""Rank symbols for a question: by their own words, by their file's, and by being named outright."""

import heapq
import math
from collections import defaultdict
from typing import NamedTuple

from graphkeep.know.question import Question
from graphkeep.model import Match, Symbol
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

# Only the most telling words of a long question are searched for.
MAX_WORDS = 48
MAX_NAMES = 60
CANDIDATES = 300

NAME_WORD_WEIGHT = 0.4
FILE_WEIGHT = 1.0
NAMED_SYMBOL_BONUS = 0.35
NAMED_FILE_BONUS = 0.5
TEST_WEIGHT = 0.3
# A question about tests wants them, though still with the code that they test.
ASKED_FOR_TEST_WEIGHT = 0.6
SIDE_FOLDERS = ("doc/", "docs/", "example/", "examples/", "vendor/", "third_party/")
SIDE_WEIGHT = 0.5
KIND_WEIGHTS = {"file": 0.7, "variable": 0.8}
LOCAL_WEIGHT = 0.5
# BM25 favours the shortest text, but a two-line wrapper explains less than the function behind it.
FULL_SIZE_LINES = 60
SIZE_EXPONENT = 0.08
# Each further symbol from one file counts less, so that an answer that spans files shows them all.
SAME_FILE_DECAY = 0.93


class Ranking(NamedTuple):
    matches: list[Match]
    words: dict[str, float]  # how telling each searched word is
    names_code: bool  # the question spells out a symbol or file of the repository
    found_by: dict[str, set[int]]  # the keys of the leading matches that have each word


def rank(graph: Graph, question: Question, limit: int) -> Ranking:
    files = graph.files
    total = sum(file.symbol_count for file in files.values())
    counts = {word: number for word in question.words if (number := graph.count_word(word))}
    rarity = {word: _rarity(number, total) for word, number in counts.items()}
    words = heapq.nlargest(MAX_WORDS, counts, key=lambda word: (question.words[word] * rarity[word], word))

    by_symbol: dict[int, float] = defaultdict(float)
    by_file: dict[int, float] = defaultdict(float)
    holders: dict[str, list[int]] = {}
    for word in words:
        weight, scores = question.words[word], graph.scores_for_word(word)
        holders[word] = [key for key, _ in scores]
        for key, score in scores:
            by_symbol[key] += weight * score
        for key in graph.keys_with_word_in_name(word):
            by_symbol[key] += weight * rarity[word] * NAME_WORD_WEIGHT
        for file, score in _file_scores(holders[word], files, total).items():
            by_file[file] += weight * score

    named_symbols, named_files = _named_symbols(graph, question), _named_files(graph, question)
    best_symbol, best_file = max(by_symbol.values(), default=0) or 1, max(by_file.values(), default=0) or 1
    about_tests = any(word.startswith("test") for word in question.words)
    file_scores = {key: FILE_WEIGHT * by_file.get(key, 0) / best_file + named_files.get(key, 0) for key in files}
    weights = {key: _file_weight(file, about_tests) for key, file in files.items()}
    scored = {
        key: (by_symbol.get(key, 0) / best_symbol + named_symbols.get(key, 0) + file_scores[file]) * weights[file]
        for key in {*by_symbol, *named_symbols, *(file << FILE_SHIFT for file in named_files)}
        if (file := key >> FILE_SHIFT) in files
    }
    cut = min(heapq.nlargest(max(CANDIDATES, 2 * limit), scored.values()), default=0)
    leading = sorted(
        (key for key in scored if scored[key] >= cut), key=lambda k: (-scored[k], files[k >> FILE_SHIFT].path, k)
    )
    matches = _ordered(graph, leading[: max(CANDIDATES, 2 * limit)], scored)[:limit]
    # Tests and their fixtures hold every word there is.
    keys = {key for key, _ in matches if not files[key >> FILE_SHIFT].is_test} or {key for key, _ in matches}
    return Ranking(
        [match for _, match in matches],
        {word: rarity[word] for word in words},
        bool(named_symbols or named_files),
        {word: keys.intersection(holders[word]) for word in words},
    )


def _rarity(holders: int, total: int) -> float:
    return math.log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))


def _file_scores(keys: list[int], files: dict[int, File], total_symbols: int) -> dict[int, float]:
    """BM25 over whole files, with symbols for words: how many have this word, out of how many."""
    holders: dict[int, int] = defaultdict(int)
    for key in keys:
        holders[key >> FILE_SHIFT] += 1
    rarity, usual_size = _rarity(len(holders), len(files)), total_symbols / len(files)
    return {
        file: rarity * number / (number + 0.5 + 0.5 * files[file].symbol_count / usual_size)
        for file, number in holders.items()
        if file in files
    }


def _file_weight(file: File, about_tests: bool) -> float:
    if file.is_test:
        return ASKED_FOR_TEST_WEIGHT if about_tests else TEST_WEIGHT
    return SIDE_WEIGHT if file.path.startswith(SIDE_FOLDERS) or "/vendor/" in file.path else 1.0


def _named_symbols(graph: Graph, question: Question) -> dict[int, float]:
    """A name that many symbols share says less about each of them."""
    bonus: dict[int, float] = {}
    for dotted in question.names[:MAX_NAMES]:
        name = dotted.rpartition(".")[2]
        named = [(key, full) for key, full in graph.keys_named(name) if full.rpartition(".")[2] == name]
        owned = [key for key, full in named if "." in full and f".{dotted}".endswith(f".{full}")]
        keys = owned or [key for key, _ in named]
        for key in keys:
            bonus[key] = max(bonus.get(key, 0), NAMED_SYMBOL_BONUS * (2 if owned else 1) / math.sqrt(len(keys)))
    return bonus


def _named_files(graph: Graph, question: Question) -> dict[int, float]:
    """A path counts by its longest ending that is in the repository, since traces come from other machines."""
    by_name = defaultdict(list)
    for file in graph.files.values() if question.paths else ():
        by_name[file.path.rpartition("/")[2]].append(file)
    bonus: dict[int, float] = {}
    for path in question.paths:
        namesakes = by_name.get(path.rpartition("/")[2], [])
        fitting = [f for f in namesakes if f"/{path}".endswith(f"/{f.path}") or f"/{f.path}".endswith(f"/{path}")]
        fitting = fitting or [f for f in namesakes if path.split("/")[-2:] == f.path.split("/")[-2:]]
        bonus |= {file.key: NAMED_FILE_BONUS / len(fitting) for file in fitting}
    return {key: value / math.sqrt(len(bonus)) for key, value in bonus.items()}


def _symbol_weight(symbol: Symbol) -> float:
    weight = KIND_WEIGHTS.get(symbol.kind, 1) * (LOCAL_WEIGHT if symbol.local else 1)
    size = min(symbol.end_line - symbol.line + 1, FULL_SIZE_LINES)
    return weight * float((size / FULL_SIZE_LINES) ** SIZE_EXPONENT)


def _ordered(graph: Graph, keys: list[int], scored: dict[int, float]) -> list[tuple[int, Match]]:
    symbols = graph.symbols_by_key(keys)
    weighted = [
        (key, Match(symbol, scored[key] * _symbol_weight(symbol))) for key in keys if (symbol := symbols.get(key))
    ]
    seen: set[str] = set()
    taken: dict[str, int] = defaultdict(int)
    spread = []
    for key, (symbol, score) in sorted(weighted, key=lambda pair: -pair[1].score):
        if symbol.id not in seen:
            seen.add(symbol.id)
            spread.append((key, Match(symbol, score * SAME_FILE_DECAY ** taken[symbol.path])))
            taken[symbol.path] += 1
    return sorted(spread, key=lambda pair: -pair[1].score)
