"""One hook in one repository, with what its flow, its gate and its graph all need and work out only once."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, SESSION_START, STOP, Event

if TYPE_CHECKING:
    from graphkeep.agents.denied import Denial
    from graphkeep.history.activity import Activity, ToolCall


class Hook:
    def __init__(self, root: Path, event: Event, agent: str, started: float) -> None:
        """`started` is a time of `time.time()`."""
        self.root, self.event, self.agent, self.started = root, event, agent, started

    @cached_property
    def denial(self) -> "Denial | None":
        """The files that the agent may not read, if it has any such rule."""
        from graphkeep.agents.denied import denial

        return denial(self.root, self.event.folder, [self.agent], launch=self.event.launch_folder)

    def is_denied(self, path: str) -> bool:
        return self.denial is not None and self.denial(path)

    @cached_property
    def tool(self) -> "ToolCall":
        from graphkeep.history.activity import ToolCall
        from graphkeep.history.change_times import HOOK_START_SECONDS

        event = self.event
        return ToolCall(
            event.folder,
            event.edited,
            event.shell_command,
            event.other_tool,
            began=0 if event.tool_seconds is None else self.started - event.tool_seconds - HOOK_START_SECONDS,
            goes_on=event.goes_on,
            original=None if event.original is None else event.original.encode(errors="replace"),
        )

    @property
    def activity(self) -> "Activity":
        from graphkeep.history.activity import Activity

        event = self.event
        if event.name == PRE_TOOL:
            return Activity()
        return Activity(
            event.session,
            self.agent,
            was_working=event.name in (POST_TOOL, STOP),
            # A compaction, or the news that a background task has ended, comes in the middle of a turn.
            continues_turn=event.context_was_cleared if event.name == SESSION_START else not event.prompt,
            tool=self.tool,
        )
