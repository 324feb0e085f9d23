"""`build --lsp`, and how it and `watch --lsp` tell what came of asking."""

from typing import Any

from graphkeep.cli.console import progress_line
from graphkeep.core.text import count
from graphkeep.lsp.questioner import Questioner, Tally
from graphkeep.workspace.workspace import Workspace

NOTHING_TO_ASK = "There is no unresolved call to ask a language server about."


def ask_servers(workspace: Workspace) -> tuple[dict[str, Any], list[str]]:
    """What a build adds to its JSON, and to its text."""
    with progress_line() as progress:
        tallies = Questioner(workspace.root, workspace.store).run(progress)
    return {"servers": [tally._asdict() for tally in tallies]}, [*map(tally_line, tallies)] or [NOTHING_TO_ASK]


def tally_line(tally: Tally) -> str:
    sites = count(tally.sites, "unresolved site")
    if tally.problem and tally.unasked == tally.sites:
        return f"No answers for {sites}: {tally.problem}"
    settled = f"{tally.linked:,} linked and {tally.outside:,} in libraries"
    line = f"{tally.name}: of {sites}, {settled}, in {tally.seconds} s."
    return f"{line} No answers for {tally.unasked:,}: {tally.problem}" if tally.problem else line
