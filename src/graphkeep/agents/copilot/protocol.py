"""What Copilot sends to a hook, and what it takes for an answer.

Its CLI and VS Code run the same file of hooks. The CLI names no event and spells its fields in camel case.
"""

import json
import re
from pathlib import Path

from graphkeep.agents.events import (
    POST_TOOL,
    PRE_TOOL,
    PROMPT,
    SESSION_START,
    STOP,
    SUBAGENT_START,
    TOOL_EVENTS,
    Event,
    Reply,
)
from graphkeep.agents.fence import without_fenced
from graphkeep.agents.payloads import (
    USUAL_EVENT_NAMES,
    Payload,
    decoded,
    field,
    filled,
    is_our_block,
    marked_block,
    patched_files,
    permission,
    text,
    texts,
    with_search,
    with_tool,
)
from graphkeep.agents.writers import plainly_changes, with_unknown_tool

EVENT_NAMES = {
    SESSION_START: "sessionStart",
    SUBAGENT_START: "subagentStart",
    PROMPT: "userPromptSubmitted",
    PRE_TOOL: "preToolUse",
    POST_TOOL: "postToolUse",
    STOP: "agentStop",
}
FAILURE_EVENT = "postToolUseFailure"
# These type into a shell that is already running.
TYPING_TOOLS = ("write_bash", "write_powershell", "send_to_terminal")
EDITING_TOOLS = ("edit", "create", "str_replace_editor", "apply_patch", "bash", "powershell", *TYPING_TOOLS)
# The CLI names an MCP tool SERVER-TOOL, and none of its own has a hyphen.
MATCHED_TOOLS = (*EDITING_TOOLS, ".+-.+")
# Its name depends on the model.
SEARCH_TOOLS = ("grep", "rg")
STILL_RUNNING = r"<command [^<>]*(?:background|still running)[^<>]*>\s*$"
SHOWS_NOTICES = True

VS_CODE = "vscode"
VS_CODE_EDITING_TOOLS = (
    "create_file",
    "replace_string_in_file",
    "multi_replace_string_in_file",
    "insert_edit_into_file",
    "edit_notebook_file",
    "editFiles",
    "edit_files",
    "apply_patch",
    "run_in_terminal",
    "create_and_run_task",
    *TYPING_TOOLS,
)
VS_CODE_SEARCH_TOOL = "grep_search"
# By their names they would change files. A subagent's own tools are reported one by one.
VS_CODE_HARMLESS_TOOLS = ("runSubagent", "create_directory", "install_extension")


def read_event(name: str, payload: Payload) -> Event | None:
    session, prompt = text(payload, "sessionId") or text(payload, "session_id"), text(payload, "prompt")
    if not session or is_our_block(prompt):
        return None
    folder = Path(text(payload, "cwd"))
    # A subagent's prompt starts with the map that its start hook gave.
    event = Event(name, folder, folder, session, without_fenced(prompt), str(payload.get("timestamp", "")))
    named = text(payload, "hook_event_name") or text(payload, "hookEventName")
    if named:
        return _from_vs_code(event, payload) if named == USUAL_EVENT_NAMES[name] else None
    if name == SUBAGENT_START:
        return event._replace(subagent=text(payload, "agentId") or event.prompt_id)
    return _from_cli(event, payload) if name in TOOL_EVENTS else event


def _from_cli(event: Event, payload: Payload) -> Event | None:
    tool, given = text(payload, "toolName"), decoded(payload.get("toolArgs"))
    event = event._replace(has_failed="error" in payload)
    if "-" in tool:
        return with_unknown_tool(event, tool, given)
    if tool in SEARCH_TOOLS:
        return with_search(event, given)
    if tool not in EDITING_TOOLS or text(given, "command") == "view":
        return None
    goes_on = bool(re.search(STILL_RUNNING, text(payload, "toolResult", "textResultForLlm")))
    return _with_tool(event._replace(goes_on=goes_on), tool, given)


def _from_vs_code(event: Event, payload: Payload) -> Event | None:
    """It ignores matchers, so every tool comes here, those of extensions too."""
    tool, given = text(payload, "tool_name"), payload.get("tool_input")
    event = event._replace(subagent=text(payload, "agent_id"), client=VS_CODE)
    if event.name not in TOOL_EVENTS:
        return event
    if tool in VS_CODE_EDITING_TOOLS:
        return _with_tool(event, tool, given)
    if tool == VS_CODE_SEARCH_TOOL:
        return with_search(event, given)
    may_write = tool.startswith("mcp_") or (plainly_changes(tool) and tool not in VS_CODE_HARMLESS_TOOLS)
    return with_unknown_tool(event, tool, given) if may_write else None


def _with_tool(event: Event, tool: str, given: object) -> Event:
    listed = field(given, "replacements")
    edits = [given, *(listed if isinstance(listed, list) else [])]
    files = [text(given, "path"), *(text(edit, "filePath") for edit in edits), *texts(given, "files")]
    if tool in TYPING_TOOLS:
        return with_tool(event._replace(goes_on=True), given, [], text(given, "input") or text(given, "command"))
    files += patched_files(text(given) or text(given, "input"))
    task = field(given, "task")
    command = " ".join([text(given, "command") or text(task, "command"), *texts(task, "args")])
    is_background = text(given, "mode") == "async" or bool(field(given, "isBackground") or field(task, "isBackground"))
    # An editing tool may have a `command` too, which names its mode.
    return with_tool(
        event._replace(goes_on=event.goes_on or is_background), given, files, "" if any(files) else command
    )


def answer(event: Event, reply: Reply) -> Payload | str:
    said = filled(additionalContext=reply.context, decision=reply.block and "block", reason=marked_block(reply))
    said |= permission(reply)
    if event.client == VS_CODE:
        specific = said and {"hookEventName": USUAL_EVENT_NAMES[event.name], **said}
        return filled(hookSpecificOutput=specific, systemMessage=reply.notice)
    # The CLI shows a line of this type to the user, and reads the rest as the answer.
    lines = [reply.notice and {"type": "progress", "message": reply.notice}, said]
    return "\n".join(json.dumps(line) for line in lines if line)
