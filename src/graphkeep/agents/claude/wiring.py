"""What `init` adds for Claude Code. `plugin/` holds the same as a plugin."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.claude import own_folder
from graphkeep.agents.claude.protocol import EVENT_NAMES, FAILURE_EVENT, MATCHED_TOOLS, SEARCH_TOOLS
from graphkeep.agents.denied import json_settings
from graphkeep.agents.install.entries import Command, Permission
from graphkeep.agents.install.json_edit import json_syntax
from graphkeep.agents.install.pieces import HOOKS, INSTRUCTIONS, MCP, STATUS_LINE, OwnFile, Piece
from graphkeep.agents.install.wiring import (
    QUIET_ENDING,
    Setup,
    Wiring,
    grouped_hooks,
    rules_file,
    server,
    with_failures,
)
from graphkeep.agents.payloads import field, texts
from graphkeep.agents.table import user_folder

LOCAL_SETTINGS = ".claude/settings.local.json"
SHARED_SETTINGS = ".claude/settings.json"
SKILL = "skills/graphkeep/SKILL.md"
SYNTAX = json_syntax(byte_order_mark=True)
HIDES_COPILOTS = (
    "No .mcp.json was made, since Copilot would stop reading .github/mcp.json. "
    "Add the server for yourself with `claude mcp add graphkeep -- graphkeep mcp`."
)


def settings_files(root: Path) -> tuple[Path, Path, Path]:
    """The strongest first."""
    return root / LOCAL_SETTINGS, root / SHARED_SETTINGS, own_folder() / "settings.json"


def _pieces(setup: Setup) -> Iterator[Piece]:
    local, shared, own = files = settings_files(setup.root)
    folder, settings = setup.folder(own_folder()), own if setup.is_global else shared if setup.is_shared else local
    hooks = grouped_hooks(
        settings,
        SYNTAX,
        EVENT_NAMES,
        MATCHED_TOOLS,
        lambda event: {"command": setup.posix_hook(event), "timeout": setup.timeout(event)},
        SEARCH_TOOLS,
    )
    yield from with_failures(hooks, FAILURE_EVENT)
    servers = user_folder("CLAUDE_CONFIG_DIR", "") / ".claude.json" if setup.is_global else setup.root / ".mcp.json"
    hides = not setup.is_global and not servers.exists() and (setup.root / ".github/mcp.json").exists()
    yield replace(server(setup, servers, SYNTAX), obstacle=HIDES_COPILOTS if hides else "")
    yield Permission(MCP, settings, SYNTAX, ("permissions", "allow"), f"mcp__{program.NAME}")
    # Each member of a team approves a server for themselves.
    if not setup.is_global and not setup.is_shared:
        yield Permission(MCP, settings, SYNTAX, ("enabledMcpjsonServers",), program.NAME)
    # A CLAUDE.md would hide the project's AGENTS.md.
    yield rules_file(folder / "rules/graphkeep.md")
    yield OwnFile(INSTRUCTIONS, folder / SKILL, (Path(__file__).parent / "plugin" / SKILL).read_text("utf-8"))
    # There is one slot, so a line in any of the files counts: ours in a stronger one would hide it.
    taken = next((file for file in files if field(json_settings(file), "statusLine") is not None), None)
    line = {"type": "command", "command": f"{shlex.quote(setup.program)} statusline{QUIET_ENDING}"}
    advice = f"The status line in {taken} was kept. To show graphkeep's in it, have it run `graphkeep statusline`."
    yield Command(STATUS_LINE, settings, SYNTAX, ("statusLine",), line, obstacle=advice if taken else "")


def _obstacles(root: Path) -> Iterator[str]:
    settings = {file: json_settings(file) for file in settings_files(root)}
    switches = ((file, off) for file, data in settings.items() if (off := field(data, "disableAllHooks")) is not None)
    file, is_off = next(switches, (None, False))
    if is_off:
        yield f'It runs no hook while {file} has "disableAllHooks". Remove that line.'
    for file, data in settings.items():
        if program.NAME in texts(data, "disabledMcpjsonServers"):
            yield f'The MCP server is turned off by "disabledMcpjsonServers" in {file}. Remove it there.'


WIRING = Wiring(
    ("claude",),
    (".claude", "CLAUDE.md", "~/.claude"),
    _pieces,
    dict.fromkeys((HOOKS, MCP), "Start Claude Code here, and trust the folder and the server if it asks."),
    SHARED_SETTINGS,
    "Run `graphkeep init --target claude`, without --shared, as well.",
    _obstacles,
    lambda setup: setup.folder(own_folder()) / "skills",
)
