"""`store`: the data that graphkeep keeps in Neo4j."""

from argparse import Namespace
from typing import Any

from graphkeep.cli.answering import argument_text
from graphkeep.cli.console import print_json, print_text, root_of
from graphkeep.core.errors import NotFoundError
from graphkeep.core.text import count
from graphkeep.neo4j.access import require_driver
from graphkeep.neo4j.naming import repository_name
from graphkeep.neo4j.providers import kept
from graphkeep.neo4j.settings import Endpoint, own_endpoint, variable, wants_neo4j


def store(options: Namespace) -> None:
    endpoint = own_endpoint() if wants_neo4j(options.engine) else None
    if endpoint:
        require_driver()
    (_list if options.action == "ls" else _remove)(options, endpoint)


def _unasked(endpoint: Endpoint | None) -> str:
    return " For the server in NEO4J_URI, give --engine neo4j." * bool(not endpoint and variable("NEO4J_URI"))


def _list(options: Namespace, endpoint: Endpoint | None) -> None:
    rows: list[dict[str, Any]] = [
        {"name": item.name, "provider": item.provider, "place": item.folder, "bytes": item.size()}
        for item in kept.all_kept()
    ]
    if endpoint:
        from graphkeep.neo4j.repository import stored_on

        rows += [stored._asdict() | {"provider": "server", "place": endpoint.uri} for stored in stored_on(endpoint)]
    if options.format == "json":
        print_json({"stores": rows})
    else:
        print_text("\n".join(map(_line, rows)) or "Nothing is stored." + _unasked(endpoint))


def _line(row: dict[str, Any]) -> str:
    if row["provider"] == "server":
        counts = f"{count(row['nodes'], 'node')}, {count(row['relationships'], 'relationship')}"
        return f"{row['name']}  {counts}, synced {row['synced']}  {row['place']}"
    if row["bytes"] is None:
        return f"{row['name']}  in volumes of {row['provider']}"
    return f"{row['name']}  {row['bytes'] / 1e6:,.0f} MB  {row['place']}"


def _remove(options: Namespace, endpoint: Endpoint | None) -> None:
    name, places = argument_text(options.name) if options.name else repository_name(root_of(options)), []
    if endpoint:
        from graphkeep.neo4j.repository import Repository

        places += [endpoint.uri] * Repository(endpoint, name).remove()
    for item in (item for item in kept.all_kept() if item.name == name):
        require_driver()
        from graphkeep.neo4j.providers.starting import clear_orphans

        clear_orphans()
        kept.delete_kept(item)
        places.append(item.folder if item.provider == "local" else item.provider)
    if places:
        print_text(f"Removed {name} from {' and '.join(places)}.")
    elif options.name:
        raise NotFoundError(f"Nothing is stored as {name!r}. `graphkeep store ls` has the names.{_unasked(endpoint)}")
    else:
        print_text(f"Nothing is stored for {name}.{_unasked(endpoint)}")
