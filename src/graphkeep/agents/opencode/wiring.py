"""What `init` adds for OpenCode. It has no hooks of the usual kind, so a small plugin calls graphkeep's."""

import json
from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.events import STOP
from graphkeep.agents.install.entries import Server
from graphkeep.agents.install.json_edit import LENIENT_JSON
from graphkeep.agents.install.pieces import HOOKS, MCP, OwnFile, Piece
from graphkeep.agents.install.wiring import Setup, Wiring, advice_block
from graphkeep.agents.opencode import own_folder
from graphkeep.agents.table import home


def _pieces(setup: Setup) -> Iterator[Piece]:
    folder = setup.folder(own_folder())
    top = folder if setup.is_global else setup.root
    options = ["--agent", setup.agent]
    if setup.is_global:
        options.append("--projects-only")
    plugin = Path(__file__).with_name("plugin.js").read_text("utf-8")
    plugin = plugin.replace('["--agent", "opencode"]', json.dumps(options), 1)
    plugin = plugin.replace('= "graphkeep";', f"= {json.dumps(setup.program, ensure_ascii=False)};", 1)
    plugin = plugin.replace("= 30000;", f"= {setup.timeout(STOP) * 1000};", 1)
    plugin = plugin.replace("HAS_FLOW = false", f"HAS_FLOW = {json.dumps(setup.flow is not None)}", 1)
    yield OwnFile(HOOKS, folder / "plugins/graphkeep.js", plugin, "// {}", r'PROGRAM = (".*");')
    entry = {"type": "local", "command": [setup.program, "mcp"]}
    configs = (top / "opencode.jsonc", top / "opencode.json")
    yield Server(MCP, configs[1], LENIENT_JSON, ("mcp", program.NAME), entry, preferred=configs)
    # It reads the first of these, so a new AGENTS.md would hide the other.
    fallback = home() / ".claude/CLAUDE.md" if setup.is_global else top / "CLAUDE.md"
    yield advice_block(top / "AGENTS.md", top / "AGENTS.md", fallback)


WIRING = Wiring(
    ("opencode",),
    (".opencode", "opencode.json*", "~/.config/opencode"),
    _pieces,
    {HOOKS: "Restart OpenCode, so that it loads the plugin."},
)
