"""The worker that refreshes the graph for a hook or a tool call, and may outlast it."""

from pathlib import Path

from graphkeep.agents.cards import keep_cards
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.index import refresh
from graphkeep.workspace.workspace import open_workspace


def build(root: str) -> None:
    workspace = open_workspace(Path(root))
    refresh.build(workspace)
    keep_cards(workspace)


if __name__ == "__main__":
    serve_and_clean_up(build)
