"""Codex CLI."""

from pathlib import Path

from graphkeep.agents.table import user_folder


def own_folder() -> Path:
    return user_folder("CODEX_HOME", ".codex")
