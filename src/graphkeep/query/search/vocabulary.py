"""Other words for a question's words: programmers' synonyms, and English for Korean, Chinese and Japanese."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

# What to put in place of an ending to get the word that the list has.
ENDINGS = (
    ("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"),
    ("ion", ""), ("ion", "e"), ("ation", ""), ("ation", "e"), ("al", "e"), ("r", ""), ("er", ""), ("", "s"),
)  # fmt: skip
SHORTEST_STEM = 3


def synonyms(word: str) -> list[str]:
    groups = _groups()
    known = next((form for form in base_forms(word) if form in groups), None)
    return [] if known is None else [other for other in dict.fromkeys(groups[known]) if other != known]


def base_forms(word: str) -> Iterator[str]:
    for ending, replacement in ENDINGS:
        stem = word.removesuffix(ending)
        if word.endswith(ending) and (len(stem) >= SHORTEST_STEM or not ending):
            yield stem + replacement
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                yield stem[:-1]


def translated(text: str) -> list[str]:
    """The English for each term in a text without spaces to go by. Of two that overlap, the longer counts."""
    if text.isascii():
        return []
    terms = _terms()
    longest, english, start = max(map(len, terms)), [], 0
    while start < len(text):
        sizes = () if text[start].isascii() else range(longest, 0, -1)
        term = next((part for size in sizes if (part := text[start : start + size]) in terms), "")
        english += terms.get(term, [])
        start += len(term) or 1
    return english


def _rows(name: str) -> list[str]:
    return [row for row in Path(__file__).with_name(name).read_text("utf-8").splitlines() if not row.startswith("#")]


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for group in map(str.split, _rows("synonyms.txt")):
        for word in group:
            groups.setdefault(word, []).extend(group)
    return groups


@cache
def _terms() -> dict[str, list[str]]:
    rows = (row.partition(":") for row in _rows("translations.txt"))
    return {term: english.split() for english, _, terms in rows for term in terms.split()}
