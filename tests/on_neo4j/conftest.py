"""One real server for all these tests. While Maven fetches it, the embedded engine judges Django."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import neo4j
import pytest
from conftest import Repo
from speed import fetch_django

from graphkeep.core.model import quiet
from graphkeep.neo4j.providers.starting import started_server
from on_neo4j.servers import NEO4J_HOME, PROJECT, Server


@pytest.fixture(scope="session")
def neo4j_home():
    subprocess.run(["make", "--silent", ".tools/neo4j/ready"], cwd=PROJECT, check=True)
    return {"NEO4J_HOME": str(NEO4J_HOME), "JAVA_HOME": str(Path(shutil.which("java")).resolve().parent.parent)}


@pytest.fixture(scope="session")
def server(neo4j_home, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        own = {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}
        for name, value in (neo4j_home | own).items():
            patch.setenv(name, value)
        with (
            started_server("", quiet) as endpoint,
            neo4j.GraphDatabase.driver(endpoint.uri, auth=(endpoint.username, endpoint.password)) as driver,
        ):
            yield Server(endpoint, driver)


@pytest.fixture(scope="session")
def django_verdicts(request, tmp_path_factory):
    """Futures for its findings on the embedded engine and on Neo4j."""
    base, cache = tmp_path_factory.mktemp("django").resolve(), PROJECT / ".tools/benchmarks"
    repo = Repo(base / "django", base / "home")
    cache.mkdir(parents=True, exist_ok=True)
    shutil.copytree(fetch_django(cache), repo.root, symlinks=True, dirs_exist_ok=True)
    repo.git("init", "--quiet")
    with ThreadPoolExecutor(1) as pool:
        embedded = pool.submit(repo.json, "check", timeout=600)
        env = request.getfixturevalue("server").endpoint.environment() | {"GRAPHKEEP_REPOSITORY": "django"}
        yield embedded, pool.submit(repo.json, "check", env=env, timeout=600)


@pytest.fixture(scope="session", autouse=True)
def _django_begins_first(request):
    if any("django_verdicts" in item.fixturenames for item in request.session.items):
        request.getfixturevalue("django_verdicts")


@pytest.fixture
def join(server, tmp_path):
    """Makes a repository that uses the shared server."""

    def joined(name, files):
        repo = Repo(tmp_path.resolve() / name, tmp_path.resolve() / "home").write(files)
        repo.git("init", "--quiet", "--initial-branch", "main")
        repo.git("remote", "add", "origin", f"https://robot:token@example.invalid/acme/{name}.git")
        repo.env |= server.endpoint.environment()
        return repo

    return joined
