"""Loading tables into Ladybug, and its answers as plain data."""

import csv
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import Any

import ladybug

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.aggregates import with_empty_aggregates
from graphkeep.cypher.guard import TOKEN
from graphkeep.cypher.tables import GraphTable, Result, Run
from graphkeep.cypher.uniqueness import with_unique_relationships

TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN"}
CSV_FORMAT = """header=false, auto_detect=false, parallel=false, escape='"'"""
MEMORY_BYTES = 2 << 30
# The default reserves 8 TB of address space, which some containers refuse.
ADDRESS_BYTES = 8 << 30
SHARE_OF_CAP = 4
MAX_THREADS = 4
ENDS = {"source": "_SRC", "target": "_DST"}


def load(tables: list[GraphTable]) -> Run:
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    addresses = _address_bytes()
    memory = min(MEMORY_BYTES, addresses)
    database = ladybug.Database(buffer_pool_size=memory, max_db_size=addresses, max_num_threads=threads)
    connection = ladybug.Connection(database)
    for statement in [*_definitions(tables), *_copies(tables)]:
        connection.execute(statement)
    return partial(_run, connection)


def _address_bytes() -> int:
    """The engine reserves them at its start, so they must fit under a `ulimit`. It takes only a power of two."""
    if sys.platform == "win32":
        return ADDRESS_BYTES
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min([ADDRESS_BYTES, *(1 << (cap // SHARE_OF_CAP).bit_length() - 1 for cap in caps if cap > 0)])


def _definitions(tables: list[GraphTable]) -> Iterator[str]:
    for name, table in {table.name: table for table in tables}.items():
        columns = [f"`{column}` {TYPES[kind]}" for column, kind in table.columns.items()]
        if table.ends is None:
            yield f"CREATE NODE TABLE {name}({', '.join(columns)}, PRIMARY KEY(id))"
        else:
            ends = [f"FROM {part.ends[0]} TO {part.ends[1]}" for part in tables if part.name == name and part.ends]
            yield f"CREATE REL TABLE {name}({', '.join(ends + columns)})"


def _copies(tables: list[GraphTable]) -> Iterator[str]:
    """The process works in a temporary folder."""
    for index, table in enumerate(tables):
        if table.rows:
            with open(f"{index}.csv", "w", encoding="utf-8", errors="replace", newline="") as file:
                csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(table.rows)
            ends = f", from='{table.ends[0]}', to='{table.ends[1]}'" if table.ends else ""
            yield f"COPY {table.name} FROM '{index}.csv' ({CSV_FORMAT}{ends})"


def _run(connection: ladybug.Connection, text: str, parameters: dict[str, Any], max_rows: int) -> Result:
    connection.execute("BEGIN TRANSACTION READ ONLY")
    _require_valid_patterns(connection, text)
    mended = text
    # Only a rule gets here with a form that cannot be mended, and it runs as it was written.
    with suppress(GraphkeepError):
        mended = with_unique_relationships(text)
    mended = with_empty_aggregates(mended)
    if mended != text:
        # An error must quote the query as it was written.
        connection.execute(f"EXPLAIN {text}", parameters)
    found = connection.execute(mended, parameters)
    assert not isinstance(found, list)
    rows = found.get_n(max_rows)
    result = Result(found.get_column_names(), _plain(rows, dict(_node_ids(rows))), found.has_next())
    connection.execute("COMMIT")
    return result


def _require_valid_patterns(connection: ladybug.Connection, text: str) -> None:
    """A regular expression that Ladybug cannot read matches nothing, not even with an empty alternative."""
    for operator, token in pairwise(TOKEN.finditer(text)):
        if operator[0] == "~" and (literal := token["text"]):
            found = connection.execute(f"RETURN '' =~ {literal[0]}|{literal[1:]}")
            assert not isinstance(found, list)
            if found.get_n(1) != [[True]]:
                raise ValueError(f"{literal} is no regular expression of RE2, which has no look-around.")


def _node_ids(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and "_ID" in value and value.get("id") is not None:
        yield str(value["_ID"]), value["id"]
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _node_ids(item)


def _plain(value: Any, ids: dict[str, str]) -> Any:
    """Without the engine's own row numbers. A relationship names those of its ends that are in the result."""
    # A sum of integers.
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral() else float(value)
    if isinstance(value, dict):
        shown = {str(k): item for k, item in value.items() if k not in ("_ID", "_SRC", "_DST") and item is not None}
        shown |= {name: ids[str(value[end])] for name, end in ENDS.items() if str(value.get(end)) in ids}
        return {key.lower().lstrip("_") if key[:1] == "_" else key: _plain(item, ids) for key, item in shown.items()}
    return [_plain(item, ids) for item in value] if isinstance(value, list) else value
