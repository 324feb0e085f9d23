"""An edit as a diff, and what it left."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import groupby

from graphkeep.core.text import clipped, count
from graphkeep.edit.leftovers import ABSENT, HEADINGS, UNSURE, Leftover
from graphkeep.edit.texts import FileEdit
from graphkeep.edit.verdicts import POSSIBLE
from graphkeep.query.text import MAX_LINE_CHARS

NO_FINAL_NEWLINE = b"\n\\ No newline at end of file\n"
BLOCKING_MARK = "!"


def patch(edits: Sequence[FileEdit]) -> bytes:
    """Byte for byte, so that `git apply` takes it."""
    return b"".join(line for edit in edits for line in _patch(edit))


def _lines(content: bytes) -> list[str]:
    *whole, last = content.decode("latin-1").split("\n")
    return [*(line + "\n" for line in whole), *filter(None, [last])]


def _patch(edit: FileEdit) -> Iterator[bytes]:
    hunks = list(unified_diff(_lines(edit.before), _lines(edit.after)))[2:]
    if hunks:
        yield f"diff --git a/{edit.path} b/{edit.new_path}\n".encode()
        if edit.new_path != edit.path:
            yield f"rename from {edit.path}\nrename to {edit.new_path}\n".encode()
        yield f"--- a/{edit.path}\n+++ b/{edit.new_path}\n".encode()
    for line in hunks:
        yield line.encode("latin-1")
        if not line.endswith("\n"):
            yield NO_FINAL_NEWLINE


def leftover_lines(left: Sequence[Leftover], limit: int) -> Iterator[str]:
    for kind, grouped in groupby(left, lambda leftover: leftover.kind):
        group = list(grouped)
        yield f"{HEADINGS[kind]} ({len(group):,}):"
        for row in group[:limit]:
            place = f"{row.path}:{row.line}:{row.character}" if row.line else row.path
            yield f"{BLOCKING_MARK if row.blocks else ' '} {place}  {clipped(row.text, MAX_LINE_CHARS)}".rstrip()
        if len(group) > limit:
            yield f"  … and {len(group) - limit:,} more; raise --limit to see them"


def decision_lines(blocking: Sequence[Leftover], hidden: int) -> Iterator[str]:
    """What `--write` needs. `hidden` of the places are in files that are not shown."""
    kinds = {leftover.kind for leftover in blocking}
    denied = f" ({hidden:,} in files that the agent's settings deny)" if hidden else ""
    places = count(len(blocking), "place")
    yield f"--write needs a decision on {places} marked {BLOCKING_MARK}{denied}, which may break the program:"
    yield "  --also PATH:LINE     rename that one" + (", or confirm one that is renamed" if UNSURE in kinds else "")
    if kinds & {POSSIBLE, UNSURE}:
        yield "  --possible           rename all the code that may be the symbol"
    yield "  --leave PATH[:LINE]  leave the old name there"
    yield "  --leave-rest         leave all that is not decided, and write the diff as it is"
    if any(leftover.kind == ABSENT and leftover.line for leftover in blocking):
        yield "To rename in files that are not checked out, run `git sparse-checkout add FOLDER` or `disable` first."
