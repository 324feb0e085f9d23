"""The map as text, within a budget of characters."""

from collections.abc import Sequence

from graphkeep.core.text import clipped, count
from graphkeep.query.structure.overview import PARTS_SHARE, Overview, Part, hub_name
from graphkeep.render.notes import LIST_LINE_CHARS, gist, note_line, subsystem_heading
from graphkeep.results.notes import NoteRecord, SubsystemRecord

# What notes and subsystems may take of the budget.
ANNOTATION_SHARE = 0.45
USES_PER_PART = 3


def annotations_ending(notes: Sequence[NoteRecord], subsystems: Sequence[SubsystemRecord], budget: int) -> str:
    """What follows the overview. The overview gets the rest of the budget."""
    lines = [note_line(note.target, note.text) for note in notes]
    if subsystems:
        lines.append("Subsystems, with model-written summaries:")
    lines += [f"  {subsystem_heading(subsystem)}{gist(subsystem.summary)}" for subsystem in subsystems]
    rows = _fitting([clipped(line, LIST_LINE_CHARS) for line in lines], budget * ANNOTATION_SHARE)
    if 0 < len(rows) < len(lines):
        rows = [*rows, f"  and {len(lines) - len(rows)} more: `map --budget` shows them"]
    return "".join(f"\n{row}" for row in rows)


def overview_text(found: Overview, budget: int) -> str:
    if not found.files:
        return ""
    sizes = ", ".join(count(number, f"{language} file") for language, number in found.files.items())
    lines = [sizes + (f", of which {found.tests:,} are tests." if found.tests > 1 else ".")]
    lines.append("Main parts, with their most used symbols and the parts that they import most:")
    rows = _fitting(
        [_part_line(part) for part in found.parts],
        budget * (PARTS_SHARE if found.hubs else 1) - len("".join(lines)) - 40,
    )
    lines += sorted(rows)
    if len(found.parts) > len(rows):
        lines.append(f"  and {count(len(found.parts) - len(rows), 'smaller part')}")
    hubs = [f"  {hub_name(symbol)}  {symbol.path}:{symbol.line} ({users} files)" for symbol, users in found.hubs]
    rows = _fitting(["Used most widely:", *hubs], budget - len("\n".join(lines)))
    return clipped("\n".join(lines + (rows if len(rows) > 1 else [])), budget)


def _part_line(part: Part) -> str:
    size = f" ({count(part.files, 'file')})" if part.path.endswith("/") else ""
    hubs = f": {', '.join(part.hubs)}" if part.hubs else ""
    uses = f" -> {' '.join(part.uses[:USES_PER_PART])}" if part.uses else ""
    return f"  {part.path}{size}{hubs}{uses}"


def _fitting(lines: list[str], room: float) -> list[str]:
    for index, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return lines[:index]
    return lines
