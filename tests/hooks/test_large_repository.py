"""At a prompt in a large repository, a fork looks at the tree."""

import json
import os
import sys
from itertools import count

import pytest
from conftest import wait_until
from debt_helpers import APP, Agent, append, copy_named

from graphkeep.hooks.debt import FILES_FOR_A_FORK
from graphkeep.store.journal import open_journal

REFUNDS = "reports/refunds.py"

pytestmark = pytest.mark.slow


@pytest.fixture
def large(repo):
    repo.write(APP | {f"tests/test_{number}.py": "" for number in range(FILES_FOR_A_FORK)}).commit()
    repo.run("build")
    return repo


def test_the_users_debt_is_news_and_the_agents_blocks(large):
    agent = Agent(large).begin()
    append(large, REFUNDS, copy_named("digest"))
    assert "reports/refunds.py::digest is a copy" in wait_until(agent.prompt)
    assert agent.prompt() == ""
    append(large, "storage/disk.py", copy_named("condense"))
    agent.wrote("storage/disk.py")
    assert "condense" in agent.stop()["reason"]


def test_code_leaves_room_for_news(large):
    large.write({".graphkeep.yml": "hooks: {budget: 1200}\n"})
    large.write({"reports/rates.py": "".join(f"def exchange_rate_{n}(day):\n    return {n}\n\n\n" for n in range(60))})
    large.commit()
    agent, numbers = Agent(large).begin(), count()
    append(large, REFUNDS, copy_named("digest"))

    def news():
        said = large.hook("prompt", prompt=f"fix the exchange rate of a day in exchange_rate_{next(numbers) % 60}")
        return "is a copy" in said and said

    said = wait_until(news)
    assert "reports/rates.py" in said and len(said) <= 1200
    assert agent.prompt() == ""


def test_a_history_that_fails_costs_no_code_and_is_told_by_status(large):
    large.write({".git/graphkeep/state.db": b"no database" * 100})
    assert "reports/sales.py" in large.hook("prompt", prompt="fix summarise in reports/sales.py")
    assert "is damaged" in large.out("status", status=None)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores")
def test_the_hook_itself_loads_no_history(large):
    large.prefix = [sys.executable, "-X", "importtime"]
    done = large.run("hook", "prompt", stdin=json.dumps({"session_id": "one", "prompt": "fix load_rows"}))
    assert "storage/disk.py" in done.stdout
    assert "graphkeep.store.journal" not in done.stderr
    with open_journal(large.root) as journal:
        assert journal.session("one").in_turn
