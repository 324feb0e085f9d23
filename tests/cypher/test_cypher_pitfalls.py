"""A query that the engine would answer wrongly is rewritten or refused. tests/on_neo4j compares many more."""

import json
import re
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.workers import Worker
from graphkeep.cypher.dialect.functions import KNOWN
from graphkeep.cypher.embedded import Reply, run_queries
from graphkeep.cypher.tables import GraphTable, Query, Request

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
    "MATCH (s:Symbol) WHERE s.name = '' RETURN s": "IS NULL",
    'MATCH (s:Symbol {id: "b", name: ""}) RETURN s': "IS NULL",
    "MATCH (f:File) OPTIONAL MATCH (f)-[:CALLS]->(b) RETURN b": "only from Symbol to Symbol",
    "MATCH (f:File) WHERE NOT ()-[:DEFINES]->(f) RETURN f": "only from File to Symbol",
    "MATCH (:Symbol)-[:CALLS]-(b)<-[:DEFINES]-(:Symbol) RETURN b": "DEFINES can never match",
    "MATCH (s:Symbl) RETURN s": "rule:1: there is no label 'Symbl' here. Did you mean 'Symbol'",
    "MATCH (s)-[:CALL_S]->() RETURN s": "no relationship 'CALL_S' here. Did you mean 'CALLS'",
    "MATCH (s:Symbol)\nWHERE s.test RETURN s": "rule:2: there is no property 'test'",
    "MATCH ()-[r:CALLS]->() RETURN r.lin": "no property 'lin' here. Did you mean 'line'",
    "MATCH (s) RETURN s.title": "no property 'title'",
    "MATCH (s {id: 'none'}) RETURN label(s)": "no function 'label'. Did you mean 'labels'",
    "MATCH (s) RETURN properties(s)": "no function 'properties'",
    "MATCH (s) RETURN s {.*}": "name the properties",
    "MATCH (s) RETURN keys({type: s.id})": "Rename that key",
    "MATCH (s) WHERE labels(s) = 'File' RETURN s": "is a list",
    "MATCH (s) WHERE labels(s) IN ['File'] RETURN s": "is a list",
    "MATCH (s) RETURN size((s)-->())": "with COUNT",
    "MATCH p = shortestPath((a)-[*1..3]->(b)) WHERE length(p) > 1 RETURN p": "meets a condition",
    "MATCH p = shortestPath((a)-[*1..3 {line: 1}]->(b)) RETURN p": "meets a condition",
    "MATCH (a) RETURN [(a)-->(b {name: a.name}) | b]": "Compare the two in a WHERE",
    "MATCH (s:Symbol)": "must end in RETURN",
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


