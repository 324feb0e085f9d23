"""What users stored with a release opens whole in this one."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from case_files import read_case
from debt_helpers import Agent, found, unused
from releases import RELEASES, SCRIPT, STATE, commit_run_files, move_state

from graphkeep.flow.run.transaction import Place, flow_transaction


def row_counts(file):
    with closing(sqlite3.connect(file)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables}


pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda f: f.name)]


def test_history_flow_notes_summaries_and_settings_are_all_there(repo, release):
    repo.write(read_case(release / "project.txt")[1]).commit()
    (repo.root / STATE).parent.mkdir()
    move_state(shutil.copy(release / "state.db", repo.root / STATE), repo.root)
    before = row_counts(repo.root / STATE)

    assert "load_rows: Zeilen für später – not cached." in repo.out("show", "load_rows")
    assert "Summaries: 5, 0 stale. Notes: 1, 0 orphaned." in repo.out("status")
    assert "unused-export" in repo.out("history", "--format", "json")
    assert all(text in repo.out("flow", "status") for text in ("add refunds", "Is this the right plan?", "42"))
    assert {("layer-violation", "reports/sales.py"), ("long-function", "reports/sales.py::summarise")} < {*found(repo)}
    after = row_counts(repo.root / STATE)
    # Only the text of code stays there, and the flow's tables have become the gate's.
    for table in ("contents", "flow_trees", "flow_files", "flow_contents"):
        before.pop(table, None)
    assert {table: count for table, count in before.items() if after.get(table, 0) < count} == {}


def test_a_session_and_a_run_in_mid_course_go_on(repo, release):
    commit_run_files(repo)
    repo.write(read_case(release / "mid-run/project.txt")[1])
    (repo.root / STATE).parent.mkdir()
    move_state(shutil.copy(release / "mid-run/state.db", repo.root / STATE), repo.root)
    agent, own = Agent(repo), {"reports/refunds.py::by_edit", "storage/disk.py::by_script"}
    agent.hook("post-tool", **SCRIPT)

    assert {finding["subject"] for finding in repo.json("gate", status=1)["findings"]} == own
    (session,) = repo.json("history")["sessions"]
    assert session["files"]["changed"] == ["reports/refunds.py", "storage/disk.py"]
    assert session["dependencies"]["added"] == [{"from": "reports", "to": "ext:zlib"}]
    run = repo.json("flow", "status")["run"]
    assert (run["task"], run["step"], run["passed"]) == ("add refunds", "work", ["plan"])
    assert run["changed"] == ["notes.txt", "reports/refunds.py", "storage/disk.py"]
    # Git has neither file as the run found it.
    with flow_transaction(Place(repo.root)) as transaction:
        assert transaction.changes.new_lines("notes.txt") == {4}
        assert "the_users" not in "".join(re.findall(r"(?m)^\+.*", transaction.changes.patch("reports/refunds.py")))

    repo.run("flow", "next")
    detail = repo.json("flow", "status")["run"]["detail"]
    assert [name in detail for name in ("by_edit", "by_script", "the_users")] == [True, True, False]
    for subject in own:
        path, name = subject.split("::")
        repo.replace(path, unused(name), "")
        agent.wrote(path)
    assert "the run is over" in repo.out("flow", "next")
    assert "reason" not in agent.stop()
