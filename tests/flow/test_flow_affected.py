"""A command node that runs only the tests which the changes reach."""

import pytest
from conftest import SHOP
from flow_helpers import FLOW

from graphkeep.core.errors import GraphkeepError
from graphkeep.flow.run.transaction import load_flow
from graphkeep.flow.work.trust import is_trusted

pytestmark = pytest.mark.slow

AFFECTED = """
    nodes:
      work: {step: Work., until: stop, next: tests}
      tests: {command: echo the whole suite; exit 1, affected: true, next: end}
"""
OTHERS = {"tests/test_other.py": "def test_other(): assert False\n", "alone.py": "def alone(): ...\n"}


@pytest.fixture
def shop_team(team, monkeypatch):
    monkeypatch.setenv("PATH", team.repo.env["PATH"])
    team.repo.write(SHOP | OTHERS | {".gitignore": "__pycache__\n"})
    return team.use(AFFECTED)


def test_only_the_tests_that_reach_the_change_decide(shop_team):
    tax = shop_team.repo.read("shop/tax.py")
    shop_team.write("shop/tax.py", tax.replace("0.2 ", "0.3 "))
    block = shop_team.hook("stop").block
    assert "test_total" in block and "test_other" not in block and "whole suite" not in block
    shop_team.write("shop/tax.py", tax.replace("0.19", "0.21"))
    assert not shop_team.hook("stop").block


@pytest.mark.parametrize(("path", "text"), [("alone.py", "def alone(): return 1\n"), ("rates.json", "{}\n")])
def test_the_command_runs_where_some_change_has_no_test(shop_team, path, text):
    shop_team.write("shop/tax.py", shop_team.repo.read("shop/tax.py").replace("0.19", "0.21"))
    shop_team.write(path, text)
    assert "the whole suite\n" in shop_team.hook("stop").block


def test_it_needs_trust_of_its_own_and_takes_no_coverage(team):
    team.use(AFFECTED.replace("affected: true, ", ""))
    root = team.repo.write({FLOW: AFFECTED}).root
    assert not is_trusted(root, load_flow(root))
    team.repo.replace(FLOW, "affected: true", "affected: true, coverage: {report: c.xml, threshold: 80}")
    with pytest.raises(GraphkeepError, match="no coverage report"):
        load_flow(root)