def test_a_rule_that_asks_for_two_labels_at_once_is_refused():
    with pytest.raises(GraphkeepError, match=r"one label.*\(n:File\|Symbol\)"):
        run_queries(TABLES, [Query("rule", "MATCH (n:File:Symbol) RETURN n.id", {}, 9, is_rule=True)], 60)
    assert answers("MATCH (n:File|Symbol), (:File:File) RETURN count(n)") == [[[3]]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_the_engine_opens_no_file_even_for_a_query_that_got_past_the_guard(tmp_path):
    (file := tmp_path / "own.csv").write_text("private")
    request = Request(f"LOAD CSV FROM '{file}' AS line RETURN line", {}, 9, False)
    with Worker("graphkeep.cypher.engine", [], [], [request], 60, True) as worker:
        _, reply = worker.replies(Reply)
    assert "LOAD CSV cannot open" in reply


def test_their_look_alikes_are_answered():
    assert answers(*ANSWERED) == list(ANSWERED.values())


REWRITTEN = {
    "MATCH (n) RETURN count(n.name), count(DISTINCT id(n))": [[1, 3]],
    "MATCH (n:File) RETURN keys(n), labels(n)": [[["id", "test"], ["File"]]],
    "MATCH (a)-[:DEFINES|:CALLS*]->(b {id: 'b'}) RETURN a.id ORDER BY a.id": [["a"], ["a.py"]],
    "MATCH (a:Symbol), (b:Symbol {name: a.name}) RETURN a.id, b.id": [["a", "a"]],
    "MATCH (a:Symbol) WHERE EXISTS { MATCH (b:Symbol) WHERE b.name = a.name } RETURN a.id": [["a"]],
    "MATCH (a:Symbol) WHERE (COUNT { MATCH (a)-->() } > 0) RETURN a.id": [["a"]],
    "MATCH (a)-->(b) RETURN a.id, count(*) AS n ORDER BY count(*) * -1, a.id DESC": [["a.py", 1], ["a", 1]],
    "MATCH (a:Symbol) RETURN CASE WHEN count(*) > 1 THEN 'many' END, CASE 1 WHEN 2 THEN 3 END": [["many", None]],
    r"RETURN 'a1' =~ '\w+', 'é' =~ '\\w', 'a\\w' =~ 'a\\\\w', reverse('[a]'), reverse([1, 2])": [
        [True, False, True, "]a[", [2, 1]]
    ],
    "WITH 1 AS over RETURN over": [[1]],
    "WITH [1, 2] AS pair RETURN pair[0], substring('abc', 1, 1)": [[1, "b"]],
}


def test_what_the_engine_misreads_gets_the_answer_of_cypher():
    assert dict(zip(REWRITTEN, answers(*REWRITTEN), strict=True)) == REWRITTEN


def test_an_open_range_has_no_bound():
    ids = [str(number) for number in range(100)]
    calls = GraphTable("CALLS", {}, list(pairwise(ids)), ("Symbol", "Symbol"))
    tables = [GraphTable("Symbol", {"id": str}, [[name] for name in ids]), calls]
    texts = [f"MATCH ({{id: '0'}})-[:CALLS{steps}]->(b) RETURN count(b)" for steps in ("*", "*..", "*0..", "*50..")]
    results = run_queries(tables, [Query("rule", text, {}, 9) for text in texts], 60)
    assert [result.rows for result in results] == [[[99]], [[99]], [[100]], [[50]]]


def test_no_rewriting_shows_in_a_column_or_moves_an_error():
    columns = ["id(x)", "COUNT { ()-->(x) }", "count(*) > 1", "z"]
    text = f"MATCH (x)-->(y),\n(z)-->(y)\nRETURN {', '.join(columns)}"
    assert run_queries(TABLES, [Query("rule", text, {}, 9)], 60)[0].columns == columns
    with pytest.raises(GraphkeepError, match=r"^rule:4: Unexpected token[^\n]*$"):
        answers(f"{text}\nLIMIT 1 1")
    with pytest.raises(GraphkeepError, match=r"^rule: Invalid regular expression.* look-around"):
        answers("MATCH (s:Symbol) WHERE s.id =~ '(?!b).' RETURN s")


@pytest.mark.slow
def test_joins_do_not_pair_every_row_with_every_other():
    """The engine would stop at ten million rows, or at the time limit."""
    ids = [str(number) for number in range(20_000)]
    calls = GraphTable("CALLS", {}, list(pairwise(ids)), ("Symbol", "Symbol"))
    tables = [GraphTable("Symbol", {"id": str, "name": str}, [[name, name] for name in ids]), calls]
    counts = {
        "MATCH (a:Symbol), (b:Symbol) WHERE a.name = b.name": 20_000,
        "MATCH (a:Symbol) WHERE EXISTS { MATCH (b:Symbol) WHERE a.name = b.name }": 20_000,
        "MATCH (a)-[:CALLS]->(b), (c)-[:CALLS]->(a)": 19_998,
        "MATCH (a:Symbol) WHERE ()-[:CALLS]->()-[:CALLS]->(a)": 19_998,
        "MATCH (b:Symbol) MATCH (c)-[:CALLS]->(b)-[:CALLS]->(a)": 19_998,
        "MATCH (c:Symbol) OPTIONAL MATCH (b)-[:CALLS]->(a), (c)-[:CALLS]->(b)": 19_998,
        "MATCH (b:Symbol) WITH collect(b) AS found UNWIND found AS b MATCH (a)-[:CALLS]->(b)": 19_999,
    }
    results = run_queries(tables, [Query(text, f"{text} RETURN count(a)", {}, 9) for text in counts], 30)
    assert [result.rows for result in results] == [[[count]] for count in counts.values()]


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
def test_nodes_relationships_and_paths_are_plain_data():
    caller, callee = {"label": "Symbol", "id": "a", "name": "$one"}, {"label": "Symbol", "id": "b"}
    call = {"label": "CALLS", "line": 1, "source": "a", "target": "b"}
    rows = [[callee, call, {"nodes": [caller, callee], "rels": [call]}]]
    assert answers("MATCH p = (a)-[r:CALLS]->(b) RETURN b, r, p") == [rows]


@pytest.mark.slow
def test_a_label_without_nodes_is_no_mistake(shop):
    assert shop.json("cypher", "MATCH ()-[:CLOSES]->(c:Cycle) RETURN c.route")["rows"] == []


def test_the_manual_lists_the_functions():
    manual = (Path(__file__).parents[2] / "docs/cypher.md").read_text("utf-8")
    table = manual.partition("| Functions of |")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(KNOWN.values())
