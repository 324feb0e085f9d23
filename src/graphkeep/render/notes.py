"""Summaries and notes as text. Beside code each is one line, so that its text cannot pass for code or a heading."""

from collections.abc import Iterable, Iterator

from graphkeep.core.text import count
from graphkeep.results.notes import NoteChange, NoteRecord, NotesResult, SubsystemRecord, SummaryRecord

LIST_LINE_CHARS = 220


def note_line(target: str, text: str) -> str:
    return f"Note on {target or './'}: {' '.join(text.split())}"


def summary_line(subject: str, text: str, *, is_stale: bool) -> str:
    mark = "STALE, the code has changed since" if is_stale else "model-written"
    return f"Summary of {subject} ({mark}): {text}"


def annotation_lines(notes: Iterable[NoteRecord], summary: SummaryRecord | None) -> Iterator[str]:
    yield from (note_line(note.target, note.text) for note in notes)
    if summary:
        yield summary_line(summary.subject, summary.text, is_stale=summary.stale)
        yield from (f"  Key line {quote.path}:{quote.line}  {quote.code}" for quote in summary.lines)
    if summary and summary.links:
        yield f"  See also: {', '.join(summary.links)}"


def subsystem_heading(subsystem: SubsystemRecord) -> str:
    return f"{subsystem.id} ({count(len(subsystem.files), 'file')})"


def gist(summary: SummaryRecord | None) -> str:
    """What follows a name in a list."""
    if summary is None:
        return ""
    return f" (STALE): {summary.text}" if summary.stale else f": {summary.text}"


def notes_text(result: NotesResult) -> str:
    lines = []
    for note in result.notes:
        place = f"ORPHANED, was on {note.target}" if note.orphaned else note.target
        lines += [f"{note.number}  {note.written}  {place}", *(f"    {line}" for line in note.text.splitlines())]
    if any(note.orphaned for note in result.notes):
        lines.append("An orphan's code is not in this tree. Use `note --move NUMBER TARGET` or `note --remove NUMBER`.")
    return "\n".join(lines) or 'No notes. Add one with: graphkeep note TARGET "TEXT"'


def added_note_text(change: NoteChange) -> str:
    return f"Kept note {change.number} on {change.target}."


def moved_note_text(change: NoteChange) -> str:
    return f"Moved note {change.number} to {change.target}."


def removed_note_text(change: NoteChange) -> str:
    return f"Removed note {change.number} from {change.target}: {change.text}"
