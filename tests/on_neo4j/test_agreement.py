"""The embedded engine gives Neo4j's rows. Before a new version of it is allowed, run this with many more queries:

GRAPHKEEP_TEST_QUERIES=5000 pytest tests/on_neo4j/test_agreement.py
"""

import json
import os
from pathlib import Path

import pytest

from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.tables import Query
from graphkeep.neo4j.repository import Repository
from graphkeep.neo4j.snapshot import Snapshot
from on_neo4j.random_queries import random_queries
from on_neo4j.sample_graph import sample_tables

COUNT = int(os.environ.get("GRAPHKEEP_TEST_QUERIES", 180))
# Neo4j takes a tenth of a second to plan each, and more for a random one. The hardest forms are last in the file.
WRITTEN = Path(__file__).with_name("queries.cypher").read_text("utf-8").splitlines()[1:][-COUNT:]
RANDOM = random_queries(COUNT // 10, seed=2)


def comparable(text, result):
    """Sums of floats differ in their last digits with the order of the rows."""
    rounded = json.loads(json.dumps(result.rows), parse_float=lambda number: round(float(number), 9))
    rows = [json.dumps(row, sort_keys=True) for row in rounded]
    return result.columns, rows if "ORDER BY" in text.rpartition("RETURN")[2] else sorted(rows)


@pytest.mark.parametrize(("texts", "seed"), [(WRITTEN, 1), (RANDOM, 2)], ids=["written", "random"])
def test_queries_have_the_same_columns_and_rows(server, texts, seed):
    tables, queries = sample_tables(seed), [Query(text, text, {}, 1_000_000, is_rule=True) for text in texts]
    repository, snapshot = Repository(server.endpoint, "sample"), Snapshot(tables, [], [])
    repository.sync(snapshot)
    expected, found = (
        {text: comparable(text, result) for text, result in zip(texts, results, strict=True)}
        for results in (repository.run(snapshot, queries, 60), run_queries(tables, queries, 60))
    )
    assert found == expected
    assert sum(bool(rows) for _, rows in found.values()) > len(texts) / 2
