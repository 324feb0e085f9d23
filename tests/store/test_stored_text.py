"""`state.db` keeps the text of code alone, masked, and the gate and a flow are right without the rest."""

import json
import re
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress

import pytest
from debt_helpers import APP, Agent, append, unused
from releases import RELEASES, STATE, move_state

from graphkeep.debt.gate.sessions import start_session
from graphkeep.flow.run.transaction import flow_transaction
from graphkeep.store.journal import open_journal
from graphkeep.store.migrations import MIGRATIONS
from graphkeep.store.state import VERSION
from graphkeep.workspace.workspace import open_workspace

FLOW = "version: 1\nnodes: {work: {step: Make the change., next: end}}\n"
DENY = {".claude/settings.json": '{"permissions": {"deny": ["Read(./private/**)"]}}'}
PRIVATE = {
    ".env": "API_SECRET=marker-env\n",
    ".flaskenv": "BLAND=marker-flask\n",
    "docker-compose.override.yml": "services: {db: {command: marker-compose}}\n",
    "secrets.yaml": "a: marker-yaml\n",
    "id_rsa": "marker-key\n",
    "notes.txt": "marker-prose\n",
    "secrets.py": 'A = "marker-module"\n',
    "settings.py": 'DATABASE_PASSWORD = "marker-hunter2"\nTITLE = "marker-plain"\n',
    "private/pay.py": 'RATE = "marker-denied"\n',
}


