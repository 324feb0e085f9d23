"""The paths that a permission profile in Codex's `config.toml` denies. A flag can pick any profile, so all count.

Its sandbox keeps any command from writing where the agent may not.
"""

from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents.codex import own_folder
from graphkeep.agents.denied import Rule, Standpoint, file_text, toml_settings
from graphkeep.agents.patterns import path_rule
from graphkeep.agents.payloads import field, texts
from graphkeep.core.files import folders_up_to
from graphkeep.worktree.git import top_folder

PROJECT_SETTINGS = (".codex/config.toml",)
SYSTEM_FILES = ("/etc/codex/config.toml", "/etc/codex/managed_config.toml", "/etc/codex/requirements.toml")
NO_ACCESS = ("deny", "none")
PROJECT_ROOTS = (":workspace_roots", ":project_roots")


def rules(where: Standpoint) -> Iterator[Rule | None]:
    projects = folders_up_to(top_folder(where.launch), where.launch)
    files = [own_folder() / "config.toml", *(folder / PROJECT_SETTINGS[0] for folder in projects)]
    for file in (*files, *map(Path, SYSTEM_FILES)):
        yield path_rule(where.root, denied_paths(file_text(file)), where.launch)


def denied_paths(config: str) -> Iterator[str]:
    profiles = field(toml_settings(config), "permissions") if "permissions" in config else None
    yield from texts(profiles, "filesystem", "deny_read")
    for profile in profiles.values() if isinstance(profiles, dict) else ():
        places = field(profile, "filesystem")
        for place, access in places.items() if isinstance(places, dict) else ():
            start = "." if place in PROJECT_ROOTS else place
            if isinstance(access, dict):
                denied = (below for below, granted in access.items() if granted in NO_ACCESS)
                yield from (f"{start}/{'**' if below == '.' else below}" for below in denied)
            elif access in NO_ACCESS and not place.startswith(":"):
                yield place
