"""The options that choose an engine for Cypher."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.agents.denied import denial
from graphkeep.cli.console import progress_line
from graphkeep.core.errors import GraphkeepError
from graphkeep.neo4j.access import repository_on_server
from graphkeep.neo4j.settings import own_endpoint, wants_neo4j
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository


@contextmanager
def chosen_server(options: Namespace, workspace: Workspace) -> Iterator["Repository | None"]:
    """Yields None for the embedded engine."""
    is_neo4j, persist = wants_neo4j(options.engine), getattr(options, "persist", False)
    if getattr(options, "across", False) and not (is_neo4j and own_endpoint()):
        raise GraphkeepError("--across needs a server that repositories share. Give --engine neo4j, and set NEO4J_URI.")
    if not is_neo4j:
        if persist:
            raise GraphkeepError("--persist keeps the data of a Neo4j server. Give --engine neo4j as well.")
        yield None
        return
    with ExitStack() as stack:
        with progress_line() as progress:
            persist = persist or workspace.config.store.persist
            withholding = partial(denial, workspace.root, Path.cwd())
            opening = repository_on_server(workspace.root, withholding, persist=persist, progress=progress)
            server = stack.enter_context(opening)
        yield server
