"""The hooks and the skill that make Claude Code use graphkeep."""

import json
import os
import re
import shutil
import subprocess
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from graphkeep.agents import json_edit, program
from graphkeep.agents.claude.protocol import EDITING_TOOLS, EVENT_NAMES
from graphkeep.agents.edits import Edit, current_text, exclude_edit
from graphkeep.agents.events import POST_TOOL, SESSION_START
from graphkeep.errors import ConfigError

LOCAL_SETTINGS = ".claude/settings.local.json"
SHARED_SETTINGS = ".claude/settings.json"
SKILL = ".claude/skills/graphkeep/SKILL.md"

# Above the longest deadline that the config allows.
TIMEOUT_SECONDS = 30
# A missing or older graphkeep must stay silent: exit status 2 would drop the user's prompt.
QUIET_ENDING = " 2>/dev/null || true"
CALLS_A_HOOK = r"graphkeep(?:\.exe)?['\"]? hook {}\b"
AS_WE_WRITE_IT = re.compile(rf"(?:'[^']*'|[^\s']+)(?: -P -m graphkeep)? hook [\w-]+{re.escape(QUIET_ENDING)}")
SKILL_MARK = re.compile(r"\n<!-- graphkeep init updates this file until you edit it\. (\w+) -->\n\Z")


def plan(root: Path, *, shared: bool) -> list[Edit]:
    name = SHARED_SETTINGS if shared else LOCAL_SETTINGS
    before = current_text(root, name)
    text = before if before and before.strip("\ufeff \t\r\n") else "{}\n"
    for event in EVENT_NAMES:
        command = f"{program.NAME if shared else program.absolute_command()} hook {event}{QUIET_ENDING}"
        text = _with_hook(text, name, event, command)
    is_teams = shared or re.search(CALLS_A_HOOK.format(SESSION_START), current_text(root, SHARED_SETTINGS) or "")
    own = [] if shared else [LOCAL_SETTINGS]
    excludes = exclude_edit(root, own, [SKILL]) if is_teams else exclude_edit(root, [*own, SKILL], [])
    settings = Edit(root / name, before, text, "hooks: " + ", ".join(EVENT_NAMES))
    return [settings, _skill(root), *filter(None, [excludes])]


def wired_commands(root: Path, name: str) -> dict[str, str]:
    """The command of each event that a settings file sends to graphkeep."""
    settings = _settings(root, name)
    return {event: command for event in EVENT_NAMES for _, command in _our_hooks(settings, event)}


def switched_off(root: Path) -> str:
    """What to tell a user whose settings keep Claude Code from running any hook."""
    for name in (LOCAL_SETTINGS, SHARED_SETTINGS):
        with suppress(ConfigError):
            setting = _settings(root, name).get("disableAllHooks")
            if setting is not None:
                return (
                    f'Claude Code runs no hook while {name} has "disableAllHooks". Remove that line.' if setting else ""
                )
    return ""


def try_hook(root: Path, command: str) -> bool:
    """Run the session-start hook as Claude Code would, and say whether it answered."""
    payload = json.dumps({"hook_event_name": EVENT_NAMES[SESSION_START], "cwd": str(root), "source": "startup"})
    environment = os.environ | {"CLAUDE_PROJECT_DIR": str(root), "GRAPHKEEP_OFF": ""}
    try:
        done = subprocess.run(
            [shutil.which("sh") or "bash", "-c", command],
            cwd=root,
            env=environment,
            input=payload.encode(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return b"additionalContext" in done.stdout


def is_ours(command: str) -> bool:
    """Whether a command is this installation's as `init` writes it. Any other may have come with the repository."""
    return command in (
        f"{start} hook {SESSION_START}{QUIET_ENDING}" for start in (program.NAME, program.absolute_command())
    )


def _settings(root: Path, name: str) -> dict[str, Any]:
    return _parse(current_text(root, name) or "", name)


def _parse(text: str, name: str) -> dict[str, Any]:
    try:
        settings = json.loads(text.removeprefix("\ufeff").rstrip() or "{}")
    except json.JSONDecodeError as error:
        # A trailing comma is noticed only at the bracket after it.
        before = error.doc[: error.pos].rstrip()
        is_comma = before.endswith(",") and error.doc[error.pos : error.pos + 1] in ("]", "}")
        line = before.count("\n") + 1 if is_comma else error.lineno
        cause = "it is not UTF-8 text" if "\0" in text else "a trailing comma" if is_comma else error.msg
        raise ConfigError(
            f"{name}:{line}: {cause}. Claude Code takes strict JSON here, with no comments or trailing commas. "
            "Mend it and run `graphkeep init`; it was left as it is."
        ) from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in EVENT_NAMES.values()):
        raise ConfigError(f'{name}: expected an object whose "hooks" has a list for each event. It was left as it is.')
    return dict(settings)


def _our_hooks(settings: dict[str, Any], event: str) -> Iterator[tuple[json_edit.Place, str]]:
    for group_index, group in enumerate(settings.get("hooks", {}).get(EVENT_NAMES[event], [])):
        hooks = group.get("hooks") if isinstance(group, dict) else None
        for index, hook in enumerate(hooks if isinstance(hooks, list) else []):
            command = hook.get("command") if isinstance(hook, dict) else None
            if isinstance(command, str) and re.search(CALLS_A_HOOK.format(event), command):
                yield ["hooks", EVENT_NAMES[event], group_index, "hooks", index, "command"], command


def _with_hook(text: str, name: str, event: str, command: str) -> str:
    settings, key = _parse(text, name), EVENT_NAMES[event]
    for place, current in _our_hooks(settings, event):
        # A command that the user has reworded is theirs.
        return (
            json_edit.replace(text, place, command)
            if current != command and AS_WE_WRITE_IT.fullmatch(current)
            else text
        )
    matcher = {"matcher": "|".join(EDITING_TOOLS)} if event == POST_TOOL else {}
    group = {**matcher, "hooks": [{"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}]}
    if "hooks" not in settings:
        return json_edit.append(text, [], {key: [group]}, "hooks")
    if key not in settings["hooks"]:
        return json_edit.append(text, ["hooks"], [group], key)
    return json_edit.append(text, ["hooks", key], group)


def _skill(root: Path) -> Edit:
    def checksum(body: str) -> str:
        return f"{zlib.crc32(body.encode('utf-8', 'surrogateescape')):08x}"

    before, body = current_text(root, SKILL), Path(__file__).with_name("SKILL.md").read_text("utf-8")
    ours = f"{body}\n<!-- graphkeep init updates this file until you edit it. {checksum(body)} -->\n"
    plain = (before or "").replace("\r\n", "\n")
    mark = SKILL_MARK.search(plain)
    is_untouched = mark is not None and mark[1] == checksum(plain[: mark.start()])
    after = before if before and (plain == ours or not is_untouched) else ours
    return Edit(
        root / SKILL, before, after, "the skill" if is_untouched or after == ours else "your own version of the skill"
    )
