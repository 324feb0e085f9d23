"""What Gemini CLI sends to a hook, and what it takes for an answer."""

import os
import re

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import (
    Payload,
    folder_of,
    hook_specific_answer,
    is_our_block,
    marked_block,
    snake_case_event,
    text,
    with_tool,
)

EVENT_NAMES = {
    SESSION_START: "SessionStart",
    PROMPT: "BeforeAgent",
    PRE_TOOL: "BeforeTool",
    POST_TOOL: "AfterTool",
    STOP: "AfterAgent",
}
EDITING_TOOLS = ("replace", "write_file", "run_shell_command")
SHOWS_NOTICES = True
# Under `-p`, the session-start context is glued to the front of the prompt.
HOOK_CONTEXT = r"(?s)<hook_context>.*?</hook_context>"


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES.get(name), payload)
    if event is None or (name in TOOL_EVENTS and payload.get("tool_name") not in EDITING_TOOLS):
        return None
    if name == PROMPT and is_our_block(event.prompt):
        return None
    event = event._replace(
        launch_folder=folder_of(os.environ.get("GEMINI_PROJECT_DIR", "")),
        prompt=re.sub(HOOK_CONTEXT, "", event.prompt).strip(),
        prompt_id=text(payload, "timestamp"),
    )
    return with_tool(
        event,
        payload.get("tool_input"),
        [text(payload, "tool_input", "file_path")],
        text(payload, "tool_input", "command"),
    )


def answer(event: Event, reply: Reply) -> Payload:
    if reply.deny:
        return {"decision": "deny", "reason": reply.deny}
    return hook_specific_answer(EVENT_NAMES[event.name], reply._replace(block=marked_block(reply)))
