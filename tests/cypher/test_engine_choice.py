"""What needs no Neo4j. The rest is in `on_neo4j/`."""

import socket
import subprocess
import sys

import pytest
from debt_helpers import APP, Agent, append, found, unused

from graphkeep.neo4j.naming import repository_name

PASSWORD = "correct-horse"


@pytest.fixture
def listener(repo):
    """A server that never answers, named by the repository's environment."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        repo.env |= {"NEO4J_URI": f"bolt://127.0.0.1:{listening.getsockname()[1]}", "NEO4J_PASSWORD": PASSWORD}
        yield listening


@pytest.mark.slow
def test_a_uri_alone_changes_nothing_and_hooks_and_the_gate_never_connect(repo, listener):
    assert found(repo.write(APP)) == []
    repo.env["GRAPHKEEP_ENGINE"] = "neo4j"
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", unused("spare"))
    agent.wrote("storage/disk.py")
    assert "spare" in agent.finish()["reason"]
    assert "spare" in repo.out("gate", status=1)
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "reason"),
    [
        ({}, "Cannot reach Neo4j at bolt://127.0.0.1:"),
        ({"NEO4J_URI": f"bolt://neo4j:{PASSWORD}@localhost"}, "NEO4J_URI holds a user or password"),
        ({"NEO4J_URI": "http://localhost:7474"}, "not a Bolt address"),
        ({"NEO4J_URI": "", "PATH": ""}, "Cannot start Neo4j. Set NEO4J_URI"),
        ({"NEO4J_URI": "", "NEO4J_HOME": "nowhere"}, "NEO4J_HOME is nowhere"),
        ({"GRAPHKEEP_ENGINE": "neo"}, "Give embedded or neo4j"),
    ],
)
def test_what_stands_in_the_way_gets_one_line(shop, listener, env, reason):
    listener.close()
    said = shop.fails("check", env={"GRAPHKEEP_ENGINE": "neo4j"} | env)
    assert reason in said and said.count("\n") == 1 and PASSWORD not in said


def test_a_container_runtime_in_the_repository_is_not_run(shop):
    shop.write({"docker": "#!/bin/sh\n: > ran\nexit 1\n"})
    (shop.root / "docker").chmod(0o755)
    assert "Cannot start Neo4j" in shop.fails("check", "--engine", "neo4j", env={"PATH": "."})
    assert not (shop.root / "ran").exists()


def test_a_missing_driver_is_named(shop):
    program = "import sys; sys.modules['neo4j'] = None; from graphkeep.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "check", "--engine", "neo4j"]
    done = subprocess.run(command, cwd=shop.root, env=shop.env, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs the package neo4j" in done.stderr


def test_the_repository_cannot_name_a_server_and_across_needs_one(shop):
    assert "--across needs a server" in shop.fails("impact", "total", "--across")
    assert "no setting 'uri'" in shop.write({".graphkeep.yml": "store: {uri: 'bolt://localhost'}"}).fails("check")


def test_all_clones_have_one_name_that_holds_no_token(repo):
    repo.write({"web/a.py": ""}).git("remote", "add", "origin", "../elsewhere")
    assert repository_name(repo.root).startswith("my repo-")
    for url in ("git@Example.invalid:acme/shop.git", "https://me:t/k@n@example.invalid:8443/acme/shop/"):
        repo.git("remote", "set-url", "origin", url)
        assert repository_name(repo.root) == "example.invalid/acme/shop"
    assert repository_name(repo.root / "web") == "example.invalid/acme/shop/web"
