"""The `Read` and `Edit` rules under `permissions.deny` and `permissions.ask` of Claude Code's settings."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from graphkeep.agents.claude import own_folder
from graphkeep.agents.denied import Rule, Standpoint, json_settings
from graphkeep.agents.patterns import FILESYSTEM, behind_links, pattern_rule
from graphkeep.agents.payloads import text, texts
from graphkeep.agents.table import home
from graphkeep.core.files import real_path
from graphkeep.worktree.git import common_folder, top_folder

PROJECT_SETTINGS = SHARED, LOCAL = (".claude/settings.json", ".claude/settings.local.json")
MANAGED_FOLDERS = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")


def recorded_launches() -> list[Path]:
    """Claude Code keeps a file on each of its running processes, and names the process to its shell."""
    process = os.environ.get("CLAUDE_PID", "")
    folder = text(json_settings(own_folder() / f"sessions/{process}.json"), "cwd") if process.isdigit() else ""
    return [real_path(folder)] if folder else []


def rules(where: Standpoint) -> Iterator[Rule | None]:
    tools = ("Edit", "Write") if where.writing else ("Read",)
    for file, project in _settings_files(where.launch).items():
        settings = json_settings(file)
        for kind in ("deny", "ask"):
            by_base: dict[Path, list[str]] = {}
            # Asking before every tool says nothing of any file.
            for rule in (rule for rule in texts(settings, "permissions", kind) if (kind, rule) != ("ask", "*")):
                for base, pattern in _patterns(rule, tools, project, where):
                    by_base.setdefault(base, []).append(pattern)
            yield from (pattern_rule(where.root, base, patterns) for base, patterns in by_base.items())


def _settings_files(launch: Path) -> dict[Path, Path]:
    """Each with the folder at which its patterns with a single leading slash start."""
    shared_git = common_folder(launch)
    # The personal settings of the main checkout hold in its subfolders and in all worktrees.
    main = shared_git.parent if shared_git and shared_git.name == ".git" else top_folder(launch)
    files = [launch / SHARED, launch / LOCAL, main / LOCAL, own_folder() / "remote-settings.json"]
    for folder in map(Path, filter(os.path.isdir, MANAGED_FOLDERS)):
        files += [folder / "managed-settings.json", *folder.glob("managed-settings.d/*.json")]
    return {own_folder() / "settings.json": real_path(own_folder())} | dict.fromkeys(files, launch)


def _patterns(rule: str, tools: tuple[str, ...], project: Path, where: Standpoint) -> Iterator[tuple[Path, str]]:
    """What the rule says of these tools, as patterns of .gitignore with the folders at which they start."""
    name, given = match.groups() if (match := re.fullmatch(r"(?s)([^(]*)\((.+)\)", rule)) else (rule, "*")
    if not any(fnmatchcase(tool, name) for tool in tools):
        return
    if given == "*":
        yield FILESYSTEM, "**"
        return
    given = re.sub(r"\\([()\\])", r"\1", given)
    for mark, base in (("//", FILESYSTEM), ("~/", real_path(home())), ("/", project)):
        if given.startswith(mark):
            yield base, _as_ignored(given[len(mark) - 1 :])
            yield from ((FILESYSTEM, real) for real in behind_links(base, given[len(mark) :]))
            return
    for base in dict.fromkeys((where.launch, where.shell)):
        yield base, _as_ignored(given.removeprefix("./"))


def _as_ignored(pattern: str) -> str:
    """The client takes `secrets/**` for `secrets`, which has no slash left and so matches at any depth."""
    shortened = re.sub("/+", "/", pattern).removesuffix("/**") or "**"
    return f"\\{shortened}" if shortened.startswith("#") else shortened
