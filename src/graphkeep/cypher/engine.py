"""The embedded engine's worker. It replies None when the tables are loaded, and then a result or an error a query."""

import gc
import sys
from collections.abc import Iterator
from typing import Any

import kglite

from graphkeep.core.processes.attempts import time_limit
from graphkeep.core.processes.serving import serve
from graphkeep.cypher.tables import Request, Result, Row
from graphkeep.cypher.values import plain_rows

# It would also turn the list that a range's variable holds.
TURNING_PASS = "optimize_pattern_start_node"
# Those that the planner may use. Several of the others, which fuse clauses, change the answer.
PLANNER_PASSES = (
    "optimize_nested_queries",
    "hoist_with_where",
    "push_where_into_match.1",
    "push_where_into_match.2",
    "extract_pushable_rel_predicates",
    "narrow_unwind_source",
    TURNING_PASS,
    "push_limit_into_match",
    "mark_fast_var_length_paths",
)
DISABLED_PASSES = [name for name in kglite.cypher_pass_names() if name not in PLANNER_PASSES]
MEMORY_BYTES = 4 << 30

# A table's name, columns, rows and ends, with nodes before relationships.
Table = tuple[str, list[str], list[Row], tuple[str, str] | None]


def answers(
    tables: list[Table], indexed: list[str], queries: list[list[Any]], seconds: float, by_clock: bool
) -> Iterator[Result | str | None]:
    kglite.set_query_warning_policy("silent")
    graph = kglite.KnowledgeGraph()
    for name, columns, rows, ends in tables:
        cells = [[_loadable(cell) for cell in row] for row in rows]
        graph.cypher(f"UNWIND $rows AS row {_creation(name, columns, ends)}", params={"rows": cells})
        for column in () if ends else set(columns).intersection(indexed):
            graph.create_index(name, column)
    graph.read_only(True)
    _limit_memory()
    _forbid_files()
    yield None
    for query in queries:
        # The engine's own time limit is not heeded inside a function.
        with time_limit(seconds, by_clock=by_clock):
            answer = _answer(graph, Request(*query))
        yield answer


def _limit_memory() -> None:
    """The engine bounds the number of rows, and not their size. Only Linux counts all memory against this limit."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))


def _forbid_files() -> None:
    """KGLite has no switch for LOAD CSV, and may read a query otherwise than the guard. No import works after this."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))


def _loadable(cell: object) -> object:
    """An empty text is null, and a file's name may have bytes that are no UTF-8."""
    return (cell.encode(errors="replace").decode() or None) if isinstance(cell, str) else cell


def _creation(name: str, columns: list[str], ends: tuple[str, str] | None) -> str:
    fields = [f"`{column}`: row[{at}]" for at, column in enumerate(columns, 2 if ends else 0)]
    if ends:
        matched = f"MATCH (a:{ends[0]} {{id: row[0]}}), (b:{ends[1]} {{id: row[1]}})"
        return f"{matched} CREATE (a)-[:{name} {{{', '.join(fields)}}}]->(b)"
    # The engine would make up a title, and give it as the node's name.
    if "name" not in columns:
        fields.append("title: null")
    return f"CREATE (:{name} {{{', '.join(fields)}}})"


def _answer(graph: kglite.KnowledgeGraph, request: Request) -> Result | str:
    text, parameters, max_rows, names_range = request
    disabled = [*DISABLED_PASSES, TURNING_PASS] if names_range else DISABLED_PASSES
    try:
        found = graph.cypher(
            text, params=dict(parameters), timeout_ms=0, row_limit=max_rows + 1, disabled_passes=disabled
        )
    except (kglite.KgError, ValueError, OverflowError) as error:
        return str(error)
    if not isinstance(found, kglite.ResultView):
        return "leave out FORMAT."
    columns = found.columns
    rows = [[row[column] for column in columns] for row in found.to_list()]
    return Result(columns, plain_rows(rows[:max_rows]), len(rows) > max_rows)


if __name__ == "__main__":
    # The rows are millions of small objects that live until the end.
    gc.disable()
    serve(answers)
