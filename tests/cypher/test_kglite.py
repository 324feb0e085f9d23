"""The engine of systems without Ladybug gives Ladybug's answers."""

import shutil
from pathlib import Path

import pytest
from case_files import read_case

CASES = sorted(Path(__file__).parents[1].glob("cases/debt/*.txt"))
pytestmark = pytest.mark.slow


@pytest.fixture
def no_ladybug(repo):
    pytest.importorskip("ladybug")
    return {"PYTHONPATH": str(repo.write({"../home/ladybug.py": "raise ModuleNotFoundError"}).home)}


def test_the_rules_find_the_same(repo, no_ladybug):
    repo.write({f"{case.stem}/{name}": text for case in CASES for name, text in read_case(case)[1].items()})
    repo.write({"z/low.py": "import z.high", "z/high.py": ""})
    layers = "layers: {low: [z/low.py], high: [z/high.py]}\nforbidden: [{from: low, to: high}]\n"
    repo.write({".graphkeep.yml": layers + "rules: {god-package: {fan_in: 1, fan_out: 1}}"})
    findings = repo.json("check")["findings"]
    assert len({finding["rule"] for finding in findings}) == 8
    shutil.rmtree(repo.root / ".graphkeep")
    assert repo.json("check", env=no_ladybug)["findings"] == findings


def test_nodes_and_paths_have_the_same_form(shop, no_ladybug):
    query = "MATCH p = (a:Symbol)-[r:CALLS]->(b:Symbol {name: 'total'}) RETURN a, r, b, p, {n: 1} AS m ORDER BY a.id"
    assert shop.json("cypher", query, "--limit", "1", env=no_ladybug) == shop.json("cypher", query, "--limit", "1")


def test_a_misspelt_name_is_an_error_and_an_empty_table_is_not(shop, no_ladybug):
    assert "no label 'Symbl'" in shop.fails("cypher", "MATCH (s:Symbl) RETURN s.id", env=no_ladybug)
    assert "no property 'nam'" in shop.fails("cypher", "MATCH (s:Symbol) RETURN s.nam", env=no_ladybug)
    assert shop.json("cypher", "MATCH ()-[:CLOSES]->(c:Cycle) RETURN c.route", env=no_ladybug)["rows"] == []
