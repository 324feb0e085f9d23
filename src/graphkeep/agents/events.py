"""A hook's input and its answer, in a form that no agent's own field names show through."""

from pathlib import Path
from typing import NamedTuple

EVENTS = ("session-start", "subagent-start", "prompt", "post-tool", "stop")
SESSION_START, SUBAGENT_START, PROMPT, POST_TOOL, STOP = EVENTS


class Event(NamedTuple):
    name: str
    folder: Path  # where the agent is now
    launch_folder: Path | None
    session: str  # empty if the agent gave none: then nothing is remembered
    prompt: str = ""  # empty for one that only continues a turn
    prompt_id: str = ""
    context_was_cleared: bool = False
    subagent: str = ""
    edited: tuple[Path, ...] = ()  # the files that an editing tool names
    shell_command: str = ""
    has_background_tasks: bool = False
    takes_context: bool = True  # False where the agent throws this hook's answer away
    client: str = ""  # which of an agent's programs asked, where they want different answers

    @property
    def reader(self) -> str:
        """Whose context this is. A subagent sees none of what its parent was sent."""
        return ascii((self.session, self.subagent)) if self.session else ""


class Reply(NamedTuple):
    context: str = ""  # for the model
    block: str = ""  # why the agent may not stop yet
    notice: str = ""  # for the user
