"""A query sees its own repository, and only reads. Those that need no command run in this process, to be quick."""

import json

import pytest
from conftest import SHOP, wait_until
from served import served

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.tables import GraphTable, Query
from graphkeep.neo4j.repository import Repository
from graphkeep.neo4j.snapshot import Snapshot
from on_neo4j.servers import EMBEDDED, name_of, rows

SYMBOLS = GraphTable("Symbol", {"id": str, "name": str}, [])


@pytest.fixture(scope="module")
def ask(server):
    """Queries a repository of two files, beside one of three. The user has linked a node of their own to both."""

    def synced(name, files):
        imports = GraphTable("IMPORTS", {}, [(files[0], other) for other in files[1:]], ("File", "File"))
        nodes = [GraphTable("File", {"id": str}, [(file,) for file in files]), SYMBOLS]
        snapshot = Snapshot([*nodes, imports], [], [])
        (repository := Repository(server.endpoint, name)).sync(snapshot)
        return lambda text, seconds=60: repository.run(snapshot, [Query("q", text, {}, 100)], seconds)[0]

    synced("neighbour", ["a", "b", "secret"])
    asked = synced("asker", ["a", "b"])
    linked = "MATCH (f:File) WHERE f.repository IN ['asker', 'neighbour'] CREATE (t)-[:ABOUT]->(f)"
    server.rows(f"CREATE (t:Ticket {{id: 'theirs'}}) WITH t {linked}")
    return asked


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("MATCH (n) RETURN count(*)", 2),
        ("match (), (:File) return count(*)", 4),
        ("MATCH (n:File|Symbol) RETURN count(*)", 2),
        ("MATCH (n:!Symbol&(File|%)), (m:File:File), (o IS File {id: 'a'}) RETURN count(*)", 4),
        ("MATCH ()-[r]->() RETURN count(r)", 1),
        ("MATCH where = (a {id: 'a'}), `(` = (b WHERE (b.id) <> '') RETURN count(*)", 2),
        ("MATCH p = ((a)-->(b)){1,3} (c), (d) RETURN count(*)", 2),
        ("MATCH p = ANY SHORTEST (a)-->+(b) RETURN count(*)", 1),
        ("MATCH (a {id: 'a'}), p = shortestPath((a)-[*]-(b {id: 'b'})) RETURN count(*)", 1),
        ("MATCH (a {id: 'a'}), (b {id: 'b'}) RETURN length(shortestPath((a)-[*]-(b)))", 1),
        ("RETURN COUNT { (n) } + COUNT { p = (n), (m) } + COUNT { MATCH (n) }", 8),
        ("RETURN COUNT { match = (n) }", 2),
        ("RETURN EXISTS { ({id: 'secret'}) }", False),
        ("RETURN size([(a)-->(b) | b.id]) + size([()<-[]-() | 1])", 2),
        ("WITH 1 AS x WHERE ({id: 'secret'})--() RETURN count(*)", 0),
        ("MATCH (a) WHERE NOT (a)<--() RETURN a.id", "a"),
        ("OPTIONAL MATCH (n {id: 'secret'}) RETURN n.id", None),
        ("RETURN 1 AS n UNION MATCH (m) RETURN count(m) - 1 AS n", 1),
        ("WITH 3 AS x RETURN (x) - -1 + (x)", 7),
        ("MATCH (n {id: 'a'}) RETURN [(n)--(m) | m.id] + [(n)<-[r]-(m) | m.id]", ["b"]),
        ("MATCH p = ({id: 'a'})-[*1..4]-({id: 'b'}) RETURN count(p)", 1),
        ("MATCH p = ({id: 'a'})--{1,4}({id: 'b'}) RETURN count(p)", 1),
        ("MATCH ()-[:IMPORTS|:IMPORTS*1..2]->(n) WHERE n:File RETURN n.repository", "asker"),
        ("MATCH (n:File) WITH count(n) AS files MATCH (n) RETURN count(n.name)", 0),
        ("MATCH (n) WHERE NOT EXISTS { (n:File) } RETURN count(n.name)", 0),
        ("MATCH (n:File) WITH {size: count(n)} AS n RETURN n.size + size([x IN [{k: 1}] | x.k][0..n.size])", 3),
        ("MATCH (n:File {id: 'a'}) WITH n {.id, own: n.id} AS m RETURN m.id + m.own + date('2020').year", "aa2020"),
        ("MATCH (n {id: 'a'}) RETURN labels(n)", ["File"]),
        ("RETURN 'MATCH (n) \\u00e9' + toString(date.truncate('year', date('2020-05-05')))", "MATCH (n) é2020-01-01"),
    ],
)
def test_a_query_sees_only_its_repository(ask, query, expected):
    assert ask(query).rows == [[expected]]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("MATCH (n) WHERE n.id = $name RETURN n", "name has no value"),
        ("MATCH (n) SET n.id = 1", "SET is not allowed"),
        ("WITH 1 AS x CALL db.labels() YIELD label RETURN label", "CALL is not allowed"),
        ("WITH 1 AS x LOAD CSV FROM 'file:///a.csv' AS line RETURN line", "LOAD is not allowed"),
        ("WITH 'a\\u0027 AS x MATCH (n) RETURN n //' AS y RETURN y", "not by its number"),
        ("RETURN 1 AS n UNION USE system RETURN 1 AS n", "USE is not allowed"),
        ("RETURN apoc.cypher.runFirstColumnSingle('MATCH (n) RETURN n', {})", "no built-in function"),
        ("RETURN `apoc.version`()", "no built-in function"),
        ("RETURN [(a)––(b) | b]", "only in a string"),
        ("MATCH (n:$('File')) RETURN n", "expected a label"),
        ("MATCH (n", "expected a node"),
        ("WITH 1 AS x WHERE x = 1. MATCH (n) RETURN n", "q:"),
        ("MATCH (n)\nRETURN m", r"q: Variable `m` not defined \(line 2\)$"),
    ],
)
def test_what_could_leave_the_graph_is_refused(ask, query, reason):
    with pytest.raises(GraphkeepError, match=reason):
        ask(query)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("MATCH (f:Fiel) RETURN f", r"q:1: there is no label 'Fiel' here\. Did you mean 'File'\?$"),
        ("MATCH (f:Symbol|file) RETURN f", "no label 'file' here. Did you mean 'File'"),
        ("MATCH (f:Ticket) RETURN f", r"no label 'Ticket' here\.$"),
        ("MATCH (f)\nWHERE f:Symbl RETURN f", "q:2: there is no label 'Symbl'"),
        ("MATCH (f) WHERE NOT (f)-[:IMPORT]->() RETURN f", "no relationship 'IMPORT' here. Did you mean 'IMPORTS'"),
        ("MATCH (f:IMPORTS) RETURN f", "no label 'IMPORTS'"),
        ("MATCH (s:Symbol) WHERE s.nmae = 'x' RETURN s", "no property 'nmae' here. Did you mean 'name'"),
        ("MATCH (f:File) MATCH (f)-->() WITH f WHERE f.name = 'x' RETURN f", "no property 'name'"),
        ("MATCH (f:File {name: 'x'}) RETURN f", "no property 'name'"),
        ("MATCH ()-[:IMPORTS*1..2 {lin: 1}]->() RETURN 1", "no property 'lin'"),
        ("MATCH (s) WITH s AS t RETURN t.`nmae`", "no property 'nmae'"),
    ],
)
def test_a_misspelt_name_is_an_error(ask, query, reason):
    with pytest.raises(GraphkeepError, match=reason):
        ask(query)


