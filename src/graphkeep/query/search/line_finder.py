"""The lines of one file that have a word, found without splitting the file into words."""

from collections.abc import Iterator
from functools import cached_property

from graphkeep.query.search.stems import stem_of

# A shorter stem is also a part of other words, so it counts only as a word of its own.
SURE_STEM_CHARS = 5
LONGEST_ENDING = 8


class LineFinder:
    def __init__(self, lines: list[str]) -> None:
        # This one letter would be two in lower case, and shift what follows.
        self._text = "\n".join(lines).replace("İ", "I")
        self._lower = self._text.lower()

    @cached_property
    def _joined(self) -> str:
        """Without underscores, `page_size` has the word of `pageSize`."""
        return self._lower.replace("_", "")

    def with_stem(self, stem: str) -> list[int]:
        if len(stem) >= SURE_STEM_CHARS or not stem.isascii():
            return list(dict.fromkeys(number for number, _ in _places(self._joined, stem)))
        return list(dict.fromkeys(number for number, at in _places(self._lower, stem) if self._is_word(stem, at)))

    def spelling(self, text: str) -> list[int]:
        return list(dict.fromkeys(number for number, _ in _places(self._text, text)))

    def _is_word(self, stem: str, start: int) -> bool:
        text, end = self._text, start + len(stem)
        before = text[start - 1 : start]
        if before.isalpha() and not (text[start].isupper() and (before.islower() or text[start + 1 : end].islower())):
            return False
        is_of_word = str.isupper if text[start:end].isupper() else str.islower
        while end - start < len(stem) + LONGEST_ENDING and is_of_word(text[end : end + 1]):
            end += 1
        # The last capital of `SQLCompiler` starts the next word, and that of `URLs` does not.
        if end > start + len(stem) and text[end - 1].isupper() and text[end : end + 1].islower():
            end -= 1
        return stem_of(self._lower[start:end]) == stem


def _places(text: str, sought: str) -> Iterator[tuple[int, int]]:
    """The line and the offset of each."""
    number, last, start = 1, 0, text.find(sought)
    while start >= 0:
        number += text.count("\n", last, start)
        yield number, start
        last, start = start, text.find(sought, start + len(sought))
