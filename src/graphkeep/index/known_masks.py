"""Masking a text that a refresh has masked already. Loading the rules would take a tenth of a hook's time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

from graphkeep.masking import masked_text
from graphkeep.store.database import StoreError, open_built
from graphkeep.store.texts import Masking
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.store.graph import Graph


@contextmanager
def masking_from_graph(workspace: Workspace) -> Iterator[Masking]:
    """It gives what `masked_text` does, whatever the graph holds and also without one."""
    with ExitStack() as opened:

        @cache
        def built_graph() -> "Graph | None":
            from graphkeep.store.graph import Graph

            built = open_built(workspace.store)
            return opened.enter_context(closing(Graph(built, workspace.root))) if built else None

        def masking(path: str, text: str) -> str:
            with suppress(StoreError):
                graph = built_graph()
                if graph and graph.read_true_lines(path) == text.split("\n") and (lines := graph.read_lines(path)):
                    return "\n".join(lines)
            return masked_text(path, text)

        yield masking
