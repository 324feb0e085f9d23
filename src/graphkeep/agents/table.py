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

from graphkeep.core.config.model import FLOW_SECONDS

DEFAULT_AGENT = "claude"


class Agent(NamedTuple):
    name: str
    title: str
    project_folder: str  # of its settings, from the root
    shell_marks: tuple[str, ...]  # variables that are set for the commands that it runs, as NAME or NAME=VALUE
    mcp_clients: tuple[str, ...]  # how its name starts when it greets a server, in lower case
    has_read_rules: bool = True  # its folder has `permissions`
    has_headless: bool = False  # its folder has `headless`, with which a trial runs it
    hears_after_tool: bool = True  # what a hook says after a tool reaches the model within the turn
    terminal_mark: str = ""  # one of `shell_marks` that the user's own terminals have too
    longest_hook: int = FLOW_SECONDS  # the time-out of one that may run a flow's commands

    def part(self, name: str) -> ModuleType:
        return import_module(f"graphkeep.agents.{self.name}.{name}")


COPILOT_CLIENTS = ("copilot", "github-copilot", "visual studio code")
COPILOT_MARKS = ("COPILOT_CLI", "COPILOT_AGENT", "COPILOT_AGENT_SESSION_ID")
# Kiro's IDE marks the user's terminals as it does the agent's, so both count as the agent's.
KIRO_TERMINAL = "TERM_PROGRAM=kiro"
KIRO_MARKS = ("KIRO_SESSION_ID", "KIRO_AGENT_PATH", KIRO_TERMINAL)
# Agents that graphkeep does not fit set this too.
COMMON_MARK = "AI_AGENT"
AGENTS = {
    agent.name: agent
    for agent in (
        Agent("claude", "Claude Code", ".claude", ("CLAUDECODE",), ("claude-code",), has_headless=True),
        Agent("codex", "Codex CLI", ".codex", ("CODEX_THREAD_ID", "CODEX_SANDBOX"), ("codex",), has_headless=True),
        Agent("gemini", "Gemini CLI", ".gemini", ("GEMINI_CLI",), ("gemini-cli",)),
        Agent("cursor", "Cursor", ".cursor", ("CURSOR_AGENT", "CURSOR_EXTENSION_HOST_ROLE=agent-exec"), ("cursor",)),
        Agent("copilot", "GitHub Copilot", ".github/hooks", COPILOT_MARKS, COPILOT_CLIENTS, has_read_rules=False),
        Agent("opencode", "OpenCode", ".opencode", ("OPENCODE",), ("opencode",)),
        Agent("kiro", "Kiro", ".kiro", KIRO_MARKS, ("kiro",), terminal_mark=KIRO_TERMINAL, hears_after_tool=False),
        Agent("antigravity", "Antigravity", ".agents", ("ANTIGRAVITY_AGENT",), ("antigravity",)),
        Agent(
            "hermes",
            "Hermes Agent",
            ".hermes",
            ("HERMES_SESSION_ID",),
            (),
            has_read_rules=False,
            longest_hook=300,
            hears_after_tool=False,
        ),
    )
}
HEADLESS_AGENTS = tuple(agent.name for agent in AGENTS.values() if agent.has_headless)
SHELL_MARKS = (*(mark for agent in AGENTS.values() for mark in agent.shell_marks), COMMON_MARK)


def _is_set(mark: str) -> bool:
    name, _, value = mark.partition("=")
    return os.environ.get(name) == value if value else bool(os.environ.get(name))


def calling_agents() -> list[str]:
    """The agents from whose shell this command was started: none for a person, two when one agent runs another."""
    return [agent.name for agent in AGENTS.values() if any(map(_is_set, agent.shell_marks))]


def shell_mark() -> str:
    """What shows that this shell may be an agent's, of any make. Empty for a person's."""
    return next(filter(_is_set, SHELL_MARKS), "")


def terminal_host() -> Agent | None:
    """The agent that this shell counts as only because it is one of that editor's terminals."""
    mark = shell_mark()
    return next((agent for agent in AGENTS.values() if mark and mark == agent.terminal_mark), None)


def agents_behind(client: str) -> list[str]:
    """The agents that an MCP client of this name may be: all, if the name is not known."""
    return [agent.name for agent in AGENTS.values() if client.lower().startswith(agent.mcp_clients)] or list(AGENTS)


def is_switched_off() -> bool:
    return os.environ.get("GRAPHKEEP_OFF", "") not in ("", "0")


def home() -> Path:
    return Path(os.path.expanduser("~"))


def user_folder(variable: str, default: str) -> Path:
    """Where an agent keeps the user's own settings: the folder that its variable names, or one in the home folder."""
    return Path(os.environ.get(variable) or home() / default).absolute()
