"""No match uses a relationship twice."""

import random
from itertools import product

import pytest

from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.tables import GraphTable, Query

pytestmark = pytest.mark.slow

CALLS = [("a", "b"), ("c", "b"), ("b", "a"), ("a", "b"), ("d", "e")]
TABLES = [
    GraphTable("Symbol", {"id": str}, [[name] for name in "abcde"]),
    GraphTable("CALLS", {}, CALLS, ("Symbol", "Symbol")),
    GraphTable("Layer", {"id": str}, [["top"], ["middle"], ["base"]]),
    GraphTable("FORBIDS", {}, [["base", "middle"], ["middle", "top"]], ("Layer", "Layer")),
]
ARROWS = {"-{}->": (1,), "<-{}-": (-1,), "-{}-": (1, -1)}
LENGTHS = {"": [1], "[]": [1], "[:CALLS]": [1], "[:CALLS*2]": [2], "[*..2]": [1, 2], "[:CALLS*1..3]": [1, 2, 3]}


def answers(texts):
    return [found.rows for found in run_queries(TABLES, [Query("query", text, {}, 999) for text in texts], 60)]


def ends_of_trails(node, hops, used=()):
    if not hops:
        yield node
        return
    for (number, call), way in product(enumerate(CALLS), hops[0]):
        near, far = call[::way]
        if near == node and number not in used:
            yield from ends_of_trails(far, hops[1:], (*used, number))


def matches(steps):
    for lengths, start in product(product(*(LENGTHS[body] for _, body in steps)), "abcde"):
        hops = [ARROWS[arrow] for (arrow, _), length in zip(steps, lengths, strict=True) for _ in range(length)]
        yield from ([start, end] for end in ends_of_trails(start, hops))


def test_a_random_pattern_matches_each_trail_once():
    chance = random.Random(1)
    patterns = [chance.choices(list(product(ARROWS, LENGTHS)), k=chance.randint(1, 3)) for _ in range(40)]
    texts = [f"MATCH (x:Symbol){'()'.join(arrow.format(body) for arrow, body in steps)}(y)" for steps in patterns]
    rows = answers([f"{text} RETURN x.id, y.id" for text in texts])
    counts = answers([f"{text} RETURN count(*)" for text in texts])
    for text, steps, found, count in zip(texts, patterns, rows, counts, strict=True):
        assert (sorted(found), count) == (sorted(matches(steps)), [[len(found)]]), text


def test_it_holds_wherever_a_pattern_stands():
    shared = "(x)-[:CALLS]->()<-[:CALLS]-(y)"
    expected = {
        f"MATCH {shared} WHERE x.id = 'd' OR x.id STARTS WITH 'c' WITH x RETURN DISTINCT x.id": [["c"]],
        "MATCH (x {id: 'd'})-[:CALLS]->(z), p = (y)-[r:CALLS]->(z) RETURN y.id": [],
        "MATCH (x {id: 'd'})-[:CALLS]->(z) MATCH (y)-[:CALLS]->(z) RETURN y.id": [["d"]],
        f"MATCH (x {{id: 'd'}}) OPTIONAL MATCH {shared} RETURN x.id, y.id": [["d", None]],
        "MATCH (x:Symbol) WHERE (x)-->()<--() RETURN x.id ORDER BY x.id": [["a"], ["c"]],
        "MATCH (x)-->(z)<--(y) WHERE NOT (z)-->()<--() AND x.id = 'c' RETURN y.id": [["a"], ["a"]],
        "MATCH (x {id: 'base'})-[:FORBIDS*0..2]->()<-[:FORBIDS*0..2]-(y) RETURN count(*)": [[3]],
        "MATCH (x {id: 'c'})-[:CALLS*0..2]->(y) RETURN count(*)": [[3]],
        "MATCH (x)-[:CALLS]->(z), (y)-->(z) WHERE z.id IN ['a', 'e'] OR x = y RETURN x.id": [["a"], ["a"]],
        "MATCH (x {id: 'a'})-[:CALLS*0..2]->(y) RETURN DISTINCT y.id ORDER BY y.id": [["a"], ["b"]],
        f"MATCH {shared} WHERE x.id = 'c' WITH DISTINCT y.id AS subject RETURN *": [["a"]],
        f"MATCH (x) WHERE EXISTS {{ MATCH {shared} WHERE y.id <> 'a' }} RETURN x.id": [["a"]],
    }
    assert answers(expected) == list(expected.values())