def markers(repo):
    """In any row, and in the bytes of the file, where deleted rows may linger."""
    with closing(sqlite3.connect(repo.root / STATE)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        values = [str(row).encode() for table in tables for row in db.execute(f"SELECT * FROM {table}")]
    for file in (repo.root / STATE).parent.iterdir():
        values.append(content := file.read_bytes())
        for start in re.finditer(rb"\x78\x01", content):
            with suppress(zlib.error):
                values.append(zlib.decompressobj().decompress(content[start.start() :]))
    return {found.decode() for value in values for found in re.findall(rb"marker-([a-z]+)", value)}


def test_the_version_is_the_number_of_steps():
    assert len(MIGRATIONS) == VERSION


@pytest.mark.slow
@pytest.mark.parametrize("flow", [{}, {"graphkeep-flow.yml": FLOW}], ids=["gate", "flow"])
def test_only_code_is_stored_and_a_later_rule_takes_that_out_too(repo, flow):
    repo.write(APP | DENY | flow | {".gitattributes": "live.py filter=git-crypt\n"}).commit()
    agent = Agent(repo.write(PRIVATE | {"live.py": 'HOST = "marker-encrypted"\n'})).begin()
    repo.write({path: text * 2 for path, text in PRIVATE.items()})
    agent.finish()
    assert markers(repo) == {"plain"}
    repo.write({".claude/settings.local.json": '{"permissions": {"deny": ["Read(settings.py)"]}}'})
    agent.stop()
    with closing(sqlite3.connect(repo.root / STATE)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert markers(repo) == set()


@pytest.mark.slow
def test_what_the_first_release_stored_is_purged(repo):
    repo.write(APP | DENY).commit()
    (repo.root / STATE).parent.mkdir()
    move_state(shutil.copy(RELEASES / "0.1.0/state.db", repo.root / STATE), repo.root)
    with closing(sqlite3.connect(repo.root / STATE, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        for path, text in (PRIVATE | {"deleted": "marker-deleted " * 2000, "unnamed": "marker-unnamed"}).items():
            stored = zlib.compress(text.encode(), 1)
            db.execute("INSERT INTO contents VALUES (?, ?)", (path, stored))
            db.execute("INSERT INTO flow_contents VALUES (1, ?, ?)", (path, stored))
            if path in PRIVATE:
                db.execute("INSERT INTO edits VALUES (NULL, 1, ?1, ?1, NULL, '', 'guess')", (path,))
                db.execute("INSERT INTO flow_files VALUES (1, ?1, 0, NULL, ?1)", (path,))
        db.execute("DELETE FROM contents WHERE id = 'deleted'")
        quotes = [["deploy.sh", 2, "npm config set _authToken marker-quote"], ["deploy.sh", 3, "make marker-plain"]]
        db.execute("UPDATE summary_texts SET record = json_set(record, '$[4]', json(?))", (json.dumps(quotes),))
        for table, key in (("flow_runs", "task"), ("flow_runs", "detail"), ("flow_trees", "prompt")):
            db.execute(f"UPDATE {table} SET record = json_set(record, '$.{key}', 'DB_PASSWORD=marker-{key}7Xq2')")
    assert len(markers(repo)) == len(PRIVATE) + 7
    repo.run("build")
    assert markers(repo) == {"plain", "denied"}
    Agent(repo, "two").start()
    with closing(sqlite3.connect(repo.root / STATE)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert markers(repo) == {"plain"}


@pytest.mark.slow
def test_the_gate_judges_a_masked_file_and_blames_nobody_for_one_that_it_could_not_keep(repo):
    repo.write(APP | DENY | {"jobs/nightly.py": "A = 1\n", "jobs/weekly.py": "B = 1\n"}).commit()
    append(repo, "reports/refunds.py", 'API_PASSWORD = "hunter2-Xq7"\n' + unused("forgotten"))
    repo.write({"crontab": "python jobs/nightly.py\npython jobs/weekly.py\n", "private/pay.py": unused("hidden")})
    agent = Agent(repo).begin()
    repo.write({"crontab": "python jobs/nightly.py\n"})
    agent.wrote("crontab")
    append(repo, "reports/refunds.py", unused("my_own"))
    agent.wrote("reports/refunds.py")
    append(repo, "private/pay.py", unused("hidden_too"))
    repo.write({"crontab": "# the user's doing\n"})
    agent.ran("ls")

    def blamed():
        return {finding["subject"] for finding in repo.json("gate", status=1)["findings"]}

    assert blamed() == {"reports/refunds.py::my_own", "jobs/weekly.py"}
    # With the cache go the scans of the table's earlier versions.
    (repo.root / ".graphkeep/debt.db").unlink()
    append(repo, "run.py", "# a remark\n")
    assert blamed() == {"reports/refunds.py::my_own"}


def test_a_run_counts_and_shows_its_lines_in_a_file_whose_text_is_not_kept(team):
    team.use(FLOW)
    team.repo.write({"notes.txt": "one\ntwo\nthree\n", "db.py": 'PASSWORD = "hunter2-Xq7"\nA = 1\n', ".env": "A=b\n"})
    team.hook("prompt", prompt="do the work")
    team.write("notes.txt", "one\n2\nthree\n")
    team.write("db.py", 'PASSWORD = "hunter2-Xq7"\nA = 2\n')
    team.write(".env", "A=hunter2\n")
    with flow_transaction(team.place) as transaction:
        assert (transaction.changes.line_count(), transaction.changes.new_lines("notes.txt")) == (3, {2})
        patch = "\n".join(map(transaction.changes.patch, transaction.changes.paths))
    assert "\n-A = 1\n+A = 2\n" in patch
    assert "\n one\n-[an earlier line, which was never committed]\n+2\n three" in patch
    assert "hunter2" not in patch


@pytest.mark.slow
def test_old_debt_in_a_file_that_was_not_kept_stays_old_when_the_file_moves(repo):
    agent = Agent(repo.write(APP | {"reports/secrets.py": unused("forgotten")})).begin()
    (repo.root / "reports/secrets.py").rename(repo.root / "reports/vault.py")
    assert agent.finish() == {}


@pytest.mark.slow
def test_a_flow_keeps_no_secret_of_a_prompt_a_task_or_a_plan(team):
    team.use(FLOW)
    team.hook("prompt", prompt="log in with DB_PASSWORD=marker-task7Xq2")
    team.write("a.txt")
    team.write(".graphkeep/plan.md", "Keep marker-plain.\nDB_PASSWORD=marker-plan7Xq2\n")
    team.flow("next")
    team.hook("stop")
    assert markers(team.repo) == {"plain"}


@pytest.mark.slow
def test_a_large_folder_without_git_is_kept_over_several_looks(folder, monkeypatch):
    monkeypatch.setattr("graphkeep.store.texts.BYTES_AT_ONCE", 10)
    monkeypatch.setattr("graphkeep.worktree.stamps.FINE_TICK_NS", 0)
    folder.write({f"part_{number}.py": f"NUMBER = {number}00\n" for number in range(3)})
    kept = []
    for _ in range(3):
        start_session(open_workspace(folder.root), "one", lambda path: False)
        with open_journal(folder.root) as journal:
            kept.append(sum(journal.contents.text(name) is not None for name in journal.files().values()))
    assert kept == [1, 2, 3]


@pytest.mark.slow
def test_the_gate_judges_a_file_that_the_users_command_saw_first_under_another_agents_rule(repo):
    repo.write(APP | {"graphkeep-flow.yml": FLOW, ".cursorignore": "storage/\n"}).commit()
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", unused("the_users"))
    repo.run("flow", "start", "add refunds")
    repo.run("flow", "status")
    agent.prompt()
    append(repo, "storage/disk.py", unused("my_own"))
    agent.wrote("storage/disk.py")
    assert [finding["subject"] for finding in repo.json("gate", status=1)["findings"]] == ["storage/disk.py::my_own"]