def test_a_slow_query_is_ended(ask):
    with pytest.raises(GraphkeepError, match=r"q ran longer than 0\.2 s"):
        ask("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)", 0.2)


def test_columns_keep_their_names(ask):
    columns = ["labels(n)", "COUNT { (n)-->(:File)<-[r]-() }"]
    assert ask(f"MATCH (n) RETURN {', '.join(columns)}").columns == columns


def test_values_have_the_form_of_the_embedded_engine_and_denied_files_stay_out(join, ask, server):
    repo = join("asked", SHOP | {"shop/tax.py": "import babel\n\ndef vat_rate(country): ...\n"})
    query = "MATCH p = (a:Symbol {name: 'total'})-[r:CALLS]->(b) RETURN a, r, p, {x: null, y: [1.5]} AS m"
    assert repo.json("cypher", query, "--timeout", "60") == repo.json("cypher", query, *EMBEDDED)
    repo.write({".claude/settings.json": json.dumps({"permissions": {"deny": ["Read(./shop/tax.py)"]}})})
    repo.env["CLAUDECODE"] = "1"
    taxed = "MATCH (f:File) WHERE f.id IN ['shop/tax.py', 'secret'] RETURN f.repository"
    assert rows(repo, taxed) == []
    assert [name_of(repo)] not in server.rows(taxed)
    told = "MATCH (r)-[:USES {module: 'babel'}]->() RETURN r.id AS id UNION MATCH (f {id: 'secret'}) RETURN f.id AS id"
    assert rows(repo, told, "--across") == [["secret"]]
    assert [name_of(repo)] in server.rows(told)


def test_watch_syncs_each_change_and_its_page_asks_the_server(join, server):
    repo = join("watched", SHOP)
    with served(repo) as page:
        repo.write({"shop/gift.py": "def wrap(): ...\n"})
        wait_until(
            lambda: server.rows("MATCH (s:Symbol {repository: $name, name: 'wrap'}) RETURN 1", name=name_of(repo))
        )
        # Only on a server has a node this property.
        asked = page.ask("cypher", text="MATCH (s:Symbol {name: 'wrap'}) RETURN s.repository")
        assert asked["rows"] == [[name_of(repo)]]


def test_a_wrong_password_or_database_gets_one_line(join, server):
    repo = join("refused", SHOP)
    assert repo.fails("check", env={"NEO4J_PASSWORD": "not-the-password"}) == (
        f"graphkeep: Neo4j at {server.endpoint.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.\n"
    )
    assert repo.fails("check", env={"NEO4J_DATABASE": "other"}).endswith("no database 'other'. Check NEO4J_DATABASE.\n")
