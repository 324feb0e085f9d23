"""Time loading, syncing and the rules on Neo4j: for Django alone, and among ten repositories of its size."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import Subject
from speed import COPIES, GRAPHKEEP, checkout, fetch_django

from graphkeep.core.model import quiet
from graphkeep.cypher.tables import Query
from graphkeep.debt.analysis.watched import policy_texts
from graphkeep.debt.check import present_facts
from graphkeep.debt.evaluation import MAX_FINDINGS, RULE_SECONDS
from graphkeep.debt.policy import policy_from
from graphkeep.neo4j.facts import snapshot_of
from graphkeep.neo4j.providers.starting import started_server
from graphkeep.neo4j.repository import Repository
from graphkeep.neo4j.snapshot import Snapshot
from graphkeep.workspace.workspace import open_workspace

ROUNDS = 3
AT_ONCE = 4
EDITED = "django/db/models/query.py"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def snapshot_at(root: Path) -> Snapshot:
    with present_facts(open_workspace(root)) as facts:
        return snapshot_of(facts)


def measure(repository: Repository, subject: Subject, states: list[Snapshot]) -> dict[str, float]:
    """The last state is that of the files."""
    rules = policy_from(policy_texts(open_workspace(subject.root))).rules.values()
    queries = [Query(rule.origin, rule.query, rule.parameters, MAX_FINDINGS) for rule in rules]
    load = seconds(repository.sync, states[0])
    syncs = [seconds(repository.sync, states[(number + 1) % 2]) for number in range(ROUNDS)]
    runs = [seconds(repository.run, states[1], queries, RULE_SECONDS) for _ in range(ROUNDS)]
    subject.environment |= repository.endpoint.environment() | {"GRAPHKEEP_REPOSITORY": repository.name}
    subject.time(repository.name, ["check"], expect="import-cycle")
    return {
        "first load": load,
        "sync after one edit": statistics.median(syncs),
        "the eight rules": statistics.median(runs),
        "`check`, the whole process": subject.median(repository.name),
    }


def main() -> None:
    cache = Path(".tools/benchmarks").resolve()
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"XDG_CONFIG_HOME": scratch, "GRAPHKEEP_NEO4J_HEAP": "3g"}
        subject = Subject(GRAPHKEEP, checkout(fetch_django(cache), Path(scratch, "repo")))
        states = [snapshot_at(subject.root)]
        with (subject.root / EDITED).open("a") as source:
            source.write("\n\ndef added():\n    return normalize_prefetch_lookups([])\n")
        states.append(snapshot_at(subject.root))
        subject.time("embedded", ["check"], expect="import-cycle")
        started = time.perf_counter()
        with started_server("", quiet) as endpoint:
            start = time.perf_counter() - started
            alone = measure(Repository(endpoint, "first"), subject, states)
            others = [Repository(endpoint, f"other {number}") for number in range(COPIES - 2)]
            with ThreadPoolExecutor(AT_ONCE) as pool:
                filling = seconds(lambda: list(pool.map(lambda other: other.sync(states[0]), others)))
            among = measure(Repository(endpoint, "last"), subject, states)
    print(f"| | Django alone | One of {COPIES} | Ratio |\n| --- | --- | --- | --- |")
    for title in alone:
        print(f"| {title} | {alone[title]:.2f} s | {among[title]:.2f} s | {among[title] / alone[title]:.2f} |")
    print(f"\nLoading the {len(others)} between them, {AT_ONCE} at once: {filling:.0f} s.")
    print(f"Starting the server: {start:.1f} s. `check` on the embedded engine: {subject.median('embedded'):.2f} s.")


if __name__ == "__main__":
    main()
