"""What the agents' hook protocols have in common. A field that is missing or of another type reads as empty."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, SUBAGENT_START, Event, Reply
from graphkeep.core.searches import Search, types_of
from graphkeep.core.text import json_or

Payload = dict[str, Any]

# Claude Code's names, which other agents have taken over.
USUAL_EVENT_NAMES = {
    SESSION_START: "SessionStart",
    SUBAGENT_START: "SubagentStart",
    PROMPT: "UserPromptSubmit",
    PRE_TOOL: "PreToolUse",
    POST_TOOL: "PostToolUse",
    STOP: "Stop",
}
# Some agents send a stop hook's reason back as a prompt. This tells it from one that a person wrote.
BLOCK_LEAD = "[graphkeep stop hook]\n"
OLD_TEXT = r"(?i)old_?(?:str|string|text)|TargetContent|needle"
NEW_TEXT = r"(?i)new_?(?:str|string|source|text|code)|(?:Code|Replacement)?contents?|(?:file_)?text|code|body|repl"
PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$"


def field(payload: object, *keys: str | int) -> object:
    for key in keys:
        if isinstance(payload, list) and isinstance(key, int):
            payload = payload[key] if key < len(payload) else None
        else:
            payload = payload.get(key) if isinstance(payload, dict) else None
    return payload


def text(payload: object, *keys: str | int) -> str:
    value = field(payload, *keys)
    return value if isinstance(value, str) else ""


def texts(payload: object, *keys: str | int) -> list[str]:
    values = field(payload, *keys)
    return [value for value in values if isinstance(value, str)] if isinstance(values, list) else []


def seconds(payload: object, *keys: str | int) -> float | None:
    """Of a field that holds milliseconds."""
    value = field(payload, *keys)
    return value / 1000 if isinstance(value, int | float) and 0 <= value < float("inf") else None


def decoded(given: object) -> object:
    """Some clients send a tool's input as JSON inside a string."""
    return json_or(given, given) if isinstance(given, str) else given


def folder_of(path: str) -> Path | None:
    return Path(path) if path else None


def patched_files(patch: str) -> list[str]:
    """The files that an `apply_patch` text touches."""
    return re.findall(PATCHED_FILE, patch)


def with_tool(event: Event, given: object, files: list[str], command: str = "") -> Event:
    """`given` is the tool's input."""
    edited = tuple(dict.fromkeys(event.folder / file for file in files if file))
    # An edit of one file is made whole or not at all. It often fails because the user has just changed that file.
    if event.has_failed and len(edited) == 1:
        edited = ()
    texts = _edit_texts(given) if edited and event.name == PRE_TOOL else ("", "")
    return event._replace(edited=edited, shell_command=command, edit_texts=texts)


def with_search(event: Event, given: object) -> Event | None:
    """For an agent's own tool that searches the text of files. Each has its own names for the same few fields."""

    def listed(*keys: str) -> list[str]:
        return [value for key in keys for value in (text(given, key), *texts(given, key)) if value]

    patterns, globs = listed("pattern", "query"), listed("glob", "include", "include_pattern", "includePattern")
    if event.name != POST_TOOL or event.has_failed or not patterns:
        return None
    # VS Code has no field for a folder, and takes one as a pattern.
    paths = listed("path", "paths", "dir_path", "file_path") or [glob for glob in globs if Path(glob).is_absolute()]
    places = tuple(event.folder / os.path.expanduser(path) for path in paths or ["."])
    types = types_of(globs, listed("type"))
    return event._replace(search=Search(patterns[0], places, types, ignores_case=field(given, "-i") is True))


def _strings(given: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(given, str):
        yield key, given
    elif isinstance(given, dict | list):
        for inner, value in given.items() if isinstance(given, dict) else ((key, item) for item in given):
            yield from _strings(value, inner)


def _edit_texts(given: object) -> tuple[str | None, str]:
    """Each agent has its own names for the old and the new text, and some send a patch."""
    strings = list(_strings(given))
    if patch := next((value for _, value in strings if value.lstrip().startswith("*** Begin Patch")), ""):
        old, new = ([line[1:] for line in patch.splitlines() if line.startswith(sign)] for sign in "-+")
        return None if "*** Delete File" in patch else "\n".join(old), "\n".join(new)
    old, new = ([value for key, value in strings if re.fullmatch(keys, key)] for keys in (OLD_TEXT, NEW_TEXT))
    return "\n".join(old) if old else None, "\n".join(new)


def is_our_block(prompt: str) -> bool:
    return BLOCK_LEAD in prompt


def marked_block(reply: Reply) -> str:
    return reply.block and BLOCK_LEAD + reply.block


def filled(**fields: object) -> Payload:
    return {key: value for key, value in fields.items() if value}


def snake_case_event(name: str, own_name: str | None, payload: Payload) -> Event | None:
    """The fields that Claude Code named and others took over. None unless the payload is of this event."""
    keys = ("cwd", "session_id", "agent_id", "prompt", "source", "tool_name")
    given = [value for key in keys if (value := payload.get(key)) is not None]
    if own_name is None or payload.get("hook_event_name", own_name) != own_name:
        return None
    if not given or not all(isinstance(value, str) for value in given):
        return None
    return Event(
        name,
        Path(text(payload, "cwd")),
        None,
        text(payload, "session_id"),
        text(payload, "prompt"),
        context_was_cleared=payload.get("source") in ("compact", "clear"),
        starts_anew=payload.get("source") == "clear",
        subagent=text(payload, "agent_id"),
        last_words=text(payload, "last_assistant_message"),
    )


def permission(reply: Reply) -> Payload:
    """Never "allow", which would skip the user's own question."""
    decision = "deny" if reply.deny else reply.ask and "ask"
    return filled(permissionDecision=decision, permissionDecisionReason=reply.deny or reply.ask)


def hook_specific_answer(own_name: str, reply: Reply) -> Payload:
    """The answer that Claude Code defined and others took over."""
    specific = filled(additionalContext=reply.context) | permission(reply)
    return filled(
        hookSpecificOutput=specific and {"hookEventName": own_name, **specific},
        decision=reply.block and "block",
        reason=reply.block,
        systemMessage=reply.notice,
    )
