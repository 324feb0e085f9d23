"""`store`: the data that graphkeep keeps in Neo4j."""

from argparse import Namespace

from graphkeep.cli.answering import argument_text
from graphkeep.cli.console import print_text, root_of
from graphkeep.core.errors import NotFoundError
from graphkeep.core.text import count
from graphkeep.neo4j.naming import repository_name
from graphkeep.neo4j.stores import KeptStore, ServerStore, has_unasked_server, list_stores, remove_store
from graphkeep.results.data import as_json


def store(options: Namespace) -> None:
    (_list if options.action == "ls" else _remove)(options)


def _unasked(options: Namespace) -> str:
    return " For the server in NEO4J_URI, give --engine neo4j." if has_unasked_server(options.engine) else ""


def _list(options: Namespace) -> None:
    stores = list_stores(options.engine)
    if options.format == "json":
        print(as_json({"stores": stores}))
    else:
        print_text("\n".join(map(_line, stores)) or "Nothing is stored." + _unasked(options))


def _line(row: KeptStore | ServerStore) -> str:
    if isinstance(row, ServerStore):
        counts = f"{count(row.nodes, 'node')}, {count(row.relationships, 'relationship')}"
        return f"{row.name}  {counts}, synced {row.synced}  {row.place}"
    if row.bytes is None:
        return f"{row.name}  in volumes of {row.provider}"
    return f"{row.name}  {row.bytes / 1e6:,.0f} MB  {row.place}"


def _remove(options: Namespace) -> None:
    name = argument_text(options.name) if options.name else repository_name(root_of(options))
    if places := remove_store(name, options.engine):
        print_text(f"Removed {name} from {' and '.join(places)}.")
    elif options.name:
        raise NotFoundError(f"Nothing is stored as {name!r}. `graphkeep store ls` has the names.{_unasked(options)}")
    else:
        print_text(f"Nothing is stored for {name}.{_unasked(options)}")
