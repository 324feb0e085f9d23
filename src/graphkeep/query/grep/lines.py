"""Lines of the indexed text that match a pattern, grouped by the symbol or part around them."""

import re
from collections.abc import Collection
from itertools import compress, count
from typing import NamedTuple

from graphkeep.core.document_kinds import Role
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.masking import MASK
from graphkeep.query.genres import by_text
from graphkeep.query.text import part_around
from graphkeep.store.graph import File, Graph

# The matching lines of one file, by number.
Lines = dict[int, str]


class Hit(NamedTuple):
    symbol: Symbol
    line: int
    text: str
    other_locales: int  # of a translation, those that match too


class Hits(NamedTuple):
    shown: list[Hit]
    left_out: dict[str, int]  # how many lines match in each generated file


def compiled(pattern: str, *, fixed: bool, ignore_case: bool) -> re.Pattern[str]:
    try:
        return re.compile(re.escape(pattern) if fixed else pattern, re.IGNORECASE if ignore_case else 0)
    except (re.error, OverflowError, RecursionError) as error:
        raise GraphkeepError(
            f"The pattern is no regular expression: {error}. --fixed takes it as plain text."
        ) from None


def matching_lines(graph: Graph, pattern: re.Pattern[str], places: Collection[str]) -> Hits:
    """In those files and folders, or else everywhere. Production comes before tests, and code before documents."""
    folders = tuple(place for place in places if place.rpartition("/")[2] == "") if places else ("",)
    files = [f for f in graph.files.values() if not f.skipped and (f.path in places or f.path.startswith(folders))]
    files.sort(key=lambda file: (file.is_test, file.key not in graph.code_files))
    found = {file: lines for file in files if (lines := _matches_in(graph, file, pattern))}
    unnamed = [file for file in found if file.path not in places]
    generated = {file.path: len(found[file]) for file in unnamed if file.role is Role.GENERATED}
    left_out = generated if len(generated) < len(found) else {}
    locales = by_text(file for file in unnamed if file.role is Role.TRANSLATION)
    repeated = {file for others in locales.values() for file in others}
    shown = [
        hit
        for file, lines in found.items()
        if file.path not in left_out and file not in repeated
        for hit in _hits(graph, file, lines, pattern, len(locales.get(file, ())))
    ]
    return Hits(shown, left_out)


def _matches_in(graph: Graph, file: File, pattern: re.Pattern[str]) -> Lines:
    """The true text is searched, so that no match is missed."""
    lines = graph.read_true_lines(file.path) or []
    return {number: lines[number - 1] for number in compress(count(1), map(pattern.search, lines))}


def _hits(graph: Graph, file: File, lines: Lines, pattern: re.Pattern[str], other_locales: int) -> list[Hit]:
    masked, owners = graph.masked_lines(file.path), _owners(graph.symbols_in(file.path))
    hits = []
    for number, line in lines.items():
        shown = masked.get(number, line)
        place = match.start() if (match := pattern.search(shown)) else shown.find(MASK)
        if number <= len(owners):
            hits.append(Hit(owners[number - 1], number, part_around(shown, place), other_locales))
    return hits


def _owners(symbols: list[Symbol]) -> list[Symbol]:
    """The innermost symbol at each line. A field's line is its type's, or each would have a heading of its own."""
    whole, *inside = symbols
    owners = [whole] * whole.end_line
    for symbol in inside:
        if symbol.kind is not SymbolKind.FIELD:
            owners[symbol.first_line - 1 : symbol.end_line] = [symbol] * (symbol.end_line - symbol.first_line + 1)
    return owners
