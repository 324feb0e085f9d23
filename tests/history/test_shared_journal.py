"""The gate and a flow read one journal. Each is right whichever of them sees a change first."""

import json
import re
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from debt_helpers import APP, Agent, append, unused
from releases import STATE

pytestmark = pytest.mark.slow

FLOW = {"graphkeep-flow.yml": "nodes: {work: {step: Make the change., next: end}}\n"}
REFUNDS, DISK = "reports/refunds.py", "storage/disk.py"


@pytest.fixture
def agent(repo):
    repo.write(APP | FLOW | {"notes.txt": "one\n"}).commit()
    agent = Agent(repo).begin()
    repo.run("flow", "start", "the task")
    return agent


def begins(agent, command):
    assert agent.hook("pre-tool", tool_name="Bash", tool_input={"command": command}) == {}


def blamed(repo):
    return {finding["subject"].rpartition("::")[2] for finding in repo.json("gate", status=None)["findings"]}


def in_diff(repo):
    return repo.json("flow", "status")["run"]["changed"]


def logged(repo):
    with closing(sqlite3.connect(repo.root / STATE)) as db:
        return db.execute("SELECT path, session, proof FROM edits ORDER BY step").fetchall()


@pytest.mark.parametrize("onlooker", ["flow status", "gate"])
def test_a_script_answers_for_all_its_changes_though_a_command_saw_some_first(repo, agent, onlooker):
    append(repo, DISK, unused("saved_before"))
    time.sleep(0.05)
    begins(agent, "python generate.py")
    append(repo, REFUNDS, unused("first"))
    append(repo, "notes.txt", "two\n")
    repo.run(*onlooker.split(), status=None)
    append(repo, REFUNDS, unused("second"))
    agent.ran("python generate.py")
    assert (blamed(repo), in_diff(repo)) == ({"first", "second"}, ["notes.txt", REFUNDS])
    assert repo.json("history")["sessions"][0]["files"] == {"added": [], "changed": [REFUNDS], "removed": []}


def test_a_tool_that_never_reports_back_fills_the_diff_and_blames_nobody(repo, agent):
    begins(agent, "python generate.py")
    append(repo, REFUNDS, unused("by_somebody"))
    assert (blamed(repo), in_diff(repo)) == (set(), [REFUNDS])


def test_what_a_stash_brings_stays_the_users_though_the_flow_saw_it_first(repo, agent):
    append(repo, REFUNDS, unused("stashed"))
    repo.git("stash")
    begins(agent, command := "git stash pop && python show_status.py")
    repo.git("stash", "pop")
    repo.run("flow", "status")
    agent.ran(command)
    agent.ran("python generate.py", duration_ms=60_000)
    assert blamed(repo) == set()


def test_an_edit_during_a_merge_is_checked_by_the_flow_and_not_blamed_by_the_gate(repo, agent):
    repo.git("switch", "--create", "side")
    append(repo, REFUNDS, unused("theirs"))
    repo.commit()
    repo.git("switch", "main")
    repo.git("merge", "--no-commit", "--no-ff", "side")
    agent.prompt()
    append(repo, REFUNDS, unused("resolved"))
    agent.wrote(REFUNDS)
    assert (blamed(repo), in_diff(repo)) == (set(), [REFUNDS])


def test_the_users_part_of_a_file_is_neither_blamed_nor_in_the_runs_diff(repo, agent):
    append(repo, REFUNDS, unused("half_written"))
    original = repo.read(REFUNDS)
    append(repo, REFUNDS, unused("by_edit"))
    given = {"tool_name": "Edit", "tool_input": {"file_path": str(repo.root / REFUNDS)}}
    agent.hook("post-tool", **given, tool_response={"originalFile": original})
    assert logged(repo) == [(REFUNDS, "", "guess"), (REFUNDS, "one", "named")]
    assert (blamed(repo), in_diff(repo)) == ({"by_edit"}, [REFUNDS])
    repo.write({REFUNDS: original.encode()})
    agent.wrote(REFUNDS)
    assert in_diff(repo) == []


def test_the_files_that_come_and_go_with_a_flow_are_no_edits(repo):
    repo.write(APP | {"notes.txt": "one\n"}).commit()
    agent = Agent(repo).begin()
    append(repo.write(FLOW), REFUNDS, unused("by_script"))
    agent.ran("python generate.py")
    (repo.root / "graphkeep-flow.yml").unlink()
    agent.prompt()
    append(repo, "notes.txt", "two\n")
    agent.ran("python generate.py")
    assert [path for path, _, _ in logged(repo)] == ["graphkeep-flow.yml", REFUNDS, "graphkeep-flow.yml"]
    assert blamed(repo) == {"by_script"}


def test_a_sessions_first_hook_may_be_that_of_an_edit(repo, agent):
    append(repo, REFUNDS, unused("by_newcomer"))
    Agent(repo, "two").wrote(REFUNDS)
    assert blamed(repo) == {"by_newcomer"}


def test_with_no_session_nothing_outlasts_a_run(team):
    team.use(FLOW["graphkeep-flow.yml"])
    for number in range(3):
        team.write("a.py", f"A = {number}\n")
    team.flow("next")
    with closing(sqlite3.connect(team.repo.root / STATE)) as db:
        assert db.execute("SELECT count(*) FROM contents WHERE path = 'a.py'").fetchone() == (1,)
    assert logged(team.repo) == []


def test_a_flows_pre_tool_hook_loads_no_library_of_records(repo, agent):
    repo.prefix = [sys.executable, "-X", "importtime"]
    given = {"session_id": "one", "cwd": str(repo.root), "tool_name": "Bash", "tool_input": {"command": "make"}}
    imports = repo.run("hook", "pre-tool", stdin=json.dumps(given)).stderr
    assert "graphkeep.history.activity" in imports
    assert not re.search(r"\b(?:msgspec|dataclasses|yaml)\b", imports)
