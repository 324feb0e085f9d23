"""Share out a file's text among its symbols, for search and for telling which of them an edit touched."""

import posixpath
import zlib
from functools import lru_cache
from itertools import filterfalse

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable, searchable_prose
from graphkeep.masking import MASK
from graphkeep.store.records import Entry

# The rest of a longer line is data.
MAX_LINE_CHARS = 500
FIELD, SECTION = SymbolKind.FIELD, SymbolKind.SECTION

_owner_words = lru_cache(maxsize=100)(searchable_prose)


def entries_for(path: str, text: str, symbols: list[Symbol], masked_lines: dict[int, str]) -> list[Entry]:
    """The file's own entry comes first, with the lines that belong to no symbol. No secret is among the words."""
    lines = text.removesuffix("\n").split("\n")
    whole = _whole_file(path, len(lines))
    ordered = [whole, *sorted(symbols, key=lambda symbol: (symbol.line, -symbol.end_line, symbol.qualified_name))]
    owners = [0] * len(lines)
    for index, symbol in enumerate(ordered):
        if not symbol.local and _has_words(symbol):
            end = min(symbol.end_line, len(lines))
            owners[symbol.first_line - 1 : end] = [index] * (end - symbol.first_line + 1)
    owned = searched = _owned(owners, lines, len(ordered))
    if masked_lines or max(map(len, lines)) > MAX_LINE_CHARS:
        searched = _owned(owners, _searched_lines(lines, masked_lines), len(ordered))
    stem = posixpath.splitext(path)[0]
    place = searchable_prose(stem)
    return [
        Entry(symbol, _digest(lines[symbol.line - 1 : symbol.end_line]))
        if not _has_words(symbol)
        else Entry(
            symbol if symbol.end_line <= len(lines) else symbol._replace(end_line=len(lines)),
            _digest(own),
            searchable_prose(symbol.name if symbol.qualified_name else posixpath.basename(stem)),
            f"{_owner_words(symbol.qualified_name.removesuffix(symbol.name))} {place}",
            searchable_prose(symbol.doc.replace(MASK, "")) if symbol.doc else "",
            searchable("\n".join(words)),
        )
        for symbol, own, words in zip(ordered, owned, searched, strict=True)
    ]


def entry_without_words(path: str, text: str) -> Entry:
    """For a file that is found only by its name."""
    return Entry(_whole_file(path, text.count("\n") + (not text.endswith("\n"))), 0)


def _has_words(symbol: Symbol) -> bool:
    """A field, or a tag with an id, says too little by itself. Its lines stay those of the symbol around it."""
    is_one_tag = symbol.kind is SECTION and symbol.line == symbol.end_line
    return symbol.kind is not FIELD and not is_one_tag


def _whole_file(path: str, line_count: int) -> Symbol:
    return Symbol(path, "", posixpath.basename(path), SymbolKind.FILE, 1, line_count, 1, "", "", False)


def _digest(lines: list[str]) -> int:
    return zlib.crc32("\n".join(filterfalse(str.isspace, filter(None, lines))).encode())


def _searched_lines(lines: list[str], masked_lines: dict[int, str]) -> list[str]:
    if masked_lines:
        lines = [masked_lines.get(number, line).replace(MASK, "") for number, line in enumerate(lines, 1)]
    return [line[:MAX_LINE_CHARS] for line in lines]


def _owned(owners: list[int], lines: list[str], count: int) -> list[list[str]]:
    owned: list[list[str]] = [[] for _ in range(count)]
    for owner, line in zip(owners, lines, strict=True):
        owned[owner].append(line)
    return owned
