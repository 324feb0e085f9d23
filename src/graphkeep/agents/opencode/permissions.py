"""The patterns under `permission.read` and `edit` of OpenCode's config, and of the agents that it defines.

They are matched with a path from the top of the work tree. `*` crosses folders, and the last match decides.
"""

import os
import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

from graphkeep.agents.denied import Rule, Standpoint, file_text, json_settings, lenient_json, yaml_settings
from graphkeep.agents.opencode import own_folder
from graphkeep.agents.payloads import field, text
from graphkeep.agents.table import home
from graphkeep.core.files import folders_up_to
from graphkeep.worktree.git import git_folder, top_folder

CONFIG_NAMES = ("opencode.json", "opencode.jsonc")
PROJECT_SETTINGS = (*CONFIG_NAMES, ".opencode")
MANAGED_FOLDERS = ("/etc/opencode", "/Library/Application Support/opencode", "C:/ProgramData/opencode")
DEFAULTS = {"read": {"*.env": "ask", "*.env.*": "ask", "*.env.example": "allow"}}

# A pattern, and whether a match is denied.
Verdict = tuple[str, bool]


def rules(where: Standpoint) -> Iterator[Rule | None]:
    is_in_git = git_folder(where.launch) is not None
    top = top_folder(where.launch) if is_in_git else Path(where.launch.anchor)
    config: object = reduce(_merged, _configs(where.launch, top), {})
    tool = "edit" if where.writing else "read"
    # Its defaults must hide nothing from those who have never run it.
    common = _verdicts(DEFAULTS if own_folder().is_dir() else None, tool) + _verdicts(field(config, "permission"), tool)
    agents, main = field(config, "agent"), text(config, "default_agent") or "build"
    lists = [common + _verdicts(field(agents, main, "permission"), tool)]
    for agent in agents.values() if isinstance(agents, dict) else ():
        # Which agent is at work is not known. One that is denied everything must not blind the others.
        if own := [verdict for verdict in _verdicts(field(agent, "permission"), tool) if verdict[0] != "*"]:
            lists.append(own)
    for verdicts in lists:
        yield _rule(verdicts, where.root, top)
        if not is_in_git:
            yield _rule(verdicts, where.root, where.launch)


def _configs(launch: Path, top: Path) -> Iterator[object]:
    """The weakest first."""
    upward = folders_up_to(top, launch)
    yield from (json_settings(own_folder() / name) for name in ("config.json", *CONFIG_NAMES))
    yield json_settings(Path(os.environ.get("OPENCODE_CONFIG", "")))
    yield from (json_settings(folder / name) for folder in reversed(upward) for name in CONFIG_NAMES)
    yield from _agent_files(own_folder())
    named = [Path(folder)] if (folder := os.environ.get("OPENCODE_CONFIG_DIR")) else []
    for hidden in (*(project / ".opencode" for project in (*upward, home())), *named):
        yield from (json_settings(hidden / name) for name in CONFIG_NAMES)
        yield from _agent_files(hidden)
    yield lenient_json(os.environ.get("OPENCODE_CONFIG_CONTENT", ""))
    yield from (json_settings(Path(managed, name)) for managed in MANAGED_FOLDERS for name in CONFIG_NAMES)
    yield {"permission": lenient_json(os.environ.get("OPENCODE_PERMISSION", ""))}


def _agent_files(folder: Path) -> Iterator[object]:
    for file in (*folder.glob("agent/*.md"), *folder.glob("agents/*.md")):
        front_matter = re.match(r"(?s)---\n(.*?)\n---", file_text(file))
        if front_matter and "permission" in front_matter[1]:
            yield {"agent": {file.stem: yaml_settings(front_matter[1])}}


def _merged(weaker: Any, stronger: Any, depth: int = 5) -> Any:
    """A key keeps the place that it first had. `depth` reaches an agent's patterns."""
    if not (depth and isinstance(weaker, dict) and isinstance(stronger, dict)):
        return weaker if stronger is None else stronger
    return weaker | {key: _merged(weaker.get(key), value, depth - 1) for key, value in stronger.items()}


def _verdicts(permission: object, tool: str) -> list[Verdict]:
    return [
        (pattern, action != "allow")
        for name, given in _by_pattern(permission).items()
        if re.fullmatch(_regex(name), tool)
        for pattern, action in _by_pattern(given).items()
        # Asking before every tool says nothing of any file.
        if (name, pattern, action) != ("*", "*", "ask")
    ]


def _by_pattern(given: object) -> dict[str, object]:
    """A single word stands for all."""
    return (
        {str(key): value for key, value in given.items()} if isinstance(given, dict) else {"*": given} if given else {}
    )


def _rule(verdicts: list[Verdict], root: Path, top: Path) -> Rule | None:
    if not any(denies for _, denies in verdicts) or root.anchor != top.anchor:
        return None
    latest_first = [(re.compile(_regex(pattern)), denies) for pattern, denies in reversed(verdicts)]
    # Earlier versions matched the whole path.
    whole = [
        re.compile(_regex(pattern)) for pattern, denies in verdicts if denies and pattern.startswith(("/", "~", "$"))
    ]
    way = os.path.relpath(root, top)

    def is_denied(path: str) -> bool:
        spelt = os.path.normpath(os.path.join(way, path)).replace(os.sep, "/")
        is_refused = next((denies for regex, denies in latest_first if regex.fullmatch(spelt)), False)
        return is_refused or any(regex.fullmatch(f"{root.as_posix()}/{path}") for regex in whole)

    return is_denied


def _regex(pattern: str) -> str:
    expanded = re.sub(r"^(?:\$HOME\b|~(?=/|$))", lambda _: home().as_posix(), pattern).replace("\\", "/")
    return re.sub(r"(?:\\\*)+", ".*", re.escape(expanded)).replace(r"\?", ".")
