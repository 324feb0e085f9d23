"""What graphkeep's plugin for OpenCode, `plugin.js`, sends to a hook, and what it takes for an answer."""

from pathlib import Path

from graphkeep.agents.events import TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import (
    Payload,
    filled,
    is_our_block,
    marked_block,
    patched_files,
    seconds,
    text,
    with_search,
    with_tool,
)
from graphkeep.agents.writers import with_unknown_tool

EDITING_TOOLS = ("edit", "multiedit", "write", "patch", "apply_patch", "bash")
SEARCH_TOOL = "grep"
SHOWS_NOTICES = True


def read_event(name: str, payload: Payload) -> Event | None:
    session, prompt, folder = text(payload, "sessionID"), text(payload, "prompt"), Path(text(payload, "directory"))
    if not session or is_our_block(prompt):
        return None
    parent = text(payload, "parentID")
    event = Event(
        name,
        folder,
        folder,
        parent or session,
        prompt,
        text(payload, "messageID"),
        context_was_cleared=payload.get("compacted") is True,
        subagent=parent and session,
        tool_seconds=seconds(payload, "milliseconds"),
        has_failed=payload.get("failed") is True,
    )
    tool = text(payload, "tool")
    if tool == SEARCH_TOOL:
        return with_search(event, payload.get("args"))
    if name in TOOL_EVENTS and tool not in EDITING_TOOLS:
        return with_unknown_tool(event, tool, payload.get("args"))
    files = [text(payload, "args", "filePath"), *patched_files(text(payload, "args", "patchText"))]
    return with_tool(event, payload.get("args"), files, text(payload, "args", "command"))


def answer(event: Event, reply: Reply) -> Payload:
    return filled(context=reply.context, block=marked_block(reply), notice=reply.notice, deny=reply.deny)
