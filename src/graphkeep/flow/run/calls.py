"""The agent's tool calls, and which changes to the tree each can have made."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import paths_inside
from graphkeep.flow.definition.model import PLAN_FILE
from graphkeep.flow.run.engine import digest
from graphkeep.flow.run.records import Memory
from graphkeep.shell import effects_of
from graphkeep.shell.model import Effects
from graphkeep.shell.tools import effects_of_tool
from graphkeep.workspace.change_times import HOOK_START_SECONDS, changed_at


class Call(NamedTuple):
    folder: Path
    edited: tuple[Path, ...] = ()
    command: str = ""
    texts: tuple[str | None, str] = ("", "")  # what an edit replaces, None for the whole file, and with what
    is_planning: bool = False  # the client is in a mode in which it writes only its own plan
    dialog: str = ""  # the call's id, where the client is sure to ask a person about it if told to
    other_tool: str = ""  # one that may write files without naming them
    seconds: float | None = None  # how long it ran, where the client tells
    goes_on: bool = False  # the client has left it running in the background

    @property
    def effects(self) -> Effects:
        if self.command:
            return effects_of(self.command, self.folder)
        return effects_of_tool(self.other_tool) if self.other_tool else Effects()

    @property
    def key(self) -> str:
        """The same before the tool and after it. Not every client gives a call an id."""
        return digest(ascii((self.edited, self.command, self.other_tool)))[:16]


class Writer(NamedTuple):
    """A tool that has begun."""

    began: float
    files: list[str]  # those that it names
    is_open_ended: bool  # it may edit others too


def guarded_paths(root: Path, files: Iterable[Path]) -> list[str]:
    return [path for path in paths_inside(root, files) if path != PLAN_FILE]


def note_start(memory: Memory, root: Path, call: Call, effects: Effects) -> None:
    memory.may_have_written = memory.is_tool_out = True
    memory.writers[call.key] = _writer(root, call, effects, time.time())


def note_end(memory: Memory, root: Path, call: Call, effects: Effects) -> Writer:
    """A client may tell only of the end. And the wait for the user's permission is no part of the tool's time."""
    began = Writer(*memory.writers[call.key]).began if call.key in memory.writers else 0
    if call.seconds is not None:
        began = max(began, time.time() - call.seconds - HOOK_START_SECONDS)
    memory.writers[call.key] = writer = _writer(root, call, effects, began)
    return writer


def forget_ended(memory: Memory, call: Call, effects: Effects) -> None:
    """One that goes on in the background stays a writer, also when the same call is made again."""
    writer = memory.writers.pop(call.key)
    if call.goes_on or effects.goes_on:
        memory.writers.setdefault(f"{call.key} in the background", writer)


def _writer(root: Path, call: Call, effects: Effects, began: float) -> Writer:
    return Writer(began, guarded_paths(root, (*call.edited, *effects.targets)), effects.may_edit_unnamed)


def changed_under_a_tool(memory: Memory, root: Path, path: str) -> bool:
    """Whether one that can have written the file was running when it changed."""
    writers = (Writer(*fields) for fields in memory.writers.values())
    starts = [writer.began for writer in writers if writer.is_open_ended or path in writer.files]
    return bool(starts) and changed_at(root, path) >= min(starts)
