"""The embedded engine's process. It reads a job on stdin, and writes a line when loaded and one a query."""

import faulthandler
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

import ladybug

MEMORY_BYTES = 2 << 30
# The default reserves 8 TB of address space, which some containers refuse.
ADDRESS_BYTES = 8 << 30
MAX_THREADS = 4
ENDS = {"source": "_SRC", "target": "_DST"}


def _node_ids(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and "_ID" in value and value.get("id") is not None:
        yield str(value["_ID"]), value["id"]
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _node_ids(item)


def _plain(value: Any, ids: dict[str, str]) -> Any:
    """Without the engine's own row numbers. A relationship names those of its ends that are in the result."""
    if isinstance(value, dict):
        shown = {str(k): item for k, item in value.items() if k not in ("_ID", "_SRC", "_DST") and item is not None}
        shown |= {name: ids[str(value[end])] for name, end in ENDS.items() if str(value.get(end)) in ids}
        return {key.lower().lstrip("_") if key[:1] == "_" else key: _plain(item, ids) for key, item in shown.items()}
    return [_plain(item, ids) for item in value] if isinstance(value, list) else value


def _answer(connection: ladybug.Connection, text: str, parameters: dict[str, Any], max_rows: int) -> object:
    try:
        connection.execute("BEGIN TRANSACTION READ ONLY")
        result = connection.execute(text, parameters)
        assert not isinstance(result, list)
        rows = result.get_n(max_rows)
        answer = [result.get_column_names(), _plain(rows, dict(_node_ids(rows))), result.has_next()]
        connection.execute("COMMIT")
    # Besides the engine's own errors, a value such as a map with lists for keys has no form in Python.
    except Exception as error:
        if "bad_alloc" in str(error):
            return "it needs more memory than there is."
        return str(error).partition(" exception: ")[2] or str(error)
    return answer


def main() -> None:
    job = json.load(sys.stdin.buffer)
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    database = ladybug.Database(buffer_pool_size=MEMORY_BYTES, max_db_size=ADDRESS_BYTES, max_num_threads=threads)
    connection = ladybug.Connection(database)
    for statement in job["load"]:
        connection.execute(statement)
    print("null", flush=True)
    for query in job["queries"]:
        # The engine's own time limit is not heeded while it plans, or inside a function.
        faulthandler.dump_traceback_later(job["seconds"], exit=True)
        print(json.dumps(_answer(connection, *query), default=str), flush=True)
    # There is nothing to save, and closing the engine is slow.
    os._exit(0)


if __name__ == "__main__":
    main()
