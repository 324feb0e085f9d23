"""Give each word of a file to the declaration whose code it is, so that what only dead code spells is dead too."""

from bisect import bisect_left
from collections import Counter, defaultdict
from contextlib import suppress

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.scan.fingerprints import shape_digest
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.tokens import Tokens
from graphkeep.languages.scan.words import packed_words

# The value of a variable is worked out whether or not anything reads it.
SPEAKING_KINDS = CALLABLE_KINDS | TYPE_KINDS | {SymbolKind.PROPERTY}


def assign_words(file: Parsed) -> None:
    scan = file.scan
    scan.declarations = list(file.declared.values())
    if file.tokens is None:
        scan.words = packed_words(file.source)
        return
    texts = _Texts(file.tokens)
    for node in file.listings:
        texts.take(*node.byte_range)
    scan.test_words = packed_words(b" ".join([texts.take_lines(*lines) for lines in file.facts.test_lines]))
    spoken = defaultdict(list)
    declared = [symbol for symbol in file.symbols if symbol.qualified_name in file.declared]
    for symbol in declared:
        texts.drop_name(symbol)
        file.declared[symbol.qualified_name].shape = shape_digest(file.tokens.between(symbol.line, symbol.end_line))
    for symbol in _speakers(file, declared):
        spoken[symbol.qualified_name].append(texts.take_lines(symbol.first_line, symbol.end_line))
    for name, parts in spoken.items():
        file.declared[name].words = packed_words(b" ".join(parts))
    scan.words = packed_words(b" ".join([texts.take(0, len(file.source)), *file.also_spelled]))


def _speakers(file: Parsed, declared: list[Symbol]) -> list[Symbol]:
    """The innermost first. Words are given out by lines, so those of a shared line go to what is around it."""
    starting = Counter(symbol.line for symbol in file.symbols if symbol.kind in SPEAKING_KINDS and not symbol.local)
    able = (symbol for symbol in declared if symbol.kind in SPEAKING_KINDS or symbol.qualified_name in file.inert)
    found = [symbol for symbol in able if starting[symbol.line] <= 1]
    return sorted(found, key=lambda symbol: symbol.end_line - symbol.first_line)


class _Texts:
    """The tokens that are not yet given out."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._starts, texts = tokens.everything()
        self._texts = list(texts)

    def take(self, start: int, end: int) -> bytes:
        first, stop = bisect_left(self._starts, start), bisect_left(self._starts, end)
        text = b" ".join(self._texts[first:stop])
        self._texts[first:stop] = [b""] * (stop - first)
        return text

    def take_lines(self, line: int, end_line: int) -> bytes:
        return self.take(*self._tokens.offsets(line, end_line))

    def drop_name(self, symbol: Symbol) -> None:
        """Declaring a name is no use of it."""
        first, stop = (bisect_left(self._starts, at) for at in self._tokens.offsets(symbol.line, symbol.end_line))
        with suppress(ValueError):
            self._texts[self._texts.index(symbol.name.encode(), first, stop)] = b""
