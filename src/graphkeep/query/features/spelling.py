"""A feature's name in all its spellings: `google-chat`, `GoogleChat`, `GOOGLECHAT_URL`, and the plural."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.name_words import folded
from graphkeep.core.words import searchable
from graphkeep.store.graph import Graph

# A longer word is not tried in halves.
MAX_SPLIT_CHARS = 16
MAX_FILES_TRIED = 12
PART = re.compile(r"[A-Z]+(?![^\W\dA-Z_])\d*|[A-Z]?[^\W\dA-Z_]+\d*|\d+")


def parts_of(text: str) -> list[str]:
    return [part.lower() for part in PART.findall(text)]


def _numbers_of(word: str) -> tuple[str, ...]:
    """The word, with what may be its singular and its plural. Longest first."""
    if word.endswith("ies"):
        return word, word[:-1], word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "uses")):
        return word, word[:-1], word[:-2]
    if len(word) < 3 or word.endswith(("ss", "us", "x", "ch", "sh")):
        return word + "es", word
    if word.endswith("s"):
        return (word, word[:-1]) if len(word) > 3 else (word,)
    return (word[:-1] + "ies", word) if word.endswith("y") and word[-2] not in "aeou" else (word + "s", word)


class Name(NamedTuple):
    text: str  # as it is shown
    stem: str  # folded, and as far as all its forms agree
    forms: tuple[str, ...]

    def is_spelled_by(self, text: str) -> bool:
        return _plain(text) in self.forms

    def span_in(self, text: str) -> tuple[int, int] | None:
        """Of its first occurrence that starts and ends where a word of an identifier does."""
        if self.stem not in folded(text):
            return None
        # No other letter has two in lower case, which would shift the places.
        plain = folded(text.replace("\u0130", "I"))
        places = [place for place, mark in enumerate(text) if mark not in "_-"]
        for start in _starts(plain, self.stem):
            for form in self.forms:
                if plain.startswith(form, start):
                    first, end = places[start], places[start + len(form) - 1] + 1
                    if _is_boundary(text, first) and _is_boundary(text, end):
                        return first, end
        return None

    def lines_in(self, lines: list[str]) -> list[int]:
        plain, numbers, number, counted = folded("\n".join(lines)), {}, 1, 0
        for start in _starts(plain, self.stem):
            number, counted = number + plain.count("\n", counted, start), start
            numbers[number] = lines[number - 1]
        return [number for number, line in numbers.items() if self.span_in(line)]


def _plain(text: str) -> str:
    return folded(text).replace(" ", "")


def name_of(text: str) -> Name:
    forms = _numbers_of(_plain(text))
    return Name(text, forms[-1].removesuffix("y") or forms[-1], forms)


def _starts(text: str, stem: str) -> Iterator[int]:
    start = text.find(stem)
    while start >= 0:
        yield start
        start = text.find(stem, start + len(stem))


def _is_boundary(text: str, place: int) -> bool:
    before, after = text[max(place - 1, 0) : place], text[place : place + 2]
    if not before.isalnum() or not after[:1].isalnum():
        return True
    return after[0].isupper() and (not before.isupper() or after[1:].islower())


def phrases_of(name: Name) -> list[str]:
    """What an index of words may have of it: the whole, and its parts in a row."""
    whole = _plain(name.text)
    parts = " ".join(word for word in searchable(name.text).split() if word != whole)
    return [whole, parts] if parts else [whole]


def likely_files(graph: Graph, name: Name, *, in_halves: bool = False) -> set[int]:
    """The keys of those that have its words. Only the halves of `linkace` find `LinkAceEnabled`."""
    whole, *parts = phrases = phrases_of(name)
    if in_halves and not parts and len(whole) <= MAX_SPLIT_CHARS:
        phrases += [f"{whole[:cut]} {whole[cut:]}" for cut in range(2, len(whole) - 1)]
    return {key for phrase in phrases for key in graph.words.files_with_phrases([phrase])}


def is_in_code(graph: Graph, name: Name) -> bool:
    """Not only in the sentences of comments and messages, which have nearly every word."""
    keys = likely_files(graph, name, in_halves=True)
    for file in [file for key, file in graph.code_files.items() if key in keys][:MAX_FILES_TRIED]:
        lines = graph.lines(file.path) or []
        if not all(_is_in_sentence(name, lines[number - 1]) for number in name.lines_in(lines)):
            return True
    return False


def _is_in_sentence(name: Name, line: str) -> bool:
    start, end = name.span_in(line) or (0, 0)
    before, after = line[max(start - 2, 0) : start], line[end : end + 2]
    is_word = len(parts_of(line[start:end])) == 1
    return is_word and re.fullmatch(r"[^\W_] (?: [^\W_]|[.,] ?|)", before + after) is not None
