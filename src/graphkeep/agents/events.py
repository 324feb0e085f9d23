"""A hook's input, in a form that no agent's own field names show through."""

from pathlib import Path
from typing import NamedTuple

SESSION_START, PROMPT, POST_TOOL, STOP = EVENTS = ("session-start", "prompt", "post-tool", "stop")


class Event(NamedTuple):
    name: str
    folder: Path  # where the agent is now
    launch_folder: Path | None
    session: str  # empty if the agent gave none: then nothing is remembered
    prompt: str = ""  # empty for one that no person wrote
    prompt_id: str = ""
    context_was_cleared: bool = False
