"""The results of `rename` and `replace`."""

from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.edit.leftovers import Leftover
from graphkeep.results.record import CommandResult, Record, extra


class ChangedFile(Record):
    path: str
    new_path: str


class _OfSymbols(CommandResult):
    symbols: tuple[SymbolId, ...]


class EditResult(CommandResult):
    files: tuple[ChangedFile, ...]
    diff: str
    written: bool
    patch: bytes = extra(default=b"")  # the diff in the files' own encodings, as `git apply` takes it


class ReplaceResult(EditResult, _OfSymbols):
    pass


class RenamePlan(_OfSymbols):
    notes: tuple[str, ...]
    left: tuple[Leftover, ...]
    hidden: int  # places that are left in files which the agent may not read
    undecided: int  # places that hold up a write
    old: str = extra(default="")
    new: str = extra(default="")
    places: int = extra(default=0)
    family: tuple[Symbol, ...] = extra(default=())
    blocking: tuple[Leftover, ...] = extra(default=())  # the undecided places; a hidden one has no path or text
    limit: int = extra(default=0)  # lines of each list in the text


class RenameResult(EditResult, RenamePlan):
    pass
