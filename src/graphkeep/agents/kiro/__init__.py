"""Kiro, the IDE and the CLI from version 3."""

from pathlib import Path

from graphkeep.agents.table import user_folder


def own_folder() -> Path:
    return user_folder("KIRO_HOME", ".kiro")
