"""What Gemini CLI sends to a hook, and what it takes for an answer."""

import os
import re

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import (
    Payload,
    field,
    folder_of,
    hook_specific_answer,
    is_our_block,
    marked_block,
    snake_case_event,
    text,
    with_search,
    with_tool,
)
from graphkeep.agents.writers import with_unknown_tool

EVENT_NAMES = {
    SESSION_START: "SessionStart",
    PROMPT: "BeforeAgent",
    PRE_TOOL: "BeforeTool",
    POST_TOOL: "AfterTool",
    STOP: "AfterAgent",
}
EDITING_TOOLS = ("replace", "write_file", "run_shell_command")
# Of the tools of MCP servers, and of those that a command in the settings lists.
ADDED_PREFIXES = ("mcp_", "discovered_tool_")
MATCHED_TOOLS = (*EDITING_TOOLS, *(f"{prefix}.*" for prefix in ADDED_PREFIXES))
# The second is the name in older versions.
SEARCH_TOOLS = ("grep_search", "search_file_content")
IN_BACKGROUND = r"(?m)^(?:Command moved to background|Background PIDs: \d)"
SHOWS_NOTICES = True
# Under `-p`, the session-start context is glued to the front of the prompt.
HOOK_CONTEXT = r"(?s)<hook_context>.*?</hook_context>"


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES.get(name), payload)
    if event is None or (name == PROMPT and is_our_block(event.prompt)):
        return None
    event = event._replace(
        launch_folder=folder_of(os.environ.get("GEMINI_PROJECT_DIR", "")),
        prompt=re.sub(HOOK_CONTEXT, "", event.prompt).strip(),
        prompt_id=text(payload, "timestamp"),
    )
    return _with_tool(event, payload) if name in TOOL_EVENTS else event


def _with_tool(event: Event, payload: Payload) -> Event | None:
    tool, given, result = text(payload, "tool_name"), payload.get("tool_input"), payload.get("tool_response")
    event = event._replace(has_failed=bool(field(result, "error")))
    if tool.startswith(ADDED_PREFIXES):
        return with_unknown_tool(event, tool, given)
    if tool in SEARCH_TOOLS:
        return with_search(event, given)
    if tool not in EDITING_TOOLS:
        return None
    command = text(given, "command")
    goes_on = bool(command and re.search(IN_BACKGROUND, text(result, "llmContent")))
    return with_tool(event._replace(goes_on=goes_on), given, [text(given, "file_path")], command)


def answer(event: Event, reply: Reply) -> Payload:
    if reply.deny:
        return {"decision": "deny", "reason": reply.deny}
    return hook_specific_answer(EVENT_NAMES[event.name], reply._replace(block=marked_block(reply)))
