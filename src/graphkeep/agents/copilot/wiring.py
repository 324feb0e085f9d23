"""What `init` adds for Copilot's CLI and for VS Code."""

from collections.abc import Iterator
from dataclasses import replace

from graphkeep.agents import program
from graphkeep.agents.copilot.protocol import EVENT_NAMES, FAILURE_EVENT, MATCHED_TOOLS, SEARCH_TOOLS
from graphkeep.agents.install.entries import Hook, Version
from graphkeep.agents.install.json_edit import LENIENT_JSON, STRICT_JSON
from graphkeep.agents.install.pieces import HOOKS, MCP, Piece
from graphkeep.agents.install.wiring import Setup, Wiring, advice_block, matcher, server, with_failures
from graphkeep.agents.table import user_folder
from graphkeep.core.processes.programs import find_program


def _pieces(setup: Setup) -> Iterator[Piece]:
    folder = user_folder("COPILOT_HOME", ".copilot") if setup.is_global else setup.root / ".github"
    hooks = folder / "hooks/graphkeep.json"
    yield Version(HOOKS, hooks, STRICT_JSON, ("version",), 1)
    for event, name in EVENT_NAMES.items():
        entry = {
            "type": "command",
            "bash": setup.posix_hook(event),
            "powershell": f"try {{ {setup._replace(program=program.NAME).hook(event)} }} catch {{}}; exit 0",
            "timeoutSec": setup.timeout(event),
            **matcher(event, MATCHED_TOOLS, SEARCH_TOOLS),
        }
        hook = Hook(HOOKS, hooks, STRICT_JSON, ("hooks", name), entry, event)
        yield from with_failures([hook], FAILURE_EVENT)
    if setup.is_global:
        yield server(setup, folder / "mcp-config.json", STRICT_JSON, tools=["*"])
    else:
        shared = server(setup, setup.root / ".mcp.json", STRICT_JSON)
        yield replace(shared, preferred=(shared.file, folder / "mcp.json"))
        if (setup.root / ".vscode").is_dir() or find_program("code"):
            yield server(setup, setup.root / ".vscode/mcp.json", LENIENT_JSON, "servers", type="stdio")
    yield advice_block(folder / "copilot-instructions.md")


WIRING = Wiring(
    ("copilot",),
    (".github/copilot-instructions.md", "~/.copilot", "~/.vscode/extensions/github.copilot*"),
    _pieces,
    {
        HOOKS: "Start `copilot` here and trust the folder, or trust the workspace in VS Code.",
        MCP: "Allow the server's tools when asked, or start `copilot --allow-tool graphkeep`.",
    },
)
