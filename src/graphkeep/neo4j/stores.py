"""What is stored in Neo4j: the kept data of started servers, and the repositories on the user's own server."""

from typing import NamedTuple

from graphkeep.neo4j.access import require_driver
from graphkeep.neo4j.providers import kept, local
from graphkeep.neo4j.settings import Endpoint, own_endpoint, variable, wants_neo4j

SERVER = "server"


class KeptStore(NamedTuple):
    name: str
    provider: str
    place: str
    bytes: int | None  # none in a container runtime's volumes


class ServerStore(NamedTuple):
    name: str
    nodes: int
    relationships: int
    synced: str
    provider: str
    place: str


def list_stores(engine: str | None) -> list[KeptStore | ServerStore]:
    """The user's own server is asked only if `engine`, or else the environment, chooses Neo4j."""
    endpoint = _chosen_endpoint(engine)
    on_disk = [KeptStore(item.name, item.provider, item.folder, item.size()) for item in kept.all_kept()]
    if not endpoint:
        return [*on_disk]
    from graphkeep.neo4j.repository import stored_on

    return [*on_disk, *(ServerStore(*stored, SERVER, endpoint.uri) for stored in stored_on(endpoint))]


def remove_store(name: str, engine: str | None) -> list[str]:
    """Returns the places that had it."""
    places = []
    if endpoint := _chosen_endpoint(engine):
        from graphkeep.neo4j.repository import Repository

        if Repository(endpoint, name).remove():
            places.append(endpoint.uri)
    for item in (item for item in kept.all_kept() if item.name == name):
        require_driver()
        from graphkeep.neo4j.providers.starting import clear_orphans

        clear_orphans()
        kept.delete_kept(item)
        places.append(item.folder if item.provider == local.NAME else item.provider)
    return places


def has_unasked_server(engine: str | None) -> bool:
    """Whether the environment names a server that this choice of engine leaves alone."""
    return bool(variable("NEO4J_URI")) and not wants_neo4j(engine)


def _chosen_endpoint(engine: str | None) -> Endpoint | None:
    endpoint = own_endpoint() if wants_neo4j(engine) else None
    if endpoint:
        require_driver()
    return endpoint
