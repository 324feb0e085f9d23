"""What Cursor sends to a hook, and what it takes for an answer."""

from pathlib import Path

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import Payload, filled, folder_of, is_our_block, marked_block, text, with_tool

EVENT_NAMES = {
    SESSION_START: "sessionStart",
    PROMPT: "beforeSubmitPrompt",
    PRE_TOOL: "preToolUse",
    POST_TOOL: "postToolUse",
    STOP: "stop",
}
EDITING_TOOLS = ("Write", "Delete", "Shell")
SHOWS_NOTICES = False


def read_event(name: str, payload: Payload) -> Event | None:
    if name not in EVENT_NAMES or payload.get("hook_event_name") != EVENT_NAMES[name]:
        return None
    if name in TOOL_EVENTS and payload.get("tool_name") not in EDITING_TOOLS:
        return None
    # A turn that the user cut short, or that failed, must not be sent back to work.
    if (name == STOP and payload.get("status") in ("aborted", "error")) or is_our_block(text(payload, "prompt")):
        return None
    workspace = text(payload, "workspace_roots", 0)
    folder, session = Path(text(payload, "cwd") or workspace), text(payload, "conversation_id")
    # Cursor takes no context for a prompt, so that hook only marks where a turn begins.
    event = Event(name, folder, folder_of(workspace), session, text(payload, "prompt"), takes_context=name != PROMPT)
    return with_tool(
        event,
        payload.get("tool_input"),
        [text(payload, "tool_input", "file_path")],
        text(payload, "tool_input", "command"),
    )


def answer(event: Event, reply: Reply) -> Payload:
    if reply.deny:
        return {"permission": "deny", "agent_message": reply.deny, "user_message": reply.deny}
    return filled(additional_context=reply.context, followup_message=marked_block(reply))
