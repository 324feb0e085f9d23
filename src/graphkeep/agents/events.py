"""A hook's input and its answer, in a form that no agent's own field names show through."""

from pathlib import Path
from typing import NamedTuple

from graphkeep.core.searches import Search

EVENTS = ("session-start", "subagent-start", "prompt", "pre-tool", "post-tool", "stop")
SESSION_START, SUBAGENT_START, PROMPT, PRE_TOOL, POST_TOOL, STOP = EVENTS
TOOL_EVENTS = (PRE_TOOL, POST_TOOL)


class Event(NamedTuple):
    name: str
    folder: Path  # where the agent is now
    launch_folder: Path | None
    session: str  # empty if the agent gave none: then nothing is remembered
    prompt: str = ""  # empty for one that only continues a turn
    prompt_id: str = ""
    context_was_cleared: bool = False
    starts_anew: bool = False  # the user cleared it, and no summary takes its place
    subagent: str = ""
    edited: tuple[Path, ...] = ()  # the files that an editing tool names
    original: str | None = None  # the text of the one such file before the edit, where the client tells
    shell_command: str = ""
    search: Search | None = None  # by the agent's own tool for that
    other_tool: str = ""  # one that may write files without naming them, such as an MCP server's
    tool_seconds: float | None = None  # how long the tool ran, where the client tells
    goes_on: bool = False  # the client has left the tool's command running in the background
    workspace: tuple[Path, ...] = ()  # the folders that an editor has open, where it tells
    has_failed: bool = False  # the tool has, and may have written all the same
    has_background_tasks: bool = False
    has_only_shells: bool = False  # among those tasks
    last_words: str = ""  # of the agent, at its stop
    takes_context: bool = True  # False where the agent throws this hook's answer away
    client: str = ""  # which of an agent's programs asked, where they want different answers
    edit_texts: tuple[str | None, str] = ("", "")  # what an edit replaces, None for the whole file, and with what
    is_planning: bool = False  # in a mode in which the agent writes only its plan
    dialog: str = ""  # the tool call's id, where an answer of "ask" is sure to reach a person
    accepted_plan: str = ""  # by a person, in the agent's own dialog

    @property
    def reader(self) -> str:
        """Whose context this is. A subagent sees none of what its parent was sent."""
        return ascii((self.session, self.subagent)) if self.session else ""


class Reply(NamedTuple):
    context: str = ""  # for the model
    block: str = ""  # why the agent may not stop yet
    notice: str = ""  # for the user
    deny: str = ""  # why the tool may not run
    ask: str = ""  # what the user is to be asked before it does

    def joined(self, other: "Reply") -> "Reply":
        return Reply(*("\n\n".join(filter(None, parts)) for parts in zip(self, other, strict=True)))
