"""What Kiro sends to a hook, and what it takes for an answer: plain text, and JSON only to block a stop.

A tool is denied by exit status 2, which the shell around the hook gives when the hook has printed a reason.
"""

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import Payload, filled, is_our_block, marked_block, snake_case_event, text, with_tool

EVENT_NAMES = {
    SESSION_START: "SessionStart",
    PROMPT: "UserPromptSubmit",
    PRE_TOOL: "PreToolUse",
    POST_TOOL: "PostToolUse",
    STOP: "Stop",
}
EDITING_TOOLS = (
    "fs_write",
    "fs_append",
    "str_replace",
    "delete_file",
    "write",
    "execute_bash",
    "execute_pwsh",
    "shell",
)
SHOWS_NOTICES = False


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES.get(name), payload)
    if event is None or is_our_block(event.prompt):
        return None
    if name in TOOL_EVENTS and payload.get("tool_name") not in EDITING_TOOLS:
        return None
    event = event._replace(launch_folder=event.folder, takes_context=name != POST_TOOL)
    files = [text(payload, "tool_input", "path"), text(payload, "tool_input", "targetFile")]
    # A writing tool has a `command` too, which names its mode.
    return with_tool(
        event, payload.get("tool_input"), files, "" if any(files) else text(payload, "tool_input", "command")
    )


def answer(event: Event, reply: Reply) -> Payload | str:
    if event.name == STOP:
        return filled(decision=reply.block and "block", reason=marked_block(reply))
    return reply.deny or reply.context
