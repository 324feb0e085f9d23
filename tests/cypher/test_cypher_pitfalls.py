"""A query that an engine would answer wrongly is refused, and its look-alikes are answered."""

import json

import pytest

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher import on_kglite
from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.tables import GraphTable, Query

TABLES = [
    GraphTable("Symbol", {"id": str, "name": str}, [["a", "$one"], ["b", ""]]),
    GraphTable("File", {"id": str, "test": bool}, [["a.py", True]]),
    GraphTable("CALLS", {"line": int}, [["a", "b", 1]], ("Symbol", "Symbol")),
    GraphTable("DEFINES", {}, [["a.py", "a"]], ("File", "Symbol")),
]
REFUSED = {
    "MATCH (s:Symbol)\nWHERE s.name = $name RETURN s": r"rule:2: \$name has no value",
    "MATCH (s:Symbol {name: $1}) RETURN s": r"\$1 has no value",
    "MATCH (s:Symbol) WHERE s.name = $`a b` RETURN s": r"\$a b has no value",
    "MATCH (s:Symbol) RETURN s LIMIT $Most": r"\$Most has no value",
    "MATCH (a)-[:CALLS*]->(b) RETURN b": "upper bound",
    "MATCH (a)<-[r:CALLS|DEFINES*2..]-(b) RETURN b": "upper bound",
    "MATCH (a)-[* SHORTEST]->(b) RETURN b": "upper bound",
    "MATCH (s:Symbol) WHERE s.name = '' RETURN s": "IS NULL",
    'MATCH (s:Symbol {id: "b", name: ""}) RETURN s': "IS NULL",
    "MATCH (f:File) OPTIONAL MATCH (f)-[:CALLS]->(b) RETURN b": "only from Symbol to Symbol",
    "MATCH (f:File) WHERE NOT ()-[:DEFINES]->(f) RETURN f": "only from File to Symbol",
    "MATCH (:Symbol)-[:CALLS]-(b)<-[:DEFINES]-(:Symbol) RETURN b": "DEFINES can never match",
}
ANSWERED = {
    "MATCH (s:Symbol) /* $a */ WHERE s.name = '$one' // $b\nRETURN s.id AS `$c` LIMIT $most": [["a"]],
    "MATCH ()<-[:CALLS*1..30]-(a)<-[:CALLS*0..2]-(c)<-[*1]-(f:File) RETURN DISTINCT f.id": [["a.py"]],
    "MATCH (s:Symbol) WHERE s.name <> '' AND s.id IN ['a'] RETURN size([2 * 3]), {name: ''}": [[1, {"name": ""}]],
    "MATCH (s:Symbol)-[:DEFINES]-(f:File) WITH f AS s MATCH (s)-[:DEFINES|CALLS]->(b) RETURN b.id": [["a"]],
    "UNWIND [[1, 2]] AS pair WITH pair WHERE 'A' =~ '(?i)a' RETURN pair[-1]": [[2]],
}


def answers(*texts):
    return [result.rows for result in run_queries(TABLES, [Query("rule", text, {"most": 5}, 9) for text in texts], 60)]


@pytest.mark.parametrize("text", REFUSED)
def test_no_engine_gets_a_query_that_it_would_answer_wrongly(text):
    with pytest.raises(GraphkeepError, match=REFUSED[text]):
        answers(text)


def test_their_look_alikes_are_answered():
    assert answers(*ANSWERED) == list(ANSWERED.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("MATCH (s:Symbol) RETURN collect(s.id)[1]", "counts a list from 1"),
        ("WITH [1, 2] AS pair RETURN pair[1..]", "counts a list from 1"),
        ("RETURN substring('abc', 1, 1)", "counts a text from 1"),
        ("MATCH (a)-->(b) RETURN a.id, count(DISTINCT b),\ncount(*)", r"rule:2: Ladybug gets count\(\) wrong"),
        ("MATCH (a)-->(b) WITH a, count(DISTINCT b) / max(1) AS n RETURN n", r"max\(\) wrong"),
        ("MATCH (n:Symbol:File) RETURN n", "one label"),
        ("MATCH (s:Symbol) WHERE s.id =~ '(?!b).' RETURN s", "no regular expression"),
    ],
)
def test_what_ladybug_reads_in_its_own_way_is_refused(text, refusal):
    pytest.importorskip("ladybug")
    with pytest.raises(GraphkeepError, match=refusal):
        answers(text)


