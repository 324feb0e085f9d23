"""Run every rule over a file, and put the mark where they found something."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from graphkeep.masking.columns import column_secrets
from graphkeep.masking.document import Document, Span
from graphkeep.masking.mark import MASK
from graphkeep.masking.named import named_secrets
from graphkeep.masking.positional import positional_secrets
from graphkeep.masking.shapes import shaped_secrets
from graphkeep.masking.stores import stored_secrets

RULES = (stored_secrets, named_secrets, positional_secrets, column_secrets, shaped_secrets)


class Secret(NamedTuple):
    """One that spans lines is a secret on each."""

    line: int  # from 1
    start: int
    end: int


def find_secrets(path: str, lines: list[str]) -> list[Secret]:
    """In order, and apart from each other."""
    document = Document(path, "\n".join(lines))
    spans = _merged(span for rule in RULES for span in rule(document))
    starts = [0, *accumulate(len(line) + 1 for line in lines)] if spans else []
    found = []
    for start, end in spans:
        for index in range(bisect_right(starts, start) - 1, min(bisect_right(starts, end), len(lines))):
            first, last = max(start - starts[index], 0), end - starts[index]
            piece = lines[index][first:last]
            if piece.strip():
                found.append(Secret(index + 1, first + len(piece) - len(piece.lstrip()), first + len(piece.rstrip())))
    return found


def with_masks(lines: list[str], secrets: list[Secret]) -> list[str]:
    pieces: dict[int, list[str]] = {}
    done: dict[int, int] = {}
    for line, start, end in secrets:
        pieces.setdefault(line, []).append(lines[line - 1][done.get(line, 0) : start])
        done[line] = end
    shown = list(lines)
    for line, kept in pieces.items():
        shown[line - 1] = MASK.join([*kept, lines[line - 1][done[line] :]])
    return shown


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
