"""What Claude Code sends to a hook, and what it takes for an answer."""

import os
from pathlib import Path

from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, STOP, SUBAGENT_START, Event, Reply

EVENT_NAMES = {
    SESSION_START: "SessionStart",
    SUBAGENT_START: "SubagentStart",
    PROMPT: "UserPromptSubmit",
    POST_TOOL: "PostToolUse",
    STOP: "Stop",
}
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
    tool_input = payload.get("tool_input")
    tool = (
        {key: value for key, value in tool_input.items() if isinstance(value, str)}
        if isinstance(tool_input, dict)
        else {}
    )
    return Event(
        name,
        Path(given.get("cwd", ".")),
        Path(launch_folder) if launch_folder else None,
        given.get("session_id", ""),
        "" if prompt.lstrip().startswith(MACHINE_PROMPTS) else prompt,
        given.get("prompt_id", ""),
        given.get("source") in ("compact", "clear"),
        given.get("agent_id", ""),
        (Path(tool["file_path"]),) if "file_path" in tool else (),
        tool.get("command", ""),
        bool(payload.get("background_tasks")),
    )


def answer(event: Event, reply: Reply) -> dict[str, object]:
    context = {"hookEventName": EVENT_NAMES[event.name], "additionalContext": reply.context}
    fields = {
        "hookSpecificOutput": reply.context and context,
        "decision": reply.block and "block",
        "reason": reply.block,
        "systemMessage": reply.notice,
    }
    return {key: value for key, value in fields.items() if value}
