import subprocess
from contextlib import closing

from conftest import PROGRAM, SHOP, wait_until
from debt_helpers import APP, append, copy_named, found, unused

from graphkeep.neo4j.naming import key_of
from on_neo4j.servers import EMBEDDED, name_of, rows

PROJECT = APP | {"pyproject.toml": "[project]\nname = 'reports'\n", "storage/web.py": "import httpx\nhttpx.get('')\n"}


def sync(repo, **env):
    repo.run("cypher", "RETURN 1", "--timeout", "60", env=env)


def test_differences_lead_to_the_graph_of_a_full_load_and_leave_the_rest_alone(join, server):
    repo = join("edited", PROJECT)
    untouched = "MATCH (:File {repository: $name, id: 'run.py'})-[r]->({id: 'storage/disk.py'}) RETURN elementId(r)"
    sync(repo)
    before = server.rows(untouched, name=name_of(repo))
    repo.write({"storage/disk.py": "import reports.sales\n\n\ndef load_rows(limit=1):\n    return []\n"})
    repo.write({"storage/web.py": "import yaml\nyaml.load('')\n", ".graphkeep.yml": "layers: {storage: [storage]}"})
    append(repo, "reports/refunds.py", copy_named("tally"))
    sync(repo)
    assert server.rows(untouched, name=name_of(repo)) == before != []
    (repo.root / "reports").rename(repo.root / "views")
    repo.replace("run.py", "from reports", "from views")
    (repo.root / "views/refunds.py").unlink()
    sync(repo)
    sync(repo, GRAPHKEEP_REPOSITORY="loaded whole")
    assert server.contents(name_of(repo)) == server.contents("loaded whole") != []
    assert server.rows("MATCH (p:GraphkeepPackage) WHERE NOT (p)--() RETURN p.id") == []

    server.rows("MATCH (s:Symbol {repository: $name, name: 'load_rows'}) DETACH DELETE s", name=name_of(repo))
    sync(repo)
    assert server.contents(name_of(repo)) == server.contents("loaded whole")


def test_what_the_user_attaches_to_a_node_stays_and_their_constraint_stops_a_sync(join, server):
    repo = join("annotated", PROJECT)
    sync(repo)
    file = "MATCH (f:File {repository: $name, id: 'storage/disk.py'})"
    attach = "SET f:Hot, f.owner = 'ops' CREATE (:Team)<-[:IMPORTS]-(f)<-[:ABOUT]-(:Ticket)"
    server.rows(f"{file} {attach}", name=name_of(repo))
    append(repo, "storage/disk.py", unused("spare"))
    sync(repo)
    attached = f"{file} RETURN f:Hot, f.owner, COUNT {{ (f)--(:Team|Ticket) }}, COUNT {{ (f)-->({{name: 'spare'}}) }}"
    assert server.rows(attached, name=name_of(repo)) == [[True, "ops", 2, 1]]

    server.rows("CREATE CONSTRAINT shelves FOR (n:Library) REQUIRE n.shelf IS UNIQUE")
    try:
        assert "the constraint 'shelves' on Library" in repo.fails("check")
    finally:
        server.rows("DROP CONSTRAINT shelves")


def test_a_killed_sync_leaves_the_old_graph(join, server):
    repo = join("killed", PROJECT | {"storage/web.py": "import dropped\n"})
    sync(repo)
    old = server.contents(name_of(repo))
    repo.write({"storage/web.py": unused("late")})
    waiting = """
        SHOW TRANSACTIONS YIELD status, currentQuery, parameters
        WHERE status STARTS WITH 'Blocked' AND 'python:dropped' IN parameters.ids RETURN currentQuery"""
    # The sync is held where it drops the package, when it has written all of the code.
    with server.driver.session() as session, closing(session.begin_transaction()) as holder:
        holder.run("MATCH (p:GraphkeepPackage {id: 'python:dropped'}) SET p.held = true").consume()
        with subprocess.Popen([PROGRAM, "check"], cwd=repo.root, env=repo.env) as process:
            try:
                wait_until(lambda: server.rows(waiting) or process.poll() is not None)
                assert process.poll() is None
            finally:
                process.kill()
    assert server.contents(name_of(repo)) == old
    assert rows(repo, "MATCH (s:Symbol {name: 'late'}) RETURN s.id") == [["storage/web.py::late"]]


def test_since_and_own_rules_agree_and_the_server_keeps_the_present(join, server):
    rule = "MATCH (s:Symbol) WHERE s.name STARTS WITH 'old' OR s.name STARTS WITH 'new' RETURN s AS subject"
    repo = join("branched", APP | {"graphkeep-rules/named.cypher": rule})
    append(repo, "storage/disk.py", unused("old_one"))
    repo.commit()
    append(repo, "storage/disk.py", unused("new_one"))
    added = [("named", "storage/disk.py::new_one"), ("unused-export", "storage/disk.py::new_one")]
    assert found(repo, "--since", "HEAD") == found(repo, "--since", "HEAD", *EMBEDDED) == added
    assert server.rows("MATCH (s:Symbol {repository: $name, name: 'new_one'}) RETURN s.line", name=name_of(repo))
    repo.replace("graphkeep-rules/named.cypher", "s:Symbol", "s:Symbols")
    assert "named.cypher:1: there is no label 'Symbols'" in repo.fails("check")


def test_store_rm_deletes_only_its_own(join, server):
    going, staying = join("going", PROJECT), join("staying", SHOP | PROJECT)
    server.rows("CREATE (:File {id: 'run.py', theirs: true})")
    sync(going), sync(staying)
    kept = server.contents(name_of(staying))
    assert f"{name_of(going)}  " in going.out("store", "ls")
    assert "For the server in NEO4J_URI" in going.out("store", "rm", *EMBEDDED)
    assert going.out("store", "rm") == f"Removed {name_of(going)} from {server.endpoint.uri}.\n"
    assert server.contents(name_of(going)) == []
    assert server.rows("SHOW INDEXES WHERE name = $index", index=key_of(name_of(going))) == []
    assert server.contents(name_of(staying)) == kept
    assert server.rows("MATCH (f:File {theirs: true}) DELETE f RETURN count(*)") == [[1]]
    names = [store["name"] for store in going.json("store", "ls")["stores"]]
    assert name_of(staying) in names and name_of(going) not in names
