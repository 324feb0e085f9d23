"""Lines of the indexed code that match a pattern, grouped by the symbol around them."""

import re
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Symbol
from graphkeep.masking import MASK
from graphkeep.query.text import MAX_LINE_CHARS
from graphkeep.store.graph import Graph


class Hit(NamedTuple):
    symbol: Symbol
    line: int
    text: str


def compiled(pattern: str, *, fixed: bool, ignore_case: bool) -> re.Pattern[str]:
    try:
        return re.compile(re.escape(pattern) if fixed else pattern, re.IGNORECASE if ignore_case else 0)
    except (re.error, OverflowError, RecursionError) as error:
        raise GraphkeepError(
            f"The pattern is no regular expression: {error}. --fixed takes it as plain text."
        ) from None


def matching_lines(graph: Graph, pattern: re.Pattern[str]) -> list[Hit]:
    """Production code comes first. The true text is searched, so that no match is missed, and the masked one shown."""
    hits = []
    for file in sorted(graph.files.values(), key=lambda file: (file.is_test, file.path)):
        lines = graph.read_true_lines(file.path) if file.language and not file.skipped else None
        matches = [(n, match) for n, line in enumerate(lines or [], 1) if (match := pattern.search(line))]
        symbols = graph.symbols_in(file.path) if matches else []
        masked = graph.masked_lines(file.path) if matches else {}
        for number, match in matches:
            if number in masked:
                shown = masked[number]
                again = pattern.search(shown)
                text = _around(shown, again.start() if again else shown.find(MASK))
            else:
                text = _around(match.string, match.start())
            around = [symbol for symbol in symbols if symbol.first_line <= number <= symbol.end_line]
            hits += [Hit(symbol, number, text) for symbol in around[-1:]]
    return hits


def _around(line: str, place: int) -> str:
    """Of a long line, the part with the match."""
    start = max(place - MAX_LINE_CHARS // 2, 0) if len(line) > MAX_LINE_CHARS else 0
    is_cut = start + MAX_LINE_CHARS < len(line)
    return ("…" if start else "") + line[start : start + MAX_LINE_CHARS].strip() + ("…" if is_cut else "")
