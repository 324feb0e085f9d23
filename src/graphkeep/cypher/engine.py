"""The embedded engine's process. It reads a job on stdin, and writes a line when loaded and one a query."""

import json
import os
import sys
from typing import Any

from graphkeep.core.processes.attempts import time_limit
from graphkeep.cypher.tables import GraphTable, Result, Row, Run

TYPES = {kind.__name__: kind for kind in (str, int, float, bool)}


def _table(name: str, columns: dict[str, str], rows: list[Row], ends: tuple[str, str] | None) -> GraphTable:
    return GraphTable(name, {column: TYPES[kind] for column, kind in columns.items()}, rows, ends)


def _load(tables: list[GraphTable]) -> Run:
    # Which of the two is installed depends on the system: see pyproject.toml.
    try:
        from graphkeep.cypher.on_ladybug import load
    except ModuleNotFoundError:
        from graphkeep.cypher.on_kglite import load
    return load(tables)


def _answer(run: Run, text: str, parameters: dict[str, Any], max_rows: int) -> Result | str:
    try:
        return run(text, parameters, max_rows)
    # Besides the engine's own errors, a value such as a map with lists for keys has no form in Python.
    except Exception as error:
        if "bad_alloc" in str(error):
            return "it needs more memory than there is."
        return str(error).partition(" exception: ")[2] or str(error)


def main() -> None:
    job = json.load(sys.stdin.buffer)
    run = _load([_table(*table) for table in job["tables"]])
    print("null", flush=True)
    for query in job["queries"]:
        # The engine's own time limit is not heeded while it plans, or inside a function.
        with time_limit(job["seconds"], by_clock=job["by_clock"]):
            answer = json.dumps(_answer(run, *query), default=str)
        print(answer, flush=True)
    # There is nothing to save, and closing the engine is slow.
    os._exit(0)


if __name__ == "__main__":
    main()
