"""The way to a server: the user's own, or one that lives as long as the command. Loads the driver only then."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress, quiet
from graphkeep.neo4j.naming import repository_name
from graphkeep.neo4j.settings import Withholding, own_endpoint

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository

EXTRA = ("neo4j", "psutil")


def require_driver() -> None:
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        raise GraphkeepError(
            f"The Neo4j engine needs the package {missing[0]}. In the clone, run: pipx install --force '.[neo4j]'"
        )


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
