"""What Claude Code sends to a hook, and what it takes for an answer."""

import os

from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, STOP, SUBAGENT_START, Event, Reply
from graphkeep.agents.payloads import Payload, folder_of, hook_specific_answer, snake_case_event, text, with_tool

EVENT_NAMES = {
    SESSION_START: "SessionStart",
    SUBAGENT_START: "SubagentStart",
    PROMPT: "UserPromptSubmit",
    POST_TOOL: "PostToolUse",
    STOP: "Stop",
}
EDITING_TOOLS = ("Edit", "Write", "Bash")
SHOWS_NOTICES = True
# The end of a background task comes as a prompt, but starts no new turn.
TASK_NOTICE = "<task-notification>"
# Cursor, Copilot and VS Code also run Claude Code's hooks, and add one of these. They have hooks of their own.
FOREIGN_FIELDS = ("cursor_version", "timestamp")


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES[name], payload)
    if event is None or (name == POST_TOOL and payload.get("tool_name") not in EDITING_TOOLS):
        return None
    if any(key in payload for key in FOREIGN_FIELDS) and os.environ.get("CLAUDE_CODE_SESSION_ID") != event.session:
        return None
    event = event._replace(
        launch_folder=folder_of(os.environ.get("CLAUDE_PROJECT_DIR", "")),
        prompt="" if event.prompt.lstrip().startswith(TASK_NOTICE) else event.prompt,
        prompt_id=text(payload, "prompt_id"),
        has_background_tasks=bool(payload.get("background_tasks")),
    )
    return with_tool(event, [text(payload, "tool_input", "file_path")], text(payload, "tool_input", "command"))


def answer(event: Event, reply: Reply) -> Payload:
    return hook_specific_answer(EVENT_NAMES[event.name], reply)
