"""The options that choose an engine for Cypher."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from graphkeep.agents.denied import denial
from graphkeep.api.access import Access
from graphkeep.core.errors import GraphkeepError
from graphkeep.neo4j.access import repository_on_server
from graphkeep.neo4j.settings import own_endpoint, wants_neo4j
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository


@contextmanager
def chosen_engine(
    access: Access, workspace: Workspace, engine: str | None, *, persist: bool = False, across: bool = False
) -> Iterator["Repository | None"]:
    """Yields None for the embedded engine."""
    is_neo4j = wants_neo4j(engine)
    if across and not (is_neo4j and own_endpoint()):
        raise GraphkeepError("--across needs a server that repositories share. Give --engine neo4j, and set NEO4J_URI.")
    if not is_neo4j:
        if persist:
            raise GraphkeepError("--persist keeps the data of a Neo4j server. Give --engine neo4j as well.")
        yield None
        return
    withholding = partial(denial, access.root, access.standing)
    persist = persist or workspace.config.store.persist
    with repository_on_server(access.root, withholding, persist=persist, progress=access.progress) as server:
        yield server
