"""`build --lsp`."""

from graphkeep.cli.console import progress_line
from graphkeep.lsp.questioner import Questioner
from graphkeep.render.build import tally_lines
from graphkeep.results.data import as_data
from graphkeep.workspace.workspace import Workspace


def ask_servers(workspace: Workspace) -> tuple[dict[str, object], list[str]]:
    """What a build adds to its JSON, and to its text."""
    with progress_line() as progress:
        tallies = Questioner(workspace.root, workspace.store).run(progress)
    return {"servers": as_data(tallies)}, tally_lines(tallies)
