"""Find a question's words in one file's lines, and give each of its passages the chance that it is the one meant."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from graphkeep.core.document_kinds import Role
from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.words import searchable_prose
from graphkeep.query.line_kinds import COMMENT_STARTS, is_import
from graphkeep.query.search.line_finder import SURE_STEM_CHARS, LineFinder
from graphkeep.query.search.passages import Passage, passages_in, spans_of
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.rank import Ranking
from graphkeep.query.search.signals import PASSAGE_WEIGHTS, PassageSignals, chances, score
from graphkeep.query.search.stems import stem_of, stems_in
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

SEARCHED_CHARS = 300
# Of a long file, only the definitions that match best are cut into passages, until they have this many lines.
CUT_LINES = 500
USUAL_PASSAGE_LINES = 9
# A word's rarity in the repository counts for less here than among files.
WORTH_EXPONENT = 0.7
# A word of the file's path has led to the file, and says less of where to look in it.
PATH_WORD_WEIGHT = 0.5
STRAY_LINES = 2
MAX_BLIND_PASSAGES = 6
MAX_EXACT = 12
MAX_BONUS = 1.5
# What a member has of its type's bonus.
MEMBER_SHARE = 0.5
QUOTED = r"""(?<!\w)["'`]([^"'`\n]{4,60})["'`]"""


class FileText:
    """One file as a question sees it."""

    def __init__(self, graph: Graph, question: ParsedQuestion, ranking: Ranking, file: File, lines: list[str]) -> None:
        self._wording, self._lines, self._is_source = ranking.wording, lines, file.key in graph.code_files
        self._text = LineFinder(lines)
        self._symbols = graph.symbols_in(file.path)
        keyed = list(enumerate(self._symbols, file.key << FILE_SHIFT))
        self._scores = {symbol: ranking.by_symbol[key] for key, symbol in keyed if key in ranking.by_symbol}
        self._bonuses = {symbol: bonus for key, symbol in keyed if (bonus := ranking.mentions.symbols.get(key))}
        self._hits = {stem: hits for stem in self._wording.worths if (hits := self._text.with_stem(stem))}
        # A translation has nothing to do with the one beside it.
        alone = self._symbols if file.role is Role.TRANSLATION else self._bonuses
        self._spans = spans_of(self._symbols, {symbol for symbol in alone if symbol.kind is not SymbolKind.FIELD})
        self._in_path = set(map(stem_of, searchable_prose(file.path).split()))
        self._exact = _exact_texts(question)

    def chances(self) -> dict[Passage, float]:
        """The parts of a document have little to do with each other, so only those that match are given."""
        signals = self.signals()
        found = chances({passage: score(values, PASSAGE_WEIGHTS) for passage, values in signals.items()})
        matching = {one: found[one] for one, of in signals.items() if of.words or of.owner or of.named_owner}
        if matching and not self._is_source:
            return matching
        # In a file that is meant, any line may be. But many that nothing speaks for are a wall of code.
        blind = [one for one in found if one not in matching and not signals[one].near_match]
        surplus = sorted(blind, key=lambda one: -found[one])[MAX_BLIND_PASSAGES:]
        strays = (one for one, of in signals.items() if not (of.words or of.named_owner) and _is_stray(one, of))
        return {one: found[one] for one in sorted(found.keys() - {*surplus, *strays}, key=lambda one: one.first)}

    def signals(self) -> dict[Passage, PassageSignals]:
        worths = {stem: self._worth(stem, hits) for stem, hits in self._hits.items()}
        by_line: dict[int, float] = defaultdict(float)
        for stem, hits in self._hits.items():
            for number in hits:
                by_line[number] += worths[stem]
        passages = self._passages(by_line)
        places = {number: place for place, one in enumerate(passages) for number in range(one.first, one.last + 1)}
        words, shares, best_lines = ([0.0] * len(passages) for _ in range(3))
        for stem, hits in self._hits.items():
            for place, times in Counter(places[number] for number in hits if number in places).items():
                words[place] += worths[stem] * times / (times + 1.2)
                shares[place] += worths[stem]
        for number in by_line.keys() & places:
            best_lines[places[number]] = max(best_lines[places[number]], by_line[number])
        phrases = _spread(map(self._lines_with_pair, self._wording.pairs), places)
        exact = _spread(map(self._text.spelling, self._exact), places)
        synonyms = _spread(self._synonym_lines(), places)
        best_words, best_share, best_line, best_owner = (
            max(values, default=0) or 1 for values in (words, shares, best_lines, self._scores.values())
        )
        whole = sum(worth**WORTH_EXPONENT for worth in self._wording.worths.values()) or 1
        found = {}
        for place, passage in enumerate(passages):
            owner, texts = (
                passage.owner,
                list(filter(None, map(str.strip, self._lines[passage.first - 1 : passage.last]))),
            )
            follows = place and passages[place - 1].owner is owner
            name = stems_in(owner.name) if owner.qualified_name else ()
            found[passage] = PassageSignals(
                words=words[place] / best_words,
                share=shares[place] / whole,
                best_line=best_lines[place] / best_line,
                after_match=shares[place - 1] / best_share if follows else 0,
                near_match=max(shares[max(place - 2, 0) : place] + shares[place + 1 : place + 3], default=0)
                / best_share,
                phrases=math.log1p(phrases.get(place, 0)),
                exact=min(exact.get(place, 0), 2),
                synonyms=math.log1p(synonyms.get(place, 0)),
                owner=self._scores.get(owner, 0) / best_owner,
                owner_name=sum(stem in self._wording.anywhere for stem in name) / len(name) if name else 0,
                named_owner=self._bonus(passage),
                owner_size=math.log1p((owner.end_line - owner.line) / USUAL_PASSAGE_LINES),
                lines=math.log(len(texts)),
                is_type=owner.kind in TYPE_KINDS,
                comments=sum(text.startswith(COMMENT_STARTS) for text in texts) / len(texts),
                imports=0 if owner.qualified_name else sum(map(is_import, texts)) / len(texts),
            )
        return found

    def _passages(self, by_line: dict[int, float]) -> list[Passage]:
        spans, starts = self._spans, {symbol.first_line for symbol in self._symbols}
        if len(self._lines) > CUT_LINES:
            firsts, best = [span.first for span in spans], dict.fromkeys(spans, 0.0)
            for number, worth in by_line.items():
                span = spans[bisect_right(firsts, number) - 1]
                best[span] = max(best[span], worth)
            most = max(by_line.values(), default=1), max(self._scores.values(), default=0) or 1
            ranked = sorted(
                spans, key=lambda s: -(best[s] / most[0] + self._scores.get(s.owner, 0) / most[1] + self._bonus(s))
            )
            sizes = accumulate((span.last - span.first + 1 for span in ranked), initial=0)
            spans = sorted(
                (s for s, size in zip(ranked, sizes, strict=False) if size < CUT_LINES), key=lambda s: s.first
            )
        return [passage for span in spans for passage in passages_in(span, self._lines, starts)]

    def _bonus(self, passage: Passage) -> float:
        best = 0.0
        for symbol, bonus in self._bonuses.items():
            if symbol is passage.owner or passage.first <= symbol.line <= passage.last:
                best = max(best, bonus)
            elif symbol.line <= passage.first <= symbol.end_line:
                best = max(best, MEMBER_SHARE * bonus)
        return min(best, MAX_BONUS)

    def _worth(self, stem: str, hits: list[int]) -> float:
        """A word that is all over the file tells no passage from another."""
        size = 1 + len(self._lines) / USUAL_PASSAGE_LINES
        spread = len({number // USUAL_PASSAGE_LINES for number in hits})
        worth = self._wording.worths[stem] ** WORTH_EXPONENT * math.log1p(size / spread) / math.log1p(size)
        return float(worth * (PATH_WORD_WEIGHT if stem in self._in_path else 1))

    def _lines_with_pair(self, pair: tuple[str, str]) -> list[int]:
        first, second = map(stem_of, pair)
        both = set(self._hits.get(first, ())).intersection(self._hits.get(second, ()))
        return [number for number in both if (first, second) in pairwise(_stems_of_line(self._lines[number - 1]))]

    def _synonym_lines(self) -> Iterator[list[int]]:
        """For each word that the file lacks, the lines with any of its synonyms."""
        by_word: dict[str, list[int]] = defaultdict(list)
        for other, own in self._wording.synonyms.items():
            if own not in self._hits:
                by_word[own] += self._text.with_stem(other)
        return iter(by_word.values())


def _is_stray(passage: Passage, signals: PassageSignals) -> bool:
    """The bare head of a type, a line or two between definitions, or a comment that belongs to none."""
    if passage.owner.qualified_name and passage.owner.kind not in TYPE_KINDS:
        return False
    return passage.last - passage.first < STRAY_LINES or signals.comments == 1


def _exact_texts(question: ParsedQuestion) -> list[str]:
    texts = list(dict.fromkeys([*question.names, *question.exact, *re.findall(QUOTED, question.text)]))[:MAX_EXACT]
    return texts + [
        last for text in texts if text != (last := text.rpartition(".")[2]) and len(last) >= SURE_STEM_CHARS
    ]


def _spread(findings: Iterable[list[int]], places: dict[int, int]) -> dict[int, float]:
    """By the place of each passage. A finding counts the less, the more passages have it."""
    scores: dict[int, float] = defaultdict(float)
    for numbers in findings:
        having = {places[number] for number in numbers if number in places}
        for place in having:
            scores[place] += len(having) ** -0.5
    return scores


def _stems_of_line(line: str) -> Iterator[str]:
    return map(stem_of, searchable_prose(line[:SEARCHED_CHARS]).split())
