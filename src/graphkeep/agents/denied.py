"""The files that an agent's own settings keep it from reading. graphkeep is no way around those rules.

Which settings count depends on the folder in which the agent was launched. A hook is told that folder. A command is
not, and heeds the rules of each folder that it may have been.
"""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from graphkeep.agents.table import AGENTS, home
from graphkeep.core.files import real_path
from graphkeep.store.graph import Graph
from graphkeep.worktree.listing import Listing

# Says of a path from the root whether it is denied.
Rule = Callable[[str], bool]
LARGEST_RULE_FILE = 16_000_000


class Standpoint(NamedTuple):
    """What an agent's `permissions.rules` is asked about."""

    root: Path
    launch: Path
    shell: Path  # where its shell stands now
    writing: bool


class Denial:
    """Says of a path from the root whether it is denied."""

    def __init__(self, rules: list[Rule], below: "list[_LaunchedBelow]") -> None:
        self._has_general_rules, self._below = bool(rules), below
        self._rules = [*rules, *(by_folder(launched.own_rules) for launched in below)]

    def __call__(self, path: str) -> bool:
        return _any_denies(self._rules, path)

    def spares(self, listing: Listing) -> bool:
        """Whether it is plain, without asking about each, that none of these files is denied."""
        return not self._has_general_rules and all(launched.spares(listing) for launched in self._below)


def hide_denied(graph: Graph, folder: Path, agents: Iterable[str] = AGENTS, launch: Path | None = None) -> None:
    """Leave out of every answer what one of `agents`, standing in `folder`, may not read.

    A front end that cannot tell which agent it serves leaves `agents` out, and so heeds the rules of them all.
    """
    if is_denied := denial(graph.root, folder, agents, launch=launch):
        graph.hide(is_denied)


def denial(
    root: Path, folder: Path, agents: Iterable[str] = AGENTS, *, writing: bool = False, launch: Path | None = None
) -> Denial | None:
    """The files that may not be read, or with `writing` those that may not be changed."""
    at_root = Standpoint(root, root, real_path(folder), writing)
    rules: list[Rule] = []
    below = []
    for permissions in (AGENTS[name].part("permissions") for name in agents if AGENTS[name].has_read_rules):
        launches = {root, real_path(launch)} if launch else _possible_launches(permissions, at_root)
        rules += [rule for start in launches for rule in permissions.rules(at_root._replace(launch=start)) if rule]
        if launch is None:
            below.append(_LaunchedBelow(permissions, at_root))
    return Denial(rules, below) if rules or below else None


def _any_denies(rules: list[Rule], path: str) -> bool:
    """Every file of the graph comes through here, and a generator for each would cost more than the rules do."""
    for rule in rules:  # noqa: SIM110
        if rule(path):
            return True
    return False


def lazy_denial(root: Path, folder: Path, agents: Iterable[str] = AGENTS, launch: Path | None = None) -> Rule:
    """The files that may not be read, by rules that are loaded only when a path is asked about."""
    rule = cache(lambda: denial(root, folder, agents, launch=launch) or (lambda path: False))
    return lambda path: rule()(path)


def _possible_launches(permissions: ModuleType, where: Standpoint) -> set[Path]:
    # After `cd elsewhere && graphkeep`, the shell has exported the folder that it came from.
    came_from = [real_path(before)] if (before := os.environ.get("OLDPWD")) else []
    around = {folder for start in (where.root, where.shell, *came_from) for folder in (start, *start.parents)}
    # In the home folder, those are the user's own settings.
    configured = {folder for folder in around - {real_path(home())} if _has_settings(permissions, str(folder))}
    recorded = permissions.recorded_launches() if hasattr(permissions, "recorded_launches") else ()
    return {where.root, where.shell, *configured, *recorded}


def _has_settings(permissions: ModuleType, folder: str) -> bool:
    return any(os.access(f"{folder}/{name}", os.F_OK) for name in permissions.PROJECT_SETTINGS)


class _LaunchedBelow:
    """A subfolder's own settings hold for the files in it."""

    def __init__(self, permissions: ModuleType, where: Standpoint) -> None:
        self._permissions, self._where, self._root = permissions, where, str(where.root)
        self._entries = {name.partition("/")[0] for name in permissions.PROJECT_SETTINGS}

    def _has_settings(self, folder: str) -> bool:
        """Each of thousands of folders is asked, and nearly none has even the folder of the settings."""
        for entry in self._entries:
            if os.access(f"{self._root}/{folder}/{entry}", os.F_OK):
                return _has_settings(self._permissions, f"{self._root}/{folder}")
        return False

    def own_rules(self, folder: str) -> list[Rule | None]:
        if not folder or not self._has_settings(folder):
            return []
        start = self._where.root / folder
        return list(self._permissions.rules(self._where._replace(launch=start, shell=start)))

    def spares(self, listing: Listing) -> bool:
        if listing.dotted is None or not all(entry.startswith(".") for entry in self._entries):
            return False
        return not any(rule for folder in listing.dotted for rule in self.own_rules(folder))


def by_folder(own_rules: Callable[[str], Iterable[Rule | None]]) -> Rule:
    """Applies the rules of each folder on a path, up to the root, which is the empty one."""

    @cache
    def rules_in(folder: str) -> list[Rule]:
        above = rules_in(folder.rpartition("/")[0]) if folder else []
        return [*filter(None, own), *above] if (own := own_rules(folder)) else above

    def denies(path: str) -> bool:
        rules = rules_in(path.rpartition("/")[0])
        return bool(rules) and _any_denies(rules, path)

    return denies


def file_text(file: Path) -> str:
    """A link is followed, as the agent does. A pipe, a device or a file of /proc has no size, and is not opened."""
    with suppress(OSError):
        if file.is_file() and 0 < file.stat().st_size <= LARGEST_RULE_FILE:
            return file.read_text("utf-8-sig", "replace")
    return ""


def json_settings(file: Path) -> object:
    """None for a file that is missing or does not parse, in which the agent finds no rules either."""
    return lenient_json(file_text(file))


def lenient_json(text: str) -> object:
    if text:
        with suppress(ValueError, RecursionError):
            return json.loads(text)
        from graphkeep.core.jsonc import as_strict_json

        with suppress(ValueError, RecursionError):
            return json.loads(as_strict_json(text))
    return None


def toml_settings(text: str) -> object:
    import tomllib

    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return tomllib.loads(text)
    return None


def yaml_settings(text: str) -> object:
    import yaml

    with suppress(yaml.YAMLError, ValueError, RecursionError):
        return yaml.safe_load(text)
    return None
