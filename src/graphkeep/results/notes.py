"""Notes, summaries and subsystems, as `note`, `show` and `map` give them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from graphkeep.results.record import CommandResult, Record, extra

if TYPE_CHECKING:
    from graphkeep.store.annotations import KeyLine


class NoteRecord(Record):
    number: int
    target: str
    text: str
    written: str
    orphaned: bool


class SummaryRecord(Record):
    text: str
    stale: bool
    lines: "tuple[KeyLine, ...]"
    links: tuple[str, ...]
    sources: Mapping[str, str]
    language: str
    model: str
    subject: str = extra(default="")


class SubsystemRecord(Record):
    id: str
    files: tuple[str, ...]
    summary: SummaryRecord | None
    notes: tuple[NoteRecord, ...]


class AnnotationsRecord(Record):
    """All that is said about one symbol, file or folder."""

    summary: SummaryRecord | None = None
    notes: tuple[NoteRecord, ...] = ()
    subsystems: tuple[SubsystemRecord, ...] = ()


class NotesResult(CommandResult):
    notes: tuple[NoteRecord, ...]


class NoteChange(CommandResult):
    number: int
    target: str
    text: str = extra(default="")  # as it is stored
