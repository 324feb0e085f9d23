"""What Cursor sends to a hook, and what it takes for an answer."""

import os
import re
from pathlib import Path

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import (
    Payload,
    decoded,
    filled,
    is_our_block,
    marked_block,
    seconds,
    text,
    texts,
    with_search,
    with_tool,
)
from graphkeep.agents.writers import with_unknown_tool

EVENT_NAMES = {
    SESSION_START: "sessionStart",
    PROMPT: "beforeSubmitPrompt",
    PRE_TOOL: "preToolUse",
    POST_TOOL: "postToolUse",
    STOP: "stop",
}
FAILURE_EVENT = "postToolUseFailure"
EDITING_TOOLS = ("Write", "Delete", "Shell")
MCP_PREFIX = "MCP:"
MATCHED_TOOLS = (*EDITING_TOOLS, f"{MCP_PREFIX}.*")
SEARCH_TOOLS = ("Grep",)
SHOWS_NOTICES = False


def read_event(name: str, payload: Payload) -> Event | None:
    has_failed = name == POST_TOOL and payload.get("hook_event_name") == FAILURE_EVENT
    if name not in EVENT_NAMES or not (has_failed or payload.get("hook_event_name") == EVENT_NAMES[name]):
        return None
    # A turn that the user cut short, or that failed, must not be sent back to work.
    if (name == STOP and payload.get("status") in ("aborted", "error")) or is_our_block(text(payload, "prompt")):
        return None
    roots = texts(payload, "workspace_roots") or [os.environ.get("CURSOR_PROJECT_DIR", "")]
    workspace = tuple(Path(_system_path(root)) for root in roots if root)
    launch = workspace[0] if workspace else None
    folder = (launch or Path()) / _system_path(text(payload, "cwd") or text(payload, "tool_input", "working_directory"))
    session, prompt = text(payload, "conversation_id"), text(payload, "prompt")
    event = Event(name, folder, launch, session, prompt, text(payload, "generation_id"), workspace=workspace)
    if name not in TOOL_EVENTS:
        return event
    return _with_tool(event._replace(has_failed=has_failed, takes_context=not has_failed), payload)


def _system_path(path: str) -> str:
    """On Windows, Cursor may send the path of a URI, as in `/c:/code`."""
    return re.sub(r"^/(?=[A-Za-z]:)", "", path)


def _with_tool(event: Event, payload: Payload) -> Event | None:
    tool, given = text(payload, "tool_name"), decoded(payload.get("tool_input"))
    if payload.get("failure_type") == "permission_denied":
        return None
    event = event._replace(tool_seconds=seconds(payload, "duration"))
    if tool.startswith(MCP_PREFIX):
        from graphkeep.agents.tools import TOOLS

        # Cursor leaves out the server's name.
        return None if tool.removeprefix(MCP_PREFIX) in TOOLS else with_unknown_tool(event, tool, given)
    if tool in SEARCH_TOOLS:
        return with_search(event, given)
    if tool not in EDITING_TOOLS:
        return None
    return with_tool(event, given, [_system_path(text(given, "file_path"))], text(given, "command"))


def answer(event: Event, reply: Reply) -> Payload:
    if reply.deny:
        return {"permission": "deny", "agent_message": reply.deny, "user_message": reply.deny}
    if event.name == PROMPT:
        return {"continue": True, **filled(additional_context=reply.context)}
    return filled(additional_context=reply.context, followup_message=marked_block(reply))
