"""The embedded engine. It runs in a worker, so that no query can stall or crash the process that asks."""

import os
import re
import time
from importlib.util import find_spec
from typing import NamedTuple, cast

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.attempts import Attempts, Death
from graphkeep.core.processes.workers import Worker, WorkerExit
from graphkeep.cypher.dialect import for_kglite
from graphkeep.cypher.dialect.joins import joined_properties
from graphkeep.cypher.guard import checked
from graphkeep.cypher.patterns import Element, read_patterns
from graphkeep.cypher.pitfalls import require_sound
from graphkeep.cypher.spelling import check_spelling, schema_of
from graphkeep.cypher.tables import NARROWING, GraphTable, Query, Request, Result, connected, too_slow
from graphkeep.cypher.tokens import QueryTokens

# A process that got less of one core than this was kept waiting by a busy or suspended machine.
FAIR_SHARE = 0.5
# The column would be that of the rewritten query.
ERROR = re.compile(r"(?:(?:Cypher \w+|Schema) error(?: at line (\d+), col \d+)?: )?(.*)")
Reply = Result | str | None


class _Run(NamedTuple):
    replies: list[Reply]  # the first says that the tables are loaded
    exit: WorkerExit
    was_starved: bool


def run_queries(tables: list[GraphTable], queries: list[Query], seconds: float) -> list[Result]:
    """`seconds` is for each query."""
    prepared = [_prepared(query, tables) for query in queries]
    if not find_spec("kglite"):
        raise GraphkeepError(
            "Cypher and the debt rules need the package kglite, which has no build for this system. "
            "Use a 64-bit Python on x86-64 or ARM64, or `--engine neo4j`."
        )
    loaded = [(table.name, list(table.columns), table.rows, table.ends) for table in _reachable(tables, prepared)]
    indexed = sorted({name for tokens in prepared for name in joined_properties(tokens)} - {"id"})
    requests = list(map(_request, queries, prepared))
    return _results(_attempted((loaded, indexed, requests, seconds), len(queries)), queries, seconds)


def _prepared(query: Query, tables: list[GraphTable]) -> QueryTokens:
    tokens = QueryTokens(checked(query.text, query.origin), query.origin)
    check_spelling(tokens, read_patterns(tokens), schema_of(tables))
    require_sound(query, tables)
    return for_kglite(tokens)


def _request(query: Query, prepared: QueryTokens) -> Request:
    return Request(
        prepared.text, query.parameters, query.max_rows, any(r.steps and r.variable for r in _relationships(prepared))
    )


def _relationships(query: QueryTokens) -> list[Element]:
    return [relationship for pattern in read_patterns(query) for relationship in pattern.relationships]


def _reachable(tables: list[GraphTable], queries: list[QueryTokens]) -> list[GraphTable]:
    """The nodes, and then the relationships that a query can follow. Most of a run goes into loading them."""
    types = [set(map(query.name, found.labels)) for query in queries for found in _relationships(query)]
    followed = [table for table in tables if table.ends and any(table.name in names or not names for names in types)]
    return connected([table for table in tables if not table.ends] + followed)


def _attempted(job: tuple[object, ...], query_count: int) -> _Run:
    """Runs the job until it is answered, or a query is to blame."""
    attempts, by_clock = Attempts("The Cypher engine", f"Free some. {NARROWING}"), True
    while True:
        run = _run(*job, by_clock)
        if len(run.replies) > query_count:
            return run
        if run.exit.death == Death.TOO_SLOW:
            if not (by_clock and run.was_starved):
                return run
            by_clock = False
        elif attempts.blame(run.exit.death):
            return run


def _run(*request: object) -> _Run:
    started, spent = time.monotonic(), _seconds_of_children()
    with Worker("graphkeep.cypher.engine", *request) as worker:
        replies = list(worker.replies(cast("type[Reply]", Reply)))
        ended = worker.wait()
    # Windows counts none.
    was_starved = 0 < _seconds_of_children() - spent < FAIR_SHARE * (time.monotonic() - started)
    return _Run(replies, ended, was_starved)


def _seconds_of_children() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system


def _results(run: _Run, queries: list[Query], seconds: float) -> list[Result]:
    if not run.replies:
        raise GraphkeepError(f"The Cypher engine cannot start ({run.exit.complaint or 'it crashed'}).")
    results = []
    for index, query in enumerate(queries, 1):
        reply = run.replies[index] if index < len(run.replies) else None
        if isinstance(reply, str):
            raise GraphkeepError(_worded(reply, query.origin))
        if reply is None:
            crash = GraphkeepError(f"{query.origin} crashed the engine, or used up its memory. {NARROWING}")
            raise too_slow(query, seconds) if run.exit.death == Death.TOO_SLOW else crash
        results.append(reply)
    return results


def _worded(error: str, origin: str) -> str:
    """On one line. The engine's further ones quote the rewritten query, or a regular expression and its fault."""
    if "exceeding the safety ceiling" in error:
        return f"{origin} needs over ten million rows or items of lists. {NARROWING}"
    first, *rest = error.splitlines() or [""]
    found = ERROR.fullmatch(first)
    assert found
    causes = [line.removeprefix("error:") for line in rest if line.startswith("error:")]
    place = f"{origin}:{found[1]}" if found[1] else origin
    return f"{place}: {found[2]}{''.join(causes)}"
