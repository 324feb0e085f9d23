"""What `init` adds for Cursor."""

from collections.abc import Iterator

from graphkeep.agents.cursor.protocol import EVENT_NAMES, FAILURE_EVENT, MATCHED_TOOLS, SEARCH_TOOLS
from graphkeep.agents.install.entries import Hook, Version
from graphkeep.agents.install.json_edit import LENIENT_JSON
from graphkeep.agents.install.pieces import HOOKS, MCP, Piece
from graphkeep.agents.install.wiring import Setup, Wiring, matcher, rules_file, server, with_failures
from graphkeep.agents.table import home


def _pieces(setup: Setup) -> Iterator[Piece]:
    folder = setup.folder(home() / ".cursor")
    yield Version(HOOKS, folder / "hooks.json", LENIENT_JSON, ("version",), 1)
    for event, name in EVENT_NAMES.items():
        entry = {
            "command": setup.shell_hook(event),
            "timeout": setup.timeout(event),
            **matcher(event, MATCHED_TOOLS, SEARCH_TOOLS),
        }
        hook = Hook(HOOKS, folder / "hooks.json", LENIENT_JSON, ("hooks", name), entry, event)
        yield from with_failures([hook], FAILURE_EVENT)
    # Cursor may start a server in the home folder.
    yield server(setup, folder / "mcp.json", LENIENT_JSON, env={"GRAPHKEEP_FOLDER": "${workspaceFolder}"})
    # The user's own rules are not kept in a file.
    if not setup.is_global:
        yield rules_file(folder / "rules/graphkeep.mdc", "description: Use the code graph\nalwaysApply: true")


WIRING = Wiring(
    ("cursor-agent", "cursor"),
    (".cursor", ".cursorrules", "~/.cursor"),
    _pieces,
    {
        HOOKS: "Open this folder in Cursor and trust the workspace.",
        MCP: "Turn the server on in Cursor's MCP settings, or run `cursor-agent mcp enable graphkeep`, "
        "and allow its tools when asked.",
    },
    ".cursor/hooks.json",
    "Open the root, or run `graphkeep init --global --target cursor`.",
)
