"""What Claude Code sends to a hook, and what it takes for an answer."""

import os
from pathlib import Path

from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, STOP, Event

EVENT_NAMES = {SESSION_START: "SessionStart", PROMPT: "UserPromptSubmit", POST_TOOL: "PostToolUse", STOP: "Stop"}
SETTINGS_FOLDER = ".claude"
EDITING_TOOLS = ("Edit", "Write", "Bash")
MACHINE_PROMPTS = ("<task-notification>",)


def read_event(name: str, payload: object) -> Event | None:
    """None for anything but a payload of this event."""
    if not isinstance(payload, dict) or payload.get("hook_event_name", EVENT_NAMES[name]) != EVENT_NAMES[name]:
        return None
    keys = ("cwd", "session_id", "agent_id", "prompt", "prompt_id", "source", "tool_name")
    given = {key: value for key in keys if (value := payload.get(key)) is not None}
    if not given or not all(isinstance(value, str) for value in given.values()):
        return None
    if name == POST_TOOL and given.get("tool_name") not in EDITING_TOOLS:
        return None
    prompt, launch_folder = given.get("prompt", ""), os.environ.get("CLAUDE_PROJECT_DIR")
    return Event(
        name,
        Path(given.get("cwd", ".")),
        Path(launch_folder) if launch_folder else None,
        # A subagent sees none of what its parent was sent.
        ascii((given["session_id"], given.get("agent_id"))) if given.get("session_id") else "",
        "" if prompt.lstrip().startswith(MACHINE_PROMPTS) else prompt,
        given.get("prompt_id", ""),
        given.get("source") in ("compact", "clear"),
    )


def answer(event: Event, context: str) -> dict[str, object]:
    return {"hookSpecificOutput": {"hookEventName": EVENT_NAMES[event.name], "additionalContext": context}}
