"""What an agent's hook tells of the time since the last one."""

import time
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.core.files import paths_inside
from graphkeep.store.journal import Journal, RunningTool

if TYPE_CHECKING:
    from graphkeep.shell.model import Effects


class ToolCall:
    def __init__(
        self,
        folder: Path,
        edited: tuple[Path, ...] = (),
        command: str = "",
        other_tool: str = "",
        *,
        began: float = 0,
        goes_on: bool = False,
        original: bytes | None = None,
    ) -> None:
        self.folder, self.edited, self.command = folder, edited, command
        self.other_tool = other_tool  # one that may write files without naming them
        self.began = began  # at the earliest; 0 if that is not known
        self._goes_on = goes_on  # the client has left it running in the background
        self.original = original  # the one edited file, as the tool found it

    @cached_property
    def effects(self) -> "Effects":
        """Reading a command takes a parser, so this is asked for last."""
        from graphkeep.shell import effects_of
        from graphkeep.shell.model import Effects
        from graphkeep.shell.tools import effects_of_tool

        if self.command:
            return effects_of(self.command, self.folder)
        return effects_of_tool(self.other_tool) if self.other_tool else Effects()

    @property
    def is_open_ended(self) -> bool:
        """Whether it may edit files that it does not name."""
        return bool(self.other_tool or (self.command and (self.effects.may_edit_unnamed or self.effects.is_unread)))

    def redirects_to(self, path: str) -> bool:
        """A hook is told the folder in which the command ended, so only the names are sure."""
        return bool(self.command) and any(target.name == path.rpartition("/")[2] for target in self.effects.targets)

    @property
    def goes_on(self) -> bool:
        return self._goes_on or ("&" in self.command and self.effects.goes_on)

    @property
    def key(self) -> str:
        """The same before the tool and after it. Not every client gives a call an id."""
        return sha256(ascii((self.edited, self.command, self.other_tool)).encode()).hexdigest()[:16]


class Activity(NamedTuple):
    """With its defaults, that of a command which only looks."""

    session: str = ""
    agent: str = ""
    was_working: bool = False  # not at its start, nor at a person's prompt
    continues_turn: bool = False  # it was working if a turn of its own was open, as at a compaction
    tool: ToolCall = ToolCall(Path())  # the one that has just ended
    has_unseen_writers: bool = False  # such as a background command, of whose edits no hook tells


def note_start(journal: Journal, tool: ToolCall) -> None:
    with journal.changing_tree() as tree:
        tree.tools[tool.key] = _running(journal.root, tool, time.time())


def note_end(journal: Journal, tool: ToolCall) -> None:
    """A client may tell only of the end. And the wait for the user's permission is no part of the tool's time."""
    with journal.changing_tree() as tree:
        if noted := tree.tools.pop(tool.key, None):
            tool.began = max(tool.began, noted.began)
        # It stays a writer, also when the same call is made again.
        if tool.goes_on:
            tree.tools.setdefault(f"{tool.key} in the background", _running(journal.root, tool, tool.began))


def forget_tools(journal: Journal) -> None:
    with journal.changing_tree() as tree:
        tree.tools.clear()


def _running(root: Path, tool: ToolCall, began: float) -> RunningTool:
    return RunningTool(began, list(paths_inside(root, (*tool.edited, *tool.effects.targets))), tool.is_open_ended)
