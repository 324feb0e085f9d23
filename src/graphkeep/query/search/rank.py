"""Rank files for a question by their signals, and within each its symbols by their words and by being pointed at."""

import heapq
import math
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.core.document_kinds import Role
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Match, Symbol
from graphkeep.core.words import IDENTIFIER
from graphkeep.query.genres import Genre, genre_of, is_manual_page
from graphkeep.query.routes import handlers_of
from graphkeep.query.search.aside import is_aside
from graphkeep.query.search.documents import TextSearch
from graphkeep.query.search.files import FileSearch
from graphkeep.query.search.mentions import Mentions, mentions
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.scoring import Search
from graphkeep.query.search.signals import FILE_WEIGHTS, REPORT_WEIGHTS, FileSignals, chances, score
from graphkeep.query.search.wording import Wording
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

if TYPE_CHECKING:
    from graphkeep.query.search.annotated import Descriptions

# Added to the score of a test. A question about tests wants them, though still with the code that they test.
TEST_SCORE = -3.5
ASKED_FOR_TEST_SCORE = -0.5
MANUAL_PAGE_SCORE = -2
NEXT_TEXT_STEP = 2
# In `relevance`, what a test or an example counts for.
ASIDE_WEIGHT = 0.4
KIND_WEIGHTS = {SymbolKind.FILE: 0.7, SymbolKind.VARIABLE: 0.8}
LOCAL_WEIGHT = 0.5
INLINE_TEST_WEIGHT = 0.3
# BM25 favours the shortest text, but a two-line wrapper explains less than the function behind it.
FULL_SIZE_LINES = 60
SIZE_EXPONENT = 0.08
# What a symbol's score lacks of its file's: for each unit that it is behind the file's best, and each symbol before it.
BEHIND_BEST = 2.5
SAME_FILE_STEP = 0.35
# A match's score is its odds against the best file of code, to this power.
MATCH_EXPONENT = 0.25
SEARCHED_FILES = 24
# A document that is further behind the best code cannot make up for it.
TEXT_BEHIND = 6
LISTED_PER_FILE = 4
# Text other than code has this many places.
TEXT_MATCHES = 8
# A document among this many leading matches shows that a prompt is about the repository.
TELLING = 3


class Ranking(NamedTuple):
    matches: list[Match]
    words: dict[str, float]  # how telling each searched word is
    mentions: Mentions
    found_by: dict[str, set[int]]  # by each word that a program's files have, the keys of the leading matches with it
    relevance: dict[int, float]  # of every scored symbol of code by its key, by its words alone, where the best has 1
    chances: dict[File, float]  # that each file is the one meant, the highest first
    signals: dict[File, FileSignals]
    by_symbol: dict[int, float]  # BM25, in those files
    wording: Wording


def rank(graph: Graph, question: ParsedQuestion, limit: int) -> Ranking:
    code = Search(graph, question)
    text = TextSearch(graph, question, code)
    search, pointed = FileSearch(graph, question, code, text), mentions(graph, question)
    described = _descriptions(graph, question)
    keys = search.code_candidates().union(pointed.homes, described.files if described else ()) & graph.code_files.keys()
    pointed = text.with_files_named(pointed)
    documents = text.chosen_files(pointed)
    files = sorted([*(graph.code_files[key] for key in keys), *documents], key=lambda file: file.path)
    signals = search.signals(files, pointed)
    wanted = pointed.homes.union(described.files if described else ())
    searched = _searched(graph, _file_scores(question, signals, documents), wanted, limit)
    in_code = code.by_symbol(file.key for file in searched if file not in documents)
    by_symbol = in_code | text.by_symbol([file.key for file in searched if file in documents])
    rarities, holders = {term.word: term.rarity for term in code.terms if term.rarity}, code.holders
    if described:
        pointed, rarities = described.added_to(pointed, holders), described.rarities | rarities
        holders = holders | {word: found | holders.get(word, set()) for word, found in described.holders.items()}
        signals = search.signals(files, pointed)
    signals = search.with_symbols({file: signals[file] for file in searched}, by_symbol)
    scores = _file_scores(question, signals, documents)
    ordered = _symbols(graph, scores, _values(by_symbol, in_code, pointed), pointed, limit)
    matches = [match for _, match in ordered]
    leading = [key for key, _ in ordered if key >> FILE_SHIFT in graph.code_files][:limit]
    found_by = _found_by(graph, set(leading), {word: holders[word] for word in rarities})
    others = [key for key, _ in ordered[:TELLING] if key not in leading]
    for word, found in _found_in_structured(graph, question, text, others).items():
        found_by[word] = found_by.get(word, set()) | found
    return Ranking(
        _handlers_first(graph, question, pointed, matches)[:limit],
        text.rarities | rarities,
        pointed,
        found_by,
        _relevance(graph, in_code, code.by_file, pointed),
        chances(scores),
        signals,
        by_symbol,
        search.wording,
    )


