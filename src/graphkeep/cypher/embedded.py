"""The embedded engine. It runs in a process of its own, so that no query can stall or crash the one that asks."""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from graphkeep.cypher.guard import checked
from graphkeep.cypher.tables import GraphTable, Query, Result, connected
from graphkeep.errors import GraphkeepError

TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN"}
CSV_FORMAT = """header=false, auto_detect=false, parallel=false, escape='"'"""


def run_queries(tables: list[GraphTable], queries: list[Query], seconds: float) -> list[Result]:
    """`seconds` is for each query."""
    texts = [checked(query.text, query.origin) for query in queries]
    if find_spec("ladybug") is None:
        raise GraphkeepError(
            "The debt rules need the package ladybug, which has no build for this system. It has one for Linux, "
            "Windows and macOS 15 or later, on x86-64 and ARM64, with Python up to 3.14."
        )
    with tempfile.TemporaryDirectory(prefix="graphkeep-") as folder:
        job = {
            "load": [*_definitions(tables), *_copies(connected(tables), Path(folder))],
            "queries": [(text, query.parameters, query.max_rows) for text, query in zip(texts, queries, strict=True)],
            "seconds": seconds,
        }
        command = [sys.executable, "-P", "-m", "graphkeep.cypher.engine"]
        done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True, cwd=folder, check=False)
    answers = [json.loads(line) for line in done.stdout.split(b"\n")[:-1]]
    if not answers:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise GraphkeepError(f"The Cypher engine cannot start ({cause or 'it crashed'}).")
    results = []
    for index, query in enumerate(queries, 1):
        if index == len(answers):
            how = f"ran longer than {seconds:g} s" if done.returncode == 1 else "crashed the engine"
            raise GraphkeepError(f"{query.origin} {how}. Narrow its MATCH, or give each `*` an upper bound.")
        if isinstance(answers[index], str):
            raise GraphkeepError(f"{query.origin}: {answers[index]}")
        results.append(Result(*answers[index]))
    return results


def _definitions(tables: list[GraphTable]) -> Iterator[str]:
    for name, table in {table.name: table for table in tables}.items():
        columns = [f"`{column}` {TYPES[kind]}" for column, kind in table.columns.items()]
        if table.ends is None:
            yield f"CREATE NODE TABLE {name}({', '.join(columns)}, PRIMARY KEY(id))"
        else:
            ends = [f"FROM {part.ends[0]} TO {part.ends[1]}" for part in tables if part.name == name and part.ends]
            yield f"CREATE REL TABLE {name}({', '.join(ends + columns)})"


def _copies(tables: list[GraphTable], folder: Path) -> Iterator[str]:
    for index, table in enumerate(tables):
        if table.rows:
            with (folder / f"{index}.csv").open("w", encoding="utf-8", errors="replace", newline="") as file:
                csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(table.rows)
            ends = f", from='{table.ends[0]}', to='{table.ends[1]}'" if table.ends else ""
            yield f"COPY {table.name} FROM '{index}.csv' ({CSV_FORMAT}{ends})"
