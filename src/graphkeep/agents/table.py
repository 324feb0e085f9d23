"""The agents that graphkeep fits.

Each is a folder of that name: `protocol` reads its hooks' input and writes their answers, `wiring` lists what `init`
adds to its settings, and `permissions`, where it has such rules, says which files it may not read.
Invariant: a part is imported only when it is used, since every import delays a hook.
"""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple


class Agent(NamedTuple):
    name: str
    title: str
    project_folder: str  # of its settings, from the root
    shell_variable: str  # set for the commands that it runs
    has_read_rules: bool = True

    def part(self, name: str) -> ModuleType:
        return import_module(f"graphkeep.agents.{self.name}.{name}")


AGENTS = {
    agent.name: agent
    for agent in (
        Agent("claude", "Claude Code", ".claude", "CLAUDECODE"),
        Agent("codex", "Codex CLI", ".codex", "CODEX_THREAD_ID"),
        Agent("gemini", "Gemini CLI", ".gemini", "GEMINI_CLI"),
        Agent("cursor", "Cursor", ".cursor", "CURSOR_AGENT"),
        Agent("copilot", "GitHub Copilot", ".github/hooks", "COPILOT_CLI", has_read_rules=False),
        Agent("opencode", "OpenCode", ".opencode", "OPENCODE"),
        Agent("kiro", "Kiro", ".kiro", "KIRO_SESSION_ID"),
        Agent("antigravity", "Antigravity", ".agents", "ANTIGRAVITY_AGENT"),
        Agent("hermes", "Hermes Agent", ".hermes", "HERMES_SESSION_ID", has_read_rules=False),
    )
}


def calling_agents() -> list[str]:
    """The agents from whose shell this command was started: none for a person, two when one agent runs another."""
    return [agent.name for agent in AGENTS.values() if os.environ.get(agent.shell_variable)]


def is_switched_off() -> bool:
    return os.environ.get("GRAPHKEEP_OFF", "") not in ("", "0")


def home() -> Path:
    return Path(os.path.expanduser("~"))


def user_folder(variable: str, default: str) -> Path:
    """Where an agent keeps the user's own settings: the folder that its variable names, or one in the home folder."""
    return Path(os.environ.get(variable) or home() / default).absolute()