def _file_scores(
    question: ParsedQuestion, signals: dict[File, FileSignals], documents: dict[File, float]
) -> dict[File, float]:
    """The highest first. `documents` has what each one's genre adds."""
    weights = FILE_WEIGHTS if question.title == question.text else REPORT_WEIGHTS
    of_test = ASKED_FOR_TEST_SCORE if any(word.startswith("test") for word in question.title.split()) else TEST_SCORE
    scores = {
        file: score(found, weights) + documents.get(file, 0) + (of_test if file.is_test else 0)
        for file, found in signals.items()
    }
    # Manuals say one thing in many places.
    wordy = [file for file in scores if documents.get(file, 0) < 0 or is_manual_page(file)]
    for place, file in enumerate(sorted(wordy, key=lambda file: -scores[file])):
        scores[file] += (MANUAL_PAGE_SCORE if file not in documents else 0) - place * NEXT_TEXT_STEP
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def _searched(graph: Graph, scores: dict[File, float], wanted: set[int], limit: int) -> list[File]:
    """Those whose symbols may yet bring them to the top, by path."""
    code = [file for file in scores if file.key in graph.code_files][: max(SEARCHED_FILES, limit // 2)]
    least = scores[code[0]] - TEXT_BEHIND if code else -math.inf
    texts = [file for file in scores if file.key not in graph.code_files and scores[file] >= least][:TEXT_MATCHES]
    return sorted({*code, *texts, *(file for file in scores if file.key in wanted)}, key=lambda file: file.path)


def _values(by_symbol: dict[int, float], in_code: dict[int, float], pointed: Mentions) -> dict[int, dict[int, float]]:
    """By file, what speaks for each of its symbols. The words of the best in code give 1."""
    best = max(in_code.values(), default=0) or max(by_symbol.values(), default=0) or 1
    values: dict[int, dict[int, float]] = {}
    for key in sorted({*by_symbol, *pointed.symbols}):
        values.setdefault(key >> FILE_SHIFT, {})[key] = by_symbol.get(key, 0) / best + pointed.symbols.get(key, 0)
    return values


def _symbols(
    graph: Graph, scores: dict[File, float], values: dict[int, dict[int, float]], pointed: Mentions, limit: int
) -> list[tuple[int, Match]]:
    """A file's best symbol has the file's score, so the files keep their order."""
    code = [file for file in scores if file.key in graph.code_files]
    texts = [file for file in scores if file.key not in graph.code_files]
    most = {
        file: max(LISTED_PER_FILE, limit // (place + 2)) for files in (code, texts) for place, file in enumerate(files)
    }
    own = {file: _leading(graph, file, values.get(file.key, {}), pointed, most[file]) for file in most}
    symbols = graph.symbols_by_key(key for found in own.values() for key in found)
    best = scores[(code or texts)[0]] if scores else 0
    ranked = []
    for file, found in own.items():
        weighted = sorted(((-value * _symbol_weight(symbols[key]), key) for key, value in found.items()))
        for place, (value, key) in enumerate(weighted):
            odds = scores[file] - best - BEHIND_BEST * (value - weighted[0][0]) - SAME_FILE_STEP * place
            ranked.append((key, Match(symbols[key], math.exp(MATCH_EXPONENT * odds))))
    ranked.sort(key=lambda pair: -pair[1].score)
    surplus = {key for key, _ in ranked if key >> FILE_SHIFT not in graph.code_files}
    surplus.difference_update([key for key, _ in ranked if key in surplus][:TEXT_MATCHES])
    first: dict[SymbolId, tuple[int, Match]] = {}
    for key, match in ranked:
        if key not in surplus:
            first.setdefault(match.symbol.id, (key, match))
    return list(first.values())


def _leading(graph: Graph, file: File, values: dict[int, float], pointed: Mentions, most: int) -> dict[int, float]:
    whole = file.key << FILE_SHIFT
    if file.role is Role.GENERATED and file.key not in pointed.files:
        return {key: value for key, value in values.items() if key in pointed.symbols}
    # A document's own lines give way to a part that matches better, or to any if they match for the file's name.
    is_beaten = file.key in pointed.files or values.get(whole, 0) < max(values.values(), default=0)
    if is_beaten and file.key not in graph.code_files:
        values = {key: value for key, value in values.items() if key != whole}
    keys = heapq.nlargest(most, values, key=values.__getitem__)
    return {key: values[key] for key in keys} or {whole: 0}


def _symbol_weight(symbol: Symbol) -> float:
    weight = KIND_WEIGHTS.get(symbol.kind, 1) * (LOCAL_WEIGHT if symbol.local else 1)
    weight *= INLINE_TEST_WEIGHT if symbol.in_test else 1
    size = min(symbol.end_line - symbol.line + 1, FULL_SIZE_LINES)
    return weight * float((size / FULL_SIZE_LINES) ** SIZE_EXPONENT)


def _relevance(
    graph: Graph, by_symbol: dict[int, float], by_file: dict[int, float], pointed: Mentions
) -> dict[int, float]:
    """The words of the best symbol give 1, and those of the best file 1 more."""
    best_symbol, best_file = (max(scores.values(), default=0) or 1 for scores in (by_symbol, by_file))
    keys = {*by_symbol, *pointed.symbols, *(file << FILE_SHIFT for file in pointed.files)}
    files = [graph.code_files[key] for key in graph.code_files.keys() & {key >> FILE_SHIFT for key in keys}]
    weights = {file.key: ASIDE_WEIGHT if file.is_test or is_aside(file) else 1 for file in files}
    bases = {key: by_file.get(key, 0) / best_file + pointed.files.get(key, 0) for key in weights}
    scored = {
        key: (by_symbol.get(key, 0) / best_symbol + pointed.symbols.get(key, 0) + bases[file]) * weights[file]
        for key in keys
        if (file := key >> FILE_SHIFT) in weights
    }
    best = max(scored.values(), default=0) or 1
    return {key: value / best for key, value in scored.items()}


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
