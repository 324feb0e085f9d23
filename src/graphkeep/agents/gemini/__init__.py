"""Gemini CLI."""

from pathlib import Path

from graphkeep.agents.table import user_folder


def own_folder() -> Path:
    return user_folder("GEMINI_CLI_HOME", "") / ".gemini"
