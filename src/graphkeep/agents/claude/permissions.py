"""The files that Claude Code's settings do not let it read freely. graphkeep is no way around those rules."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from graphkeep.store.graph import Graph

READ_RULE = re.compile(r"Read(?:\((.*)\))?")
MANAGED_FOLDERS = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")
GLOB_MARKS = re.compile(r"[*?\[\]\\]")


def hide_denied(graph: Graph, launch_folder: Path) -> None:
    globs = list(_denied_globs(graph.root, launch_folder.resolve()))
    if globs:
        from pathspec import GitIgnoreSpec

        denied = GitIgnoreSpec.from_lines(globs)
        base = _as_rules_spell(graph.root)
        graph.hide(lambda path: denied.match_file(f"{base}/{path}".lower()))


def _denied_globs(root: Path, launch_folder: Path) -> Iterator[str]:
    """Patterns from the filesystem's root. Where a rule could start at several folders, it counts from each."""
    home = Path(os.path.expanduser("~"))
    user_folder = Path(os.environ.get("CLAUDE_CONFIG_DIR") or home / ".claude")
    projects = dict.fromkeys((root, launch_folder))
    files = [folder / ".claude" / name for folder in projects for name in ("settings.json", "settings.local.json")]
    files.append(user_folder / "settings.json")
    for folder in map(Path, filter(os.path.isdir, MANAGED_FOLDERS)):
        files += [folder / "managed-settings.json", *folder.glob("managed-settings.d/*.json")]
    for file in files:
        for rule in _read_rules(file):
            if rule.startswith("//"):
                yield rule[1:].lower()
                continue
            bases = [home] if rule.startswith("~/") else [*projects, file.parent]
            anchored = re.match(r"[.~]?/(.*)", rule)
            for base in bases:
                start = GLOB_MARKS.sub(r"\\\g<0>", _as_rules_spell(base.resolve()))
                yield (f"{start}/{anchored[1]}" if anchored else f"{start}/**/{rule}").lower()


def _as_rules_spell(folder: Path) -> str:
    """`C:\\code` is `/c/code` in a rule."""
    return re.sub(r"^(\w):", r"/\1", folder.as_posix()).rstrip("/")


def _read_rules(file: Path) -> list[str]:
    try:
        permissions = json.loads(file.read_bytes())["permissions"] if file.is_file() else {}
        rules = [*permissions.get("deny", []), *permissions.get("ask", [])]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return []
    return [match[1] or "**" for rule in rules if isinstance(rule, str) and (match := READ_RULE.fullmatch(rule))]
