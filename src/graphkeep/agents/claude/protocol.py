"""What Claude Code sends to a hook, and what it takes for an answer."""

import os

from graphkeep.agents.events import (
    POST_TOOL,
    TOOL_EVENTS,
    Event,
    Reply,
)
from graphkeep.agents.payloads import (
    USUAL_EVENT_NAMES,
    Payload,
    field,
    folder_of,
    hook_specific_answer,
    snake_case_event,
    text,
    with_tool,
)

EVENT_NAMES = USUAL_EVENT_NAMES
EDITING_TOOLS = ("Edit", "Write", "Bash")
NOTEBOOK_TOOL, PLAN_TOOL = ("NotebookEdit", "ExitPlanMode")
# In these, a hook's question is put to a person. The others promise that of none.
ASKING_MODES = ("default", "acceptEdits", "plan", "auto")
SHOWS_NOTICES = True
# The end of a background task comes as a prompt, but starts no new turn.
TASK_NOTICE = "<task-notification>"
# Cursor, Copilot and VS Code also run Claude Code's hooks, and add one of these. They have hooks of their own.
FOREIGN_FIELDS = ("cursor_version", "timestamp")


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES[name], payload)
    tool, mode, given = payload.get("tool_name"), payload.get("permission_mode"), payload.get("tool_input")
    # This fires only once the user has accepted. A subagent's plan is accepted by its parent.
    is_accepted = name == POST_TOOL and tool == PLAN_TOOL and field(payload, "tool_response", "isAgent") is False
    if event is None or (name in TOOL_EVENTS and tool not in (*EDITING_TOOLS, NOTEBOOK_TOOL) and not is_accepted):
        return None
    if any(key in payload for key in FOREIGN_FIELDS) and os.environ.get("CLAUDE_CODE_SESSION_ID") != event.session:
        return None
    tasks = payload.get("background_tasks")
    event = event._replace(
        launch_folder=folder_of(os.environ.get("CLAUDE_PROJECT_DIR", "")),
        prompt="" if event.prompt.lstrip().startswith(TASK_NOTICE) else event.prompt,
        prompt_id=text(payload, "prompt_id"),
        has_background_tasks=bool(tasks),
        has_only_shells=isinstance(tasks, list) and {text(task, "type") for task in tasks} == {"shell"},
        is_planning=mode == "plan",
        dialog=text(payload, "tool_use_id") if mode in ASKING_MODES else "",
        accepted_plan=text(payload, "tool_response", "plan") if is_accepted and not event.subagent else "",
    )
    return with_tool(event, given, [text(given, "file_path"), text(given, "notebook_path")], text(given, "command"))


def answer(event: Event, reply: Reply) -> Payload:
    return hook_specific_answer(EVENT_NAMES[event.name], reply)
