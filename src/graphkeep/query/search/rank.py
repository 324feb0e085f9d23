"""Rank symbols for a question: by their own words, by their file's, and by being pointed at."""

import heapq
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Match, Symbol
from graphkeep.core.words import IDENTIFIER
from graphkeep.documents.kinds import Role
from graphkeep.query.relations.routes import handlers_of
from graphkeep.query.search.documents import TextSearch
from graphkeep.query.search.genres import Genre, genre_of, is_manual_page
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
# Text other than code has this many places, of which each counts less than the one before.
TEXT_MATCHES = 8
TEXT_DECAY = 0.88
# However much better its words match than those of the best code, they count for at most this many times as much.
MAX_LEAD = 1.6
# A symbol of a generated file counts only for being named, so that makes up for its words.
GENERATED_FACTOR = 5
# A document among this many leading matches shows that a prompt is about the repository.
TELLING = 3


class Ranking(NamedTuple):
    matches: list[Match]
    words: dict[str, float]  # how telling each searched word is
    mentions: Mentions
    found_by: dict[str, set[int]]  # by each word that a program's files have, the keys of the leading matches with it
    relevance: dict[int, float]  # of every scored symbol of code by its key, where the best has 1


def rank(graph: Graph, question: ParsedQuestion, limit: int) -> Ranking:
    files, search, pointed = graph.code_files, Search(graph, question), mentions(graph, question)
    test_weight = ASKED_FOR_TEST_WEIGHT if any(word.startswith("test") for word in question.words) else TEST_WEIGHT
    described = _descriptions(graph, question)
    wanted = pointed.homes.union(described.files if described else ()).intersection(files)
    weights = {key: _file_weight(files[key], test_weight) for key in {*search.by_file, *wanted}}
    searched = heapq.nlargest(
        SEARCHED_FILES, search.by_file, key=lambda k: (search.by_file[k] * weights[k], files[k].path)
    )
    by_symbol = search.by_symbol(wanted.union(searched))
    rarities, holders = {term.word: term.rarity for term in search.terms if term.rarity}, search.holders
    if described:
        pointed, rarities = described.added_to(pointed, holders), described.rarities | rarities
        holders = holders | {word: keys | holders.get(word, set()) for word, keys in described.holders.items()}
    in_code = WordScores(by_symbol, search.by_file)
    scored = _scores(in_code, in_code, pointed, weights)
    code = _ordered(graph, _leading(scored, files, max(CANDIDATES, 2 * limit)), scored, test_weight)[:limit]
    text = TextSearch(graph, question, search, test_weight)
    others = _text_matches(graph, text, in_code, pointed, test_weight)
    matches = [match for _, match in sorted(code + others, key=lambda pair: -pair[1].score)]
    found_by = _found_by(graph, {key for key, _ in code}, {word: holders[word] for word in rarities})
    leading = [key for key, match in others if match in matches[:TELLING]]
    for word, keys in _found_in_structured(graph, question, text, leading).items():
        found_by[word] = found_by.get(word, set()) | keys
    best = max(scored.values(), default=0) or 1
    return Ranking(
        _handlers_first(graph, question, pointed, matches)[:limit],
        text.rarities | rarities,
        pointed,
        found_by,
        {key: value / best for key, value in scored.items()},
    )


class WordScores(NamedTuple):
    by_symbol: dict[int, float]
    by_file: dict[int, float]


def _scores(own: WordScores, code: WordScores, pointed: Mentions, weights: dict[int, float]) -> dict[int, float]:
    """Of the symbols in the files that have a weight. The words of the best in code give 1, and of its file 1 more."""
    best_symbol, best_file = (
        max(max(in_code.values(), default=0), max(scores.values(), default=0) / MAX_LEAD) or 1
        for scores, in_code in zip(own, code, strict=True)
    )

    def score(key: int) -> float:
        file = key >> FILE_SHIFT
        by_words = own.by_symbol.get(key, 0) / best_symbol + own.by_file.get(file, 0) / best_file
        return (by_words + pointed.symbols.get(key, 0) + pointed.files.get(file, 0)) * weights[file]

    keys = {*own.by_symbol, *pointed.symbols, *(file << FILE_SHIFT for file in pointed.files)}
    return {key: score(key) for key in keys if key >> FILE_SHIFT in weights}


def _leading(scored: dict[int, float], files: dict[int, File], number: int) -> list[int]:
    return heapq.nsmallest(number, scored, key=lambda key: (-scored[key], files[key >> FILE_SHIFT].path, key))


def _text_matches(
    graph: Graph, search: TextSearch, in_code: WordScores, pointed: Mentions, test_weight: float
) -> list[tuple[int, Match]]:
    """The few parts of documents, translations and named generated files that compete with the code."""
    pointed = search.with_files_named(pointed)
    chosen = search.chosen_files(pointed)
    files = {file.key: file for file in chosen}
    own = WordScores(search.by_symbol(list(files)), {key: search.by_file.get(key, 0) for key in files})
    scored = _scores(own, in_code, pointed, {file.key: weight for file, weight in chosen.items()})
    generated = {key for key, file in files.items() if file.role is Role.GENERATED and key not in pointed.files}
    scored = {
        key: score for key, score in _without_heads(scored, pointed).items() if key >> FILE_SHIFT not in generated
    }
    for key, bonus in pointed.symbols.items():
        if key >> FILE_SHIFT in generated:
            scored[key] = GENERATED_FACTOR * bonus
    ordered = _ordered(graph, _leading(scored, files, 4 * TEXT_MATCHES), scored, test_weight)[:TEXT_MATCHES]
    return [(key, Match(symbol, score * TEXT_DECAY**place)) for place, (key, (symbol, score)) in enumerate(ordered)]


def _without_heads(scored: dict[int, float], pointed: Mentions) -> dict[int, float]:
    """A file's own lines give way to a part that matches better, or to any if they match for the file's name."""
    beaten = set()
    for key, score in scored.items():
        file = key >> FILE_SHIFT
        if key != (whole := file << FILE_SHIFT) and (file in pointed.files or score > scored.get(whole, 0)):
            beaten.add(whole)
    return {key: score for key, score in scored.items() if key not in beaten}


def _found_in_structured(
    graph: Graph, question: ParsedQuestion, search: TextSearch, keys: list[int]
) -> dict[str, set[int]]:
    """Prose has every word there is, and so does a translation. In a value, `macOS` is one word and not three."""
    files = graph.files_among(key >> FILE_SHIFT for key in keys)
    structured = {key for key in keys if genre_of(graph, files[key >> FILE_SHIFT]) is Genre.STRUCTURED}
    typed = set(IDENTIFIER.findall(question.text.lower())) if structured else ()
    return {word: held for word, holders in search.holders.items() if word in typed and (held := holders & structured)}


def _found_by(graph: Graph, matches: set[int], holders: dict[str, set[int]]) -> dict[str, set[int]]:
    # Tests, their fixtures and manuals hold every word there is.
    matches = {key for key in matches if not is_manual_page(graph.code_files[key >> FILE_SHIFT])}
    shown = {key for key in matches if not graph.code_files[key >> FILE_SHIFT].is_test} or matches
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
    is_side = file.path.startswith(SIDE_FOLDERS) or "/vendor/" in file.path or is_manual_page(file)
    return SIDE_WEIGHT if is_side else 1.0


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
