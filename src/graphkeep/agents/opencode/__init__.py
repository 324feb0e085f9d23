"""OpenCode."""

from pathlib import Path

from graphkeep.agents.table import user_folder


def own_folder() -> Path:
    return user_folder("XDG_CONFIG_HOME", ".config") / "opencode"