@pytest.mark.parametrize("condition", ["s.test", "r.lin = 1", "b.nam = 'a'"])
def test_kglite_gets_no_property_that_its_node_lacks(condition):
    with pytest.raises(GraphkeepError, match="line 1: there is no property"):
        on_kglite.load(TABLES)(f"MATCH (s:Symbol)-[r:CALLS]->(b) WHERE {condition} RETURN s", {}, 9)


@pytest.mark.slow
def test_a_parameter_without_a_value_is_refused_in_a_command_a_tool_call_and_a_rule(shop):
    query = "MATCH (s:Symbol) WHERE s.line > $most RETURN s.id AS subject"
    assert "The query:1: $most has no value" in shop.fails("cypher", query)
    call = {"id": 1, "method": "tools/call", "params": {"name": "cypher", "arguments": {"query": query}}}
    assert "$most has no value" in shop.out("mcp", stdin=json.dumps(call))
    shop.write({"graphkeep-rules/late.cypher": f"// parameters: least = 1\n{query}"})
    assert "graphkeep-rules/late.cypher:2: $most has no value" in shop.fails("check")


def test_a_rule_file_with_an_open_range_goes_on_running(shop):
    query = "MATCH (f:File)-[:IMPORTS*]->(:File {id: 'shop/tax.py'}) RETURN DISTINCT f.id AS subject"
    findings = shop.write({"graphkeep-rules/taxed.cypher": query}).json("check")["findings"]
    assert "shop/checkout.py" in {finding["subject"] for finding in findings if finding["rule"] == "taxed"}
    assert "upper bound" in shop.fails("cypher", query)


@pytest.mark.slow
def test_aggregates_give_what_cypher_promises_also_of_no_rows():
    each = "MATCH (a:Symbol) OPTIONAL MATCH (a)-[r:CALLS]->(b)"
    expected = {
        f"{each} WITH a, collect(b) AS found WHERE size(found) = 0 RETURN a.id": [["b"]],
        f"{each} WITH a, collect(b.id) AS id WHERE NOT 'b' IN id AND id = [] RETURN a.id": [["b"]],
        f"{each} RETURN a.id, size(collect(b)) AS n ORDER BY n": [["b", 0], ["a", 1]],
        f"{each} WITH a, collect(b) AS found UNWIND found AS c MATCH (c)<-[:CALLS]-(d) RETURN d.id": [["a"]],
        f"{each} WITH a, collect(b.id) AS n WITH a, size(n) AS n WHERE n = 0 RETURN a.id": [["b"]],
        f"{each} WITH a, sum(r.line) AS total WHERE total < 1 RETURN a.id": [["b"]],
        f"{each} RETURN a.id, sum(r.line) AS total ORDER BY total DESC LIMIT 1": [["a", 1]],
        "MATCH (a)-[:CALLS]->(b) RETURN a.id, count(*), count(DISTINCT b)": [["a", 1, 1]],
        "MATCH (a)-[:CALLS]->(b) RETURN count(DISTINCT b), count(*)": [[1, 1]],
        "MATCH (a)-[:CALLS]->(b) WITH a, count(DISTINCT b) AS n RETURN n, count(*)": [[1, 1]],
    }
    assert answers(*expected) == list(expected.values())


@pytest.mark.slow
def test_a_rule_runs_in_the_forms_that_a_free_query_may_not_have():
    texts = {
        "MATCH (a)-[:CALLS]->(b) RETURN count(DISTINCT b) AS n, a.id AS id, count(*) AS m": {"id": "a", "n": 1, "m": 1},
        "MATCH (f:File)-->(a)-->(b) WITH * RETURN DISTINCT b.id AS id": {"id": "b"},
    }
    results = run_queries(TABLES, [Query("rule", text, {}, 9, is_rule=True) for text in texts], 60)
    assert [dict(zip(result.columns, *result.rows, strict=True)) for result in results] == list(texts.values())
