"""The embedded engine. It runs in a process of its own, so that no query can stall or crash the one that asks."""

import json
import os
import subprocess
import time
from importlib.util import find_spec
from typing import Any, NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.attempts import Attempts, Death, cause_of_death
from graphkeep.core.processes.programs import module_command
from graphkeep.core.text import last_line
from graphkeep.cypher.aggregates import with_distinct_last
from graphkeep.cypher.guard import checked
from graphkeep.cypher.pitfalls import require_meant, require_sound
from graphkeep.cypher.tables import NARROWING, GraphTable, Query, Result, connected, too_slow
from graphkeep.store.scratch import scratch_folder

ENGINES = ("ladybug", "kglite")
# A process that got less of one core than this was kept waiting by a busy or suspended machine.
FAIR_SHARE = 0.5


class _Ended(NamedTuple):
    answers: list[Any]  # the first says that the tables are loaded
    death: Death
    complaint: str
    was_starved: bool


def run_queries(tables: list[GraphTable], queries: list[Query], seconds: float) -> list[Result]:
    """`seconds` is for each query."""
    texts = [checked(query.text, query.origin) for query in queries]
    engine = next(filter(find_spec, ENGINES), "")
    for query in queries:
        require_sound(query, tables)
        require_meant(query, engine, tables)
    if not engine:
        raise GraphkeepError(
            f"The debt rules need the package {' or '.join(ENGINES)}, and neither has a build for this system. "
            "Use a 64-bit Python on x86-64 or ARM64, or `--engine neo4j`."
        )
    if engine == "ladybug":
        texts = [
            with_distinct_last(text) if query.is_rule else text for text, query in zip(texts, queries, strict=True)
        ]
    job = {
        "tables": [
            (table.name, {column: kind.__name__ for column, kind in table.columns.items()}, table.rows, table.ends)
            for table in connected(tables)
        ],
        "queries": [(text, query.parameters, query.max_rows) for text, query in zip(texts, queries, strict=True)],
        "seconds": seconds,
    }
    ended = _attempted(job, len(queries))
    if not ended.answers:
        raise GraphkeepError(f"The Cypher engine cannot start ({ended.complaint or 'it crashed'}).")
    results = []
    for index, query in enumerate(queries, 1):
        if index == len(ended.answers):
            crash = GraphkeepError(f"{query.origin} crashed the engine. {NARROWING}")
            raise too_slow(query, seconds) if ended.death == Death.TOO_SLOW else crash
        if isinstance(ended.answers[index], str):
            raise GraphkeepError(f"{query.origin}: {ended.answers[index]}")
        results.append(Result(*ended.answers[index]))
    return results


def _attempted(job: dict[str, Any], query_count: int) -> _Ended:
    """Runs the job until it is answered, or a query is to blame."""
    attempts, by_clock = Attempts("The Cypher engine", f"Free some. {NARROWING}"), True
    while True:
        ended = _run(job | {"by_clock": by_clock})
        if len(ended.answers) > query_count:
            return ended
        if ended.death == Death.TOO_SLOW:
            if not (by_clock and ended.was_starved):
                return ended
            by_clock = False
        elif attempts.blame(ended.death):
            return ended


def _run(job: dict[str, Any]) -> _Ended:
    command, given = module_command("graphkeep.cypher.engine"), json.dumps(job).encode()
    started, spent = time.monotonic(), _seconds_of_children()
    with scratch_folder() as folder:
        done = subprocess.run(command, input=given, capture_output=True, cwd=folder, check=False)
    # Windows counts none.
    was_starved = 0 < _seconds_of_children() - spent < FAIR_SHARE * (time.monotonic() - started)
    answers = [json.loads(line) for line in done.stdout.split(b"\n")[:-1]]
    return _Ended(answers, cause_of_death(done.returncode, done.stderr), last_line(done.stderr), was_starved)


def _seconds_of_children() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system
