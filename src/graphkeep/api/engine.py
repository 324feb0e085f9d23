"""The options that choose an engine for Cypher."""

from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING

from graphkeep.agents.denied import denial
from graphkeep.api.access import Access
from graphkeep.neo4j.access import chosen_server
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository


def chosen_engine(
    access: Access, workspace: Workspace, engine: str | None, *, persist: bool = False, across: bool = False
) -> AbstractContextManager["Repository | None"]:
    """Gives None for the embedded engine. A server is sent no file that any agent may not read."""
    withholding = partial(denial, access.root, access.standing)
    return chosen_server(workspace, withholding, engine, persist=persist, across=across, progress=access.progress)
