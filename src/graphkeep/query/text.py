"""How a symbol is named and its lines are quoted, in errors and in the source that `show` gives."""

from collections.abc import Iterable

from graphkeep.core.ids import SymbolId, qualified_name_of
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped, count

MAX_LINE_CHARS = 200


def short_name(symbol: SymbolId) -> str:
    return qualified_name_of(symbol) or "(top level)"


def heading(symbol: Symbol) -> str:
    if symbol.kind == SymbolKind.FILE and symbol.line == 1:
        return f"{symbol.path} ({count(symbol.end_line, 'line')})"
    span = f"{symbol.line}-{symbol.end_line}" if symbol.end_line > symbol.line else str(symbol.line)
    place = f"{symbol.path}:{span}"
    return f"{place}  {symbol.kind} {symbol.qualified_name}" if symbol.qualified_name else place


def locales_note(others: int) -> str:
    return f" (and {count(others, 'other locale')})" if others else ""


def part_around(line: str, place: int, width: int = MAX_LINE_CHARS) -> str:
    """Of a long line, the part with the character at that place."""
    start = max(place - width // 2, 0) if len(line) > width else 0
    is_cut = start + width < len(line)
    return ("…" if start else "") + line[start : start + width].strip() + ("…" if is_cut else "")


def numbered_line(lines: list[str], number: int, limit: int = MAX_LINE_CHARS) -> str:
    return f"{number}\t{clipped(lines[number - 1].rstrip(), limit)}"


def numbered(lines: list[str], numbers: Iterable[int], last: int, limit: int = MAX_LINE_CHARS) -> list[str]:
    """The chosen lines of a span that ends at `last`, with a mark wherever code is left out."""
    rows: list[str] = []
    previous = None
    for number in [*sorted(numbers), last + 1]:
        gap = range(previous + 1, number) if previous is not None else range(0)
        if any(lines[left_out - 1].strip() for left_out in gap):
            rows.append("…")
        elif number <= last:
            # An agent quotes these lines when it edits them, so blank ones must be there.
            rows += [f"{blank}\t" for blank in gap]
        if number <= last:
            rows.append(numbered_line(lines, number, limit))
        previous = number
    return rows


def carried_by(carrier: str) -> str:
    return f" (by {carrier})" if carrier else ""
