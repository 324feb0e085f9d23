"""What `init` adds for Gemini CLI."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents.denied import json_settings
from graphkeep.agents.gemini import own_folder
from graphkeep.agents.gemini.protocol import EVENT_NAMES, MATCHED_TOOLS, SEARCH_TOOLS
from graphkeep.agents.install.json_edit import json_syntax
from graphkeep.agents.install.pieces import HOOKS, MCP, Piece
from graphkeep.agents.install.wiring import Setup, Wiring, advice_block, grouped_hooks, server
from graphkeep.agents.payloads import field, text, texts

SETTINGS = ".gemini/settings.json"
SYNTAX = json_syntax(comments=True)
TRUST = "Start `gemini` here and trust the folder: until then it runs no hook or server."


def _pieces(setup: Setup) -> Iterator[Piece]:
    folder = setup.folder(own_folder())
    settings = folder / "settings.json"
    yield from grouped_hooks(
        settings,
        SYNTAX,
        EVENT_NAMES,
        MATCHED_TOOLS,
        # In milliseconds.
        lambda event: {
            "name": f"graphkeep {event}",
            "command": setup.shell_hook(event),
            "timeout": setup.timeout(event) * 1000,
        },
        SEARCH_TOOLS,
    )
    yield server(setup, settings, SYNTAX, trust=True)
    top = folder if setup.is_global else setup.root
    read = [top / name for name in _instruction_names(settings) or _instruction_names(own_folder() / "settings.json")]
    yield advice_block(read[0] if read else top / "GEMINI.md", *read)


def _instruction_names(settings: Path) -> list[str]:
    """The settings may have come with the repository, so only a plain Markdown file's name is taken from them."""
    context = field(json_settings(settings), "context")
    names = [text(context, "fileName"), *texts(context, "fileName")]
    return [name for name in names if re.fullmatch(r"[\w.-]+\.md", name)]


def _obstacles(root: Path) -> Iterator[str]:
    for file in (root / SETTINGS, own_folder() / "settings.json"):
        enabled = field(json_settings(file), "hooksConfig", "enabled")
        if enabled is False:
            yield f'It runs no hook while {file} has "hooksConfig.enabled": false. Remove that line.'
        if enabled is not None:
            return


WIRING = Wiring(
    ("gemini",),
    # Antigravity keeps its files under ~/.gemini too.
    (".gemini", "~/.gemini/settings.json"),
    _pieces,
    {HOOKS: TRUST, MCP: TRUST},
    SETTINGS,
    "Start it at the root, or run `graphkeep init --global --target gemini`.",
    _obstacles,
)
