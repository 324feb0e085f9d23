"""The words that code and questions are searched by. The store stems them."""

import re

IDENTIFIER = re.compile(r"[^\W\d]\w*|\d{3,}")
# Scripts without spaces between words, or with particles stuck to them, are cut into pairs of characters.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
CAPITALS = "[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])"
ASCII_PART = re.compile(f"{CAPITALS}|[A-Z]?[a-z]+|[0-9]+")
# Compiling this takes a thirtieth of a hook's time, so it waits for a name that needs it.
ANY_PART = rf"{CAPITALS}|[A-Z]?[^\W\dA-Z_{UNSPACED}]+|\d+|[{UNSPACED}]+"
MAX_WORD_CHARS = 64
MAX_REMEMBERED = 100_000

STOP_WORDS = frozenset(
    """
    a about after all also am an and any are as at be because been before being both but by can could did do does doing
    each for from had has have having he her here him his how i if in into is it its just me more most my no nor not of
    on only or other our out over own same she should so some such than that the their them then there these they this
    those through to too under up us very was we were what when where whether which while who whom why will with would
    you your t s don doesn isn didn won ll ve
    """.split()
)
# In code these say nothing, but as a name, or as a part of one, they are words like any other.
KEYWORDS = frozenset(
    """
    self Self cls def func function const let var return elif else none None null NULL nil true True false False
    import export
    """.split()
)


def words_of(identifier: str) -> str:
    """`getUserName` gives `getusername get user name`: the whole name, then its parts."""
    if len(identifier) > MAX_WORD_CHARS and identifier.isascii():
        return ""
    if identifier.isascii():
        words, spaced = [], _ascii_parts(identifier)
    else:
        parts = re.findall(ANY_PART, identifier)
        words = [part[i : i + 2] for part in parts if part[0] >= "\u3040" for i in range(max(len(part) - 1, 1))]
        spaced = [part.lower() for part in parts if part[0] < "\u3040"]
    whole = ["".join(spaced)] if len(spaced) > 1 else []
    return " ".join(whole + [word for word in spaced if len(word) > 1 and word not in STOP_WORDS] + words)


def _ascii_parts(identifier: str) -> list[str]:
    if identifier.islower() and identifier.replace("_", "").isalpha():
        return identifier.replace("_", " ").split()
    return " ".join(ASCII_PART.findall(identifier)).lower().split()


class _Words(dict[bytes, str]):
    """The words in each run of text between ASCII punctuation and spaces. Most runs come again and again."""

    def __init__(self, left_out: frozenset[str]) -> None:
        self._left_out = left_out

    def __missing__(self, run: bytes) -> str:
        if len(self) > MAX_REMEMBERED:
            self.clear()
        text = run.decode()
        if text.isascii() and text.isidentifier():
            words = self[run] = "" if text in self._left_out else words_of(text)
        else:
            names = (name for name in IDENTIFIER.findall(text) if name not in self._left_out)
            words = self[run] = " ".join(filter(None, map(words_of, names)))
        return words


_words_in_code, _words_in_prose = _Words(KEYWORDS).__getitem__, _Words(frozenset()).__getitem__
_PUNCTUATION_TO_SPACES = bytes(c if c > 127 or chr(c).isalnum() or chr(c) == "_" else 32 for c in range(256))


def searchable(text: str) -> str:
    """Of code, or of what is looked for in code word for word."""
    return " ".join(filter(None, map(_words_in_code, _runs(text))))


def searchable_prose(text: str) -> str:
    """With the keywords: of a name, a path or a sentence."""
    return " ".join(filter(None, map(_words_in_prose, _runs(text))))


def _runs(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_PUNCTUATION_TO_SPACES).split()
