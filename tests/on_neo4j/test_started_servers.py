"""The servers that graphkeep starts, and that none outlives it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from conftest import PROGRAM, wait_until

from graphkeep.neo4j.providers import container
from graphkeep.neo4j.providers.starting import PASSWORD_BYTES
from on_neo4j.servers import is_gone, rows

FILES = "MATCH (f:File) RETURN count(f)"
# Only pipes carry the password, so it is known here by its form alone.
PASSWORD = re.compile(rb"(?<![0-9a-f])[0-9a-f]{%d}(?![0-9a-f])" % (2 * PASSWORD_BYTES))


def runs(repo):
    return list(repo.home.glob(".cache/graphkeep/servers/graphkeep-*"))


@contextmanager
def watching(repo, *options):
    """Yields the command's process, its watchdog, the server's, and what it has said."""
    log = repo.home / "watch.log"
    with log.open("w") as output:
        command = [PROGRAM, "watch", "--no-ui", "--engine", "neo4j", *options]
        owner = psutil.Popen(command, cwd=repo.root, env=repo.env, stdout=output, stderr=output, process_group=0)
    started = [owner]
    try:
        wait_until(lambda: "Watching" in log.read_text() or owner.poll() is not None, seconds=300)
        assert owner.poll() is None, log.read_text()
        started += [watchdog := owner.children()[0], watchdog.children()[0]]
        yield *started, log.read_text()
    finally:
        for process in started:
            if not is_gone(process):
                process.kill()
        owner.wait()


def test_an_installed_neo4j_ends_with_its_owner_and_only_its_data_is_kept(shop, neo4j_home):
    shop.env |= neo4j_home | {"GRAPHKEEP_NEO4J_HEAP": "512m"}
    with watching(shop, "--persist") as (owner, watchdog, java, said):
        assert "Synced" in said
        [address] = [c.laddr.ip for c in java.net_connections() if c.status == psutil.CONN_LISTEN]
        assert address.endswith("127.0.0.1")
        shown = [said, *(part for process in (watchdog, java) for part in (process.cmdline(), process.environ()))]
        assert not PASSWORD.search(str(shown).encode())
        assert [path for path in shop.home.rglob("*") if path.is_file() and PASSWORD.search(path.read_bytes())] == []
        assert "is using the data" in shop.fails("store", "rm")
        os.killpg(owner.pid, signal.SIGKILL)
        wait_until(lambda: is_gone(java) and is_gone(watchdog))
    assert runs(shop) == []
    assert re.match(r"my repo-\w+  \d+ MB  ", shop.out("store", "ls"))

    shop.write({".graphkeep.yml": "store: {persist: true}"})
    with watching(shop) as (owner, watchdog, java, said):
        assert "Synced" not in said and "Cannot" not in said
        watchdog.kill()
        owner.kill()
        owner.wait()
        assert not is_gone(java)
        assert shop.out("store", "rm").startswith("Removed my repo-")
        assert is_gone(java)
    assert runs(shop) == list(shop.home.glob(".local/share/graphkeep/neo4j/*")) == []


class Runtimes:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name in container.RUNTIMES:
            (folder / name).write_text(
                f"#!{sys.executable}\n" + Path(__file__).with_name("runtime_stand_in.py").read_text()
            )
            (folder / name).chmod(0o755)

    def calls(self):
        return [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]

    def has(self, kind):
        return sorted(self.folder.glob(f"*.{kind}"))


@pytest.fixture
def runtimes(shop, server, tmp_path):
    made = Runtimes(tmp_path / "stand in")
    shop.env |= {
        "PATH": f"{made.folder}:{shop.env['PATH']}",
        "GRAPHKEEP_ENGINE": "neo4j",
        "GRAPHKEEP_REPOSITORY": "contained",
        "STAND_IN_PORT": server.endpoint.uri.rpartition(":")[2],
        "STAND_IN_PASSWORD": server.endpoint.password,
    }
    return made


def test_the_first_runtime_that_answers_gets_fixed_arguments(shop, runtimes):
    (runtimes.folder / "docker.down").touch()
    assert rows(shop, FILES) == [[5]]
    asked, answered, run, removal = runtimes.calls()
    assert (asked, answered) == (["docker", "info"], ["podman", "info"])
    assert re.fullmatch(
        r"podman run --rm --name graphkeep-\w+ --label graphkeep=neo4j --publish 127\.0\.0\.1:\d+:7687 "
        r"--tmpfs /data --tmpfs /logs --env NEO4J_AUTH( --env NEO4J_[a-z_]+=\w+)+ neo4j:5\.26\.30",
        " ".join(run),
    )
    assert "NEO4J_server_memory_heap_max__size=2g" in run
    assert removal == ["podman", "rm", "--force", "--volumes", run[4]]
    assert runtimes.has("container") == runs(shop) == []


def test_sigkill_leaves_no_container_and_store_rm_no_volume(shop, runtimes):
    with watching(shop, "--persist") as (owner, watchdog, client, _):
        assert len(runtimes.has("container")) == 1
        owner.kill()
        wait_until(lambda: is_gone(watchdog) and is_gone(client))
    assert runtimes.has("container") == runs(shop) == []
    assert len(runtimes.has("volume")) == 2
    assert shop.out("store", "ls") == "contained  in volumes of docker\n"
    shop.run("store", "rm")
    assert runtimes.has("volume") == []


def test_the_next_start_clears_a_container_once_its_owner_is_gone(shop, runtimes):
    failing = {"STAND_IN_FAILS": "Error: no such image"}
    with watching(shop) as (owner, watchdog, client, _):
        said = shop.fails("check", env=failing)
        assert said == "graphkeep: Neo4j (docker) did not start: Error: no such image neo4j/…\n"
        watchdog.kill()
        owner.kill()
        owner.wait()
        assert len(runtimes.has("container")) == 1
        said = shop.fails("check", env={"STAND_IN_FAILS": "Error: short-name resolution enforced but cannot prompt"})
        assert "Set GRAPHKEEP_NEO4J_IMAGE to HOST/library/neo4j:5.26.30" in said
        assert is_gone(client)
    assert runtimes.has("container") == runs(shop) == []


def test_a_real_runtime(shop):
    if not (runtime := container.find_runtime()):
        pytest.skip("Neither Docker, Podman nor nerdctl answers.")
    own = {"XDG_CACHE_HOME": str(shop.home / ".cache"), "GRAPHKEEP_NEO4J_PROVIDER": "container", "NEO4J_URI": ""}
    shop.env = os.environ | own | {"GRAPHKEEP_ENGINE": "neo4j"}
    with watching(shop) as (owner, watchdog, _, said):
        assert "Synced" in said
        name = runs(shop)[0].name
        owner.kill()
        wait_until(lambda: is_gone(watchdog))
    assert subprocess.run([runtime[1], "container", "inspect", name], capture_output=True).returncode
    try:
        assert [shop.json("cypher", FILES, "--persist", timeout=600)["rows"] for _ in range(2)] == [[[5]], [[5]]]
    finally:
        shop.run("store", "rm")
