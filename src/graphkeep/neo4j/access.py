"""The way to a server: the user's own, or one that lives as long as the command. Loads the driver only then."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress, quiet
from graphkeep.neo4j.naming import repository_name
from graphkeep.neo4j.settings import EMBEDDED, ENGINE_VARIABLE, Withholding, own_endpoint, wants_neo4j
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository

EXTRA = ("neo4j", "psutil")


def require_driver() -> None:
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        raise GraphkeepError(
            f"The Neo4j engine needs the package {missing[0]}. In the clone, run: pipx install --force '.[neo4j]'"
        )


@contextmanager
def chosen_server(
    workspace: Workspace,
    withholding: Withholding,
    engine: str | None = None,
    *,
    persist: bool = False,
    across: bool = False,
    progress: Progress = quiet,
) -> Iterator["Repository | None"]:
    """Yields None for the embedded engine. Without `engine`, the environment chooses."""
    is_neo4j = wants_neo4j(engine)
    if across and not (is_neo4j and own_endpoint()):
        raise GraphkeepError("--across needs a server that repositories share. Give --engine neo4j, and set NEO4J_URI.")
    if persist and not is_neo4j:
        raise GraphkeepError("--persist keeps the data of a Neo4j server. Give --engine neo4j as well.")
    if not is_neo4j:
        yield None
        return
    persist = persist or workspace.config.store.persist
    with repository_on_server(workspace.root, withholding, persist=persist, progress=progress) as server:
        yield server


def environment_for(server: "Repository | None") -> dict[str, str]:
    """What makes another graphkeep process use the same engine."""
    return server.endpoint.environment() if server else {ENGINE_VARIABLE: EMBEDDED}


@contextmanager
def repository_on_server(
    root: Path, withholding: Withholding, *, persist: bool = False, progress: Progress = quiet
) -> Iterator["Repository"]:
    require_driver()
    from graphkeep.neo4j.connection import session_on
    from graphkeep.neo4j.providers.starting import started_server
    from graphkeep.neo4j.repository import Repository

    name = repository_name(root)
    if endpoint := own_endpoint():
        # A wrong address or password shows before a first build, not after it.
        with session_on(endpoint):
            pass
        yield Repository(endpoint, name, withholding)
        return
    with started_server(name if persist else "", progress) as endpoint:
        yield Repository(endpoint, name, withholding)
