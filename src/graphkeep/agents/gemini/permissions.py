"""What Gemini CLI does not read: by its ignore files, by git's, by its policies, and by default."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.agents.denied import Rule, Standpoint, file_text, json_settings, toml_settings
from graphkeep.agents.gemini import own_folder
from graphkeep.agents.patterns import ignore_file_rule
from graphkeep.agents.payloads import field, text, texts
from graphkeep.worktree.git import git

PROJECT_SETTINGS = IGNORE_FILE, SETTINGS = (".geminiignore", ".gemini/settings.json")
SYSTEM_FOLDERS = ("/etc/gemini-cli", "/Library/Application Support/GeminiCli", "C:/ProgramData/gemini-cli")
NEVER_READ = r"(?i)(?:^|/)(?:\.env(?:\.(?!(?:example|sample|template|dist)$)[^/]*)?|node_modules)(?:/|$)"


def rules(where: Standpoint) -> Iterator[Rule | None]:
    system = [Path(folder) for folder in SYSTEM_FOLDERS if os.path.isdir(folder)]
    # The strongest first.
    files = [*(folder / "settings.json" for folder in system), where.launch / SETTINGS, own_folder() / "settings.json"]
    filters = [field(json_settings(file), "context", "fileFiltering") for file in files]
    names = [IGNORE_FILE, *(name for given in filters for name in texts(given, "customIgnoreFilePaths"))]
    yield from (ignore_file_rule(where.root, where.launch, where.launch / name) for name in names)
    # Its defaults must hide nothing from those who have never run it.
    if where.launch == where.root and own_folder().is_dir():
        yield lambda path: bool(re.search(NEVER_READ, path))
        switches = (field(given, "respectGitIgnore") for given in filters)
        if next((switch for switch in switches if switch is not None), True):
            yield _tracked_but_ignored(where.root)
    yield from (_policy_rule(where, folder / "policies") for folder in (own_folder(), *system))


def _tracked_but_ignored(root: Path) -> Rule:
    listed = git(root, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
    return set(os.fsdecode(listed or b"").split("\0")).__contains__


class _Verdict(NamedTuple):
    priority: float
    denies: bool
    pattern: re.Pattern[str]


def _verdicts_in(policy: Path, tools: set[str]) -> Iterator[_Verdict]:
    listed = field(toml_settings(file_text(policy)), "rule")
    for rule in listed if isinstance(listed, list) else ():
        pattern, priority = text(rule, "argsPattern"), field(rule, "priority")
        named = {text(rule, "toolName"), *texts(rule, "toolName")}
        denies = text(rule, "decision") != "allow"
        # An exception for some modes or subagents may not hold now.
        is_limited = field(rule, "modes") or field(rule, "subagent")
        if (named & tools or (pattern and "*" in named)) and not (is_limited and not (denies and pattern)):
            with suppress(re.error):
                yield _Verdict(priority if isinstance(priority, int | float) else 0, denies, re.compile(pattern))


def _policy_rule(where: Standpoint, folder: Path) -> Rule | None:
    """A policy's pattern is searched in the tool's input as JSON, and the match of the highest priority decides."""
    tools = {"write_file", "replace"} if where.writing else {"read_file"}
    verdicts = [verdict for policy in folder.glob("*.toml") for verdict in _verdicts_in(policy, tools)]
    verdicts.sort(key=lambda verdict: (verdict.priority, verdict.denies), reverse=True)

    def is_refused(path: str) -> bool:
        given = json.dumps({"file_path": path}, separators=(",", ":"), ensure_ascii=False)
        # The client sets each argument between two NULs.
        spellings = (given, f"{{\0{given[1:-1]}\0}}")
        return next((denies for _, denies, pattern in verdicts if any(map(pattern.search, spellings))), False)

    if not any(denies for _, denies, _ in verdicts):
        return None
    return lambda path: is_refused(path) or is_refused(str(where.root / path))
