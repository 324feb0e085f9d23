"""Neo4j gives the findings of the embedded engine."""

import pytest
from case_files import DEBT_CASES, read_case

from graphkeep.debt.check import findings
from graphkeep.neo4j.repository import Repository
from graphkeep.workspace.workspace import open_workspace


@pytest.mark.parametrize("case", DEBT_CASES, ids=lambda case: case.stem)
def test_a_case_has_the_same_findings(repo, server, monkeypatch, case):
    """In this process, to be quick. The cases share a name, so each is also a sync from a quite different graph."""
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(repo.home))
    workspace = open_workspace(repo.write(read_case(case)[1]).root)
    assert findings(workspace, server=Repository(server.endpoint, "a case")) == findings(workspace)


def test_django_has_the_same_findings(django_verdicts, server):
    embedded, on_neo4j = (verdict.result()["findings"] for verdict in django_verdicts)
    assert on_neo4j == embedded
    assert {"import-cycle", "duplicate-code", "god-package"} <= {finding["rule"] for finding in on_neo4j}
    assert server.rows("MATCH (r:GraphkeepRepository {id: 'django'}) RETURN r.nodes > 40000") == [[True]]
