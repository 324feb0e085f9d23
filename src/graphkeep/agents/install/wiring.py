"""What an agent's `wiring` module describes, and the parts that several of them are made of."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.agents import program
from graphkeep.agents.denied import file_text
from graphkeep.agents.events import POST_TOOL, STOP, TOOL_EVENTS
from graphkeep.agents.install.entries import Hook, Server
from graphkeep.agents.install.pieces import BLOCK, HOOKS, INSTRUCTIONS, MCP, Block, OwnFile, Piece
from graphkeep.agents.install.syntax import Syntax
from graphkeep.agents.table import AGENTS, home

# Above the longest deadline that the config allows.
TIMEOUT_SECONDS = 30
# A missing or older graphkeep must stay silent: to most agents a failing hook means "block".
QUIET_ENDING = " 2>/dev/null || true"
ADVICE = """\
## graphkeep

This repository has a code graph that is always up to date. Ask it before you search or open files, through the
graphkeep MCP tools or the shell:

- `graphkeep ask "QUESTION"` gives the code that answers a question, and `graphkeep show SYMBOL` a symbol's source.
- `graphkeep callers SYMBOL` lists what depends on a symbol. Check it before you change a signature.
"""
POINTER = "\nThe project's own instructions are in CLAUDE.md. Read that file too.\n"


class FlowTexts(NamedTuple):
    diagram: str = ""
    skill: str = ""


class Setup(NamedTuple):
    agent: str
    root: Path
    program: str = program.NAME
    is_global: bool = False  # for the user's own settings, not the project's
    is_shared: bool = False
    flow: FlowTexts | None = None

    def timeout(self, event: str) -> int:
        """In seconds."""
        return AGENTS[self.agent].longest_hook if self.flow and event in (POST_TOOL, STOP) else TIMEOUT_SECONDS

    def hook(self, event: str) -> str:
        """For an agent that starts the command without a shell."""
        agent = [] if self.agent == "claude" else ["--agent", self.agent]
        scope = ["--projects-only"] if self.is_global else []
        return shlex.join([self.program, "hook", event, *agent, *scope])

    def posix_hook(self, event: str) -> str:
        return self.hook(event) + QUIET_ENDING

    def shell_hook(self, event: str) -> str:
        """For an agent that uses the system's own shell. Those of Windows agree only on a bare command."""
        return self._replace(program=program.NAME).hook(event) if os.name == "nt" else self.posix_hook(event)

    def folder(self, own: Path) -> Path:
        return own if self.is_global else self.root / AGENTS[self.agent].project_folder


class Wiring(NamedTuple):
    programs: tuple[str, ...]  # any of these on the PATH shows that the agent is in use
    signs: tuple[str, ...]  # and so does any of these patterns, from the root or from ~/
    pieces: Callable[[Setup], Iterable[Piece]]
    steps: Mapping[str, str]  # what is left to the user, by the feature that needs it
    root_only: str = ""  # a file of hooks that the agent reads only when it starts at the root
    subfolder_advice: str = ""
    obstacles: Callable[[Path], Iterable[str]] = lambda root: ()  # settings that keep the wiring from working
    skills: Callable[[Setup], Path | None] = lambda setup: (
        (home() if setup.is_global else setup.root) / ".agents/skills"
    )


def wiring_of(agent: str) -> Wiring:
    found: Wiring = AGENTS[agent].part("wiring").WIRING
    return found


def matcher(event: str, tools: Iterable[str], search_tools: Iterable[str] = ()) -> dict[str, str]:
    """No flow refuses a search, so none waits for a hook before it runs."""
    matched = [*tools, *search_tools] if event == POST_TOOL else tools
    return {"matcher": "|".join(matched)} if event in TOOL_EVENTS else {}


def grouped_hooks(
    file: Path,
    syntax: Syntax,
    names: Mapping[str, str],
    tools: Iterable[str],
    handler: Callable[[str], dict[str, Any]],
    search_tools: Iterable[str] = (),
) -> Iterator[Hook]:
    """Hooks in the shape that Claude Code defined and others took over."""
    for event, name in names.items():
        group = {**matcher(event, tools, search_tools), "hooks": [{"type": "command", **handler(event)}]}
        yield Hook(HOOKS, file, syntax, ("hooks", name), group, event)


def with_failures(hooks: Iterable[Hook], failure_event: str) -> Iterator[Hook]:
    """For an agent that tells of a failed tool by an event of its own. Such a tool may have written all the same."""
    for hook in hooks:
        yield hook
        if hook.event == POST_TOOL:
            yield replace(hook, place=(*hook.place[:-1], failure_event), label="failed-tool")


def server(setup: Setup, file: Path, syntax: Syntax, key: str = "mcpServers", **more: object) -> Server:
    return Server(MCP, file, syntax, (key, program.NAME), {"command": setup.program, "args": ["mcp"], **more})


def rules_file(file: Path, front_matter: str = "") -> Piece:
    return OwnFile(INSTRUCTIONS, file, (front_matter and f"---\n{front_matter}\n---\n\n") + ADVICE)


def advice_block(file: Path, *preferred: Path) -> Piece:
    """Some agents read CLAUDE.md only while there is no AGENTS.md, so one that we make must lead them to it."""
    chosen = next(filter(Path.exists, preferred), file)
    is_only_ours = chosen.name == "AGENTS.md" and not BLOCK.sub("", file_text(chosen)).strip()
    hides = is_only_ours and chosen.with_name("CLAUDE.md").is_file()
    return Block(INSTRUCTIONS, file, ADVICE + POINTER * hides, preferred=preferred)
