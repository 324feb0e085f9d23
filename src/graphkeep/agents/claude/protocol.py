"""What Claude Code sends to a hook, and what it takes for an answer."""

import os

from graphkeep.agents.events import POST_TOOL, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import (
    USUAL_EVENT_NAMES,
    Payload,
    field,
    folder_of,
    hook_specific_answer,
    seconds,
    snake_case_event,
    text,
    with_search,
    with_tool,
)
from graphkeep.agents.writers import with_unknown_tool

EVENT_NAMES = USUAL_EVENT_NAMES
FAILURE_EVENT = "PostToolUseFailure"
MONITOR_TOOL, PLAN_TOOL, MCP_PREFIX = "Monitor", "ExitPlanMode", "mcp__"
EDITING_TOOLS = ("Edit", "Write", "Bash", "NotebookEdit", "PowerShell", MONITOR_TOOL)
MATCHED_TOOLS = (*EDITING_TOOLS, PLAN_TOOL, f"{MCP_PREFIX}.*")
SEARCH_TOOLS = ("Grep",)
# In these, a hook's question is put to a person. The others promise that of none.
ASKING_MODES = ("default", "acceptEdits", "plan", "auto")
SHOWS_NOTICES = True
# The end of a background task comes as a prompt, but starts no new turn.
TASK_NOTICE = "<task-notification>"
# Cursor, Copilot and VS Code also run Claude Code's hooks, and add one of these. They have hooks of their own.
FOREIGN_FIELDS = ("cursor_version", "timestamp")


def read_event(name: str, payload: Payload) -> Event | None:
    has_failed = name == POST_TOOL and payload.get("hook_event_name") == FAILURE_EVENT
    event = snake_case_event(name, FAILURE_EVENT if has_failed else EVENT_NAMES[name], payload)
    if event is None:
        return None
    if any(key in payload for key in FOREIGN_FIELDS) and os.environ.get("CLAUDE_CODE_SESSION_ID") != event.session:
        return None
    mode, tasks = payload.get("permission_mode"), payload.get("background_tasks")
    event = event._replace(
        launch_folder=folder_of(os.environ.get("CLAUDE_PROJECT_DIR", "")),
        prompt="" if event.prompt.lstrip().startswith(TASK_NOTICE) else event.prompt,
        prompt_id=text(payload, "prompt_id"),
        has_failed=has_failed,
        has_background_tasks=bool(tasks),
        has_only_shells=isinstance(tasks, list) and {text(task, "type") for task in tasks} == {"shell"},
        is_planning=mode == "plan",
        dialog=text(payload, "tool_use_id") if mode in ASKING_MODES else "",
    )
    return _with_tool(event, payload) if name in TOOL_EVENTS else event


def _with_tool(event: Event, payload: Payload) -> Event | None:
    tool, given, result = text(payload, "tool_name"), payload.get("tool_input"), payload.get("tool_response")
    # This fires only once the user has accepted. A subagent's plan is accepted by its parent.
    if event.name == POST_TOOL and tool == PLAN_TOOL and field(result, "isAgent") is False:
        return event._replace(accepted_plan="" if event.subagent else text(result, "plan"))
    # The wait for the user's permission is no part of it.
    event = event._replace(tool_seconds=seconds(payload, "duration_ms"))
    if tool.startswith(MCP_PREFIX):
        return with_unknown_tool(event, tool, given)
    if tool in SEARCH_TOOLS:
        return with_search(event, given)
    if tool not in EDITING_TOOLS:
        return None
    # A command that outlasts its time-out is moved to the background.
    goes_on = tool == MONITOR_TOOL or bool(field(given, "run_in_background") or field(result, "backgroundTaskId"))
    files = [text(given, "file_path"), text(given, "notebook_path")]
    original = field(result, "originalFile")
    event = event._replace(goes_on=goes_on, original=original if isinstance(original, str) else None)
    return with_tool(event, given, files, text(given, "command"))


def answer(event: Event, reply: Reply) -> Payload:
    return hook_specific_answer(FAILURE_EVENT if event.has_failed else EVENT_NAMES[event.name], reply)
