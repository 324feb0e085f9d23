"""With `cards: true`, the cards follow the graph. They lie where any agent can open them."""

from contextlib import closing

from graphkeep.store import database
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace


def keep_cards(workspace: Workspace) -> None:
    """A process that holds the writer lock keeps them itself when it is done."""
    if not workspace.config.cards:
        return
    from graphkeep.agents.denied import hide_denied
    from graphkeep.render.card_folder import FOLDER, write_cards

    with database.writer_lock(workspace.store, 0) as is_held:
        if is_held and (built := database.open_built(workspace.store)):
            with closing(Graph(built, workspace.root)) as graph:
                hide_denied(graph, workspace.root)
                write_cards(graph, workspace.store / FOLDER, only_outdated=True)
