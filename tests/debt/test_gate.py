"""The agent's side of debt, through the hooks and the `gate` and `history` commands."""

import os
import sqlite3
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from conftest import Repo, wait_until
from debt_helpers import APP, SUMMARISE, Agent, append, copy_named, unused

from graphkeep.workspace.workspace import create_store

REFUNDS = "reports/refunds.py"
COPY = "reports/refunds.py::digest is a copy of reports/sales.py::summarise"


@pytest.fixture
def app(repo):
    repo.write(APP).commit()
    return repo


def harmless_edit(repo):
    append(repo, "run.py", "# a remark\n")


@pytest.mark.slow
def test_a_copy_is_told_at_once_and_blocks_until_it_is_gone_even_if_committed(app):
    agent = Agent(app)
    assert "No findings." in agent.start()
    agent.prompt()
    append(app, REFUNDS, copy_named("digest") + unused("for_later"))
    told = agent.wrote(REFUNDS)
    assert f"{COPY} (100% alike).\n  help: Call summarise instead" in told
    assert "for_later" not in told
    app.commit()
    assert agent.ran("git commit -am work") == ""
    agent.start("compact")
    reason = agent.stop()["reason"]
    assert COPY in reason
    assert "for_later" in reason
    assert COPY in app.run("gate", status=1).stdout
    app.write({REFUNDS: APP[REFUNDS]})
    assert agent.stop() == {}
    assert app.out("gate") == "No findings.\n"


@pytest.mark.slow
def test_a_cycle_and_a_broken_layer_are_told_at_once_by_the_config_of_the_start(app):
    layers = "layers: {low: [storage], high: [reports]}\nforbidden: [{from: low, to: high}]\n"
    agent = Agent(app.write({".graphkeep.yml": layers})).begin()
    append(app, "storage/disk.py", "from reports import sales\n")
    app.write({".graphkeep.yml": "rules: {import-cycle: off}\nexclude: [storage]\nhooks: {gate: false}"})
    told = agent.ran("./edit.sh")
    assert "storage/disk.py:3: error layer-violation" in told
    assert "error import-cycle" in told
    assert "layer-violation" in agent.stop()["reason"]
    app.write({"storage/disk.py": APP["storage/disk.py"]})
    assert (
        "changed these settings, which count from the next session on:\n.graphkeep.yml" in agent.stop()["systemMessage"]
    )


@pytest.mark.slow
def test_old_debt_never_blocks_however_it_moves(app):
    append(app, REFUNDS, copy_named("digest") + unused("forgotten") + unused("mislaid"))
    append(app, "storage/disk.py", "from reports import refunds\n")
    app.write({"reports/old.py": unused("first") + unused("second"), "reports/older.py": "A = 1\nB = 2\nC = 3\n"})
    agent = Agent(app)
    summary = agent.start()
    assert "6 findings: " in summary
    assert "1 import-cycle" in summary
    agent.prompt()
    app.replace(REFUNDS, "TITLE", "\n\n\nTITLE")
    app.replace(REFUNDS, unused("mislaid"), "")
    append(app, "storage/disk.py", unused("mislaid"))
    app.replace(REFUNDS, "digest", "abridge")
    app.replace("reports/older.py", "C = 3", "C = 4")
    (app.root / "reports/older.py").rename(app.root / "reports/eldest.py")
    (app.root / REFUNDS).rename(app.root / "reports/returns.py")
    (app.root / "storage").rename(app.root / "vault")
    for path in ("run.py", "reports/sales.py", "vault/disk.py"):
        app.write({path: app.read(path).replace("refunds", "returns").replace("storage", "vault")})
    # `second` was dead before, inside a dead file.
    append(app, "run.py", "from reports.old import first\n")
    assert agent.finish() == {}
    assert len(app.json("check")["findings"]) == 6


@pytest.mark.parametrize("command", ["merge --no-edit", "rebase", "checkout", "merge --squash"])
@pytest.mark.slow
def test_what_git_brings_does_not_block_but_the_agents_own_still_does(app, command):
    app.git("checkout", "-qb", "theirs")
    append(app, REFUNDS, copy_named("digest"))
    app.commit()
    app.git("checkout", "-q", "main")
    harmless_edit(app)
    app.commit()
    agent = Agent(app).begin()
    append(app, "storage/disk.py", unused("my_own"))
    if command != "checkout":
        app.commit()
    if command == "merge --squash":
        agent.wrote("storage/disk.py")
        assert agent.git(*command.split(), "theirs") == ""
    else:
        # No hook runs between the agent's edit and git's.
        app.git(*command.split(), "theirs")
        agent.ran(f"./edit.sh && git {command} theirs")
    reason = agent.stop()["reason"]
    assert "my_own" in reason
    assert "digest" not in reason


@pytest.mark.slow
def test_a_merge_with_a_conflict_and_a_stash_keep_each_sides_debt_apart(app):
    app.git("checkout", "-qb", "theirs")
    app.write({REFUNDS: 'TITLE = "Theirs"\n' + unused("their_own")}).commit()
    app.git("checkout", "-q", "main")
    app.write({REFUNDS: 'TITLE = "Ours"\n'}).commit()
    agent = Agent(app).begin()
    append(app, "storage/disk.py", unused("my_own"))
    agent.wrote("storage/disk.py")
    agent.git("stash")
    merge = ["git", "-c", "user.name=a", "-c", "user.email=a@example.invalid", "merge", "theirs"]
    assert subprocess.run(merge, cwd=app.root, env=app.env, capture_output=True).returncode == 1
    app.write({REFUNDS: 'TITLE = "Both"\n' + unused("their_own")})
    agent.wrote(REFUNDS)
    app.commit()
    agent.git("stash", "pop")
    reason = agent.stop()["reason"]
    assert ("my_own" in reason, "their_own" in reason) == (True, False)


@pytest.mark.slow
def test_the_users_debt_between_turns_is_news_once_and_never_blocks(app):
    append(app, REFUNDS, unused("forgotten"))
    agent = Agent(app).begin()
    append(app, "storage/disk.py", unused("helper"))
    append(app, "run.py", "disk.helper()\n")
    assert agent.finish() == {}
    app.write({REFUNDS: APP[REFUNDS] + copy_named("digest"), "run.py": APP["run.py"]})
    agent.start("resume")
    news = wait_until(agent.prompt)
    assert f"New: reports/refunds.py:4: warn duplicate-code: {COPY}" in news
    assert "Resolved: unused-export reports/refunds.py::forgotten" in news
    assert agent.prompt() == ""
    append(app, REFUNDS, "# a remark\n")
    assert agent.finish() == {}


@pytest.mark.slow
def test_another_sessions_debt_is_its_own(app):
    one, two = Agent(app).begin(), Agent(app, "two").begin()
    append(app, REFUNDS, copy_named("digest"))
    harmless_edit(app)
    one.ran("./format.sh")
    assert COPY in two.wrote(REFUNDS)
    assert one.stop() == {}
    assert COPY in two.stop()["reason"]
    assert app.out("gate", env={"CLAUDE_CODE_SESSION_ID": "one"}) == "No findings.\n"


@pytest.mark.slow
def test_unused_code_blocks_once_and_then_the_user_hears_of_it_and_of_marks(folder):
    agent = Agent(folder.write(APP)).begin()
    append(folder, REFUNDS, unused("for_later") + "\n# graphkeep:ignore duplicate-code kept apart for the audit")
    append(folder, REFUNDS, copy_named("digest"))
    assert agent.finish(background_tasks=[{"id": "a"}]) == {}
    agent.context("prompt", prompt="<task-notification>done</task-notification>")
    with ThreadPoolExecutor() as twice:
        answers = list(twice.map(lambda _: agent.stop(), range(2)))
    assert "Nothing uses the function for_later" in "".join(answer.get("reason", "") for answer in answers)
    notice = "".join(answer.get("systemMessage", "") for answer in [*answers, agent.stop()])
    assert "next turn:\nreports/refunds.py:4: warn unused-export" in notice
    assert "reports/refunds.py:7: graphkeep:ignore duplicate-code: kept apart for the audit" in notice
    agent.prompt()
    harmless_edit(folder)
    assert agent.finish() == {}
    assert list((folder.home / ".local/share/graphkeep").glob("*/state.db"))


@pytest.mark.slow
def test_the_gate_gives_up_after_three_blocks_and_spares_a_turn_that_changed_nothing(app):
    agent = Agent(app).begin()
    append(app, REFUNDS, copy_named("digest"))
    assert agent.finish()["decision"] == "block"
    agent.prompt()
    assert agent.stop() == {}
    agent.prompt()
    harmless_edit(app)
    agent.wrote("run.py")
    assert [agent.stop().get("decision") for _ in range(3)] == ["block"] * 3
    answer = agent.stop()
    assert "decision" not in answer
    assert "gave up after 3 blocks" in answer["systemMessage"]
    assert COPY in answer["systemMessage"]
    agent.prompt()
    append(app, "storage/disk.py", copy_named("condense"))
    reason = agent.finish()["reason"]
    assert ("condense is a copy" in reason, "digest is a copy" in reason) == (True, False)


@pytest.mark.slow
def test_fail_on_decides_what_blocks_and_history_tells_what_each_session_did(app):
    append(app, REFUNDS, unused("forgotten"))
    agent = Agent(app.write({".graphkeep.yml": "gate: {fail_on: error}"})).begin()
    app.write({REFUNDS: APP[REFUNDS], "reports/pdf.py": "import zlib\n", "reports/sales.py": copy_named("summarise")})
    assert agent.finish() == {}
    app.git("clean", "-qfdx", ".graphkeep")
    (session,) = app.json("history")["sessions"]
    assert session["files"] == {"added": ["reports/pdf.py"], "changed": [REFUNDS, "reports/sales.py"], "removed": []}
    assert app.out("history").splitlines()[4:] == [
        "  + dependency reports → ext:zlib",
        "  - dependency reports → storage",
        "  + finding unreachable-file reports/pdf.py",
        "  - finding unused-export reports/refunds.py::forgotten",
    ]


@pytest.mark.slow
def test_a_baseline_is_kept_while_the_first_build_outlasts_the_deadline(repo):
    many = {f"parts/part_{n}.py": f"VALUE = {n}\n" for n in range(300)}
    repo.write(APP | many | {"parts/part_0.py": unused("committed")}).commit()
    append(repo, REFUNDS, unused("uncommitted"))
    own_config = "../home/.config/graphkeep/.graphkeep.yml"
    agent = Agent(repo.write({own_config: "hooks: {deadline: 1}"}))
    create_store(repo.root / ".graphkeep")
    with closing(sqlite3.connect(repo.root / ".graphkeep/lock", isolation_level=None)) as first_build:
        first_build.execute("BEGIN IMMEDIATE")
        assert (agent.start(), agent.prompt()) == ("", "")
        append(repo, REFUNDS, copy_named("digest"))
        append(repo, "parts/part_0.py", "# a remark\n")
        assert "could not check this turn" in agent.finish()["systemMessage"]
        assert agent.prompt() == ""
        harmless_edit(repo)
        assert agent.finish() == {}
    repo.write({own_config: "hooks: {deadline: 20}"}).run("build")
    summary = wait_until(agent.prompt)
    assert "300 unreachable-file" in summary
    harmless_edit(repo)
    reason = agent.finish()["reason"]
    assert (reason.count(": warn "), COPY in reason) == (1, True)
    assert 3000 < len(agent.start("compact")) <= 4000


@pytest.mark.slow
def test_history_outlives_a_worktree_and_the_texts_of_a_session_that_has_rested(app):
    app.git("worktree", "add", "--quiet", "../other")
    other = Repo(app.root.parent / "other", app.home)
    agent = Agent(other).begin()
    append(other, REFUNDS, "# a remark\n")
    assert agent.finish() == {}
    app.git("worktree", "remove", "--force", "../other")
    with closing(sqlite3.connect(app.root / ".git/graphkeep/state.db", isolation_level=None)) as db:
        db.execute("UPDATE agent_sessions SET active = 0")
        Agent(app, "two").start()
        wait_until(lambda: not db.execute("SELECT * FROM edits").fetchall())
        assert db.execute("SELECT count(*) FROM contents").fetchone() == (len(set(APP.values())),)
    (session,) = app.json("history")["sessions"]
    assert (session["root"], session["files"]["changed"]) == (str(other.root), [REFUNDS])


def test_a_newer_state_file_is_left_alone_and_the_user_is_told_once(app):
    state = app.root / ".git/graphkeep/state.db"
    state.parent.mkdir()
    with closing(sqlite3.connect(state)) as db:
        db.execute("PRAGMA user_version = 999")
    before, agent = state.read_bytes(), Agent(app)
    assert "map of this repository" in agent.start()
    assert "written by a newer graphkeep" in agent.stop()["systemMessage"]
    assert agent.stop() == {}
    assert "Upgrade graphkeep" in app.fails("history")
    assert state.read_bytes() == before


@pytest.mark.slow
def test_gate_is_a_rule_for_claude_hook_gate(app):
    def gate(files, status, **more):
        return app.out("gate", status=status, env={"CLAUDE_GATE_FILES": files, **more})

    app.write({"reports/my notes.py": "A = 1\n", "reports/other.py": "B = 1\n"})
    assert "other.py" not in gate("'reports/my notes.py' run.py", 1)
    gate("run.py", 0)
    session = {"CLAUDE_SESSION_ID": "one"}
    gate("", 0, CLAUDE_SESSION_SOURCE="startup", **session)
    append(app, REFUNDS, copy_named("digest"))
    append(app, "storage/disk.py", unused("the_users"))
    app.commit()
    assert gate(f"{REFUNDS} reports/other.py", 1, **session).endswith("1 finding: 1 duplicate-code.\n")
    app.write({".graphkeep.yml": "rulez: {}"})
    gate(REFUNDS, 0, **session)


@pytest.mark.slow
def test_a_file_that_the_agent_may_not_read_is_never_named_to_it(app):
    app.write({".claude/settings.json": '{"permissions": {"deny": ["Read(storage/**)"]}}'})
    append(app, "storage/disk.py", unused("secret_helper") + "import secret_sdk\nimport reports.sales\n")
    assert "secret_helper" not in Agent(app).start()
    others = app.out("cypher", "MATCH (n) RETURN n.id, n.route", env={"CLAUDECODE": "1"})
    assert "reports/sales.py" in others
    assert "storage" not in others
    assert "secret" not in others
    assert "secret_helper" not in app.out("check", env={"CLAUDECODE": "1"})
    names = app.out("cypher", "MATCH (s:Symbol) RETURN s.name AS name ORDER BY name", env={"CLAUDECODE": "1"})
    assert names.split() == ["name", "TITLE", "summarise"]


def test_a_cycle_that_only_leads_to_a_denied_file_is_not_shown(app):
    app.write({".claude/settings.json": '{"permissions": {"deny": ["Read(storage/disk.py)"]}}'})
    app.write({"storage/cache.py": "import reports.refunds\n"})
    assert "imports storage/disk.py" in app.out("check")
    assert "disk.py" not in app.out("check", env={"CLAUDECODE": "1"})


@pytest.mark.slow
def test_an_old_copy_stays_old_when_it_is_edited_or_its_class_is_renamed_or_it_joins_its_importer(app):
    method = "class Old:" + textwrap.indent(SUMMARISE, "    ") + "\nOld()\n"
    app.write({"reports/kinds.py": method, "reports/moved.py": copy_named("moved")})
    append(app, REFUNDS, copy_named("digest"))
    append(app, "run.py", "import reports.kinds\nfrom reports.moved import moved\n")
    agent = Agent(app).begin()
    app.replace("reports/kinds.py", "Old", "New")
    app.replace(REFUNDS, "digest", "tally")
    app.replace(REFUNDS, "    skipped = 0\n", "    skipped = 0\n    print(minimum)\n")
    app.replace("run.py", "import moved\n", "import *\n" + copy_named("moved"))
    app.write({"reports/moved.py": ""})
    assert agent.finish() == {}


@pytest.mark.slow
def test_a_squashed_branch_does_not_block_whatever_its_message(app):
    app.git("checkout", "--quiet", "-b", "theirs")
    append(app, REFUNDS, copy_named("digest"))
    app.commit()
    app.git("checkout", "--quiet", "main")
    agent = Agent(app).begin()
    app.git("merge", "--squash", "theirs")
    app.git("commit", "--message", "work")
    message = '"$(cat <<\'EOF\'\nCopy "refunds.py" > here\nEOF\n)"'
    agent.ran(f"git merge --squash theirs && python -c 'import run' && git commit -m {message}")
    assert agent.stop() == {}


@pytest.mark.slow
def test_the_findings_block_keeps_the_rest_of_the_file_and_hides_no_other(app):
    own = b"\xef\xbb\xbf# Rules\r\n\r\nBe brief."
    append(app, REFUNDS, unused("forgotten"))
    agent = Agent(app.write({"AGENTS.md": own, ".graphkeep.yml": "findings_block: true"})).begin()
    text = app.read("AGENTS.md")
    assert text.encode().startswith(own + b"\r\n\r\n<!-- graphkeep:findings -->\r\n")
    assert "reports/refunds.py: unused-export: Nothing uses the function forgotten.\r\n" in text
    app.write({REFUNDS: APP[REFUNDS], "AGENTS.md": (text + "\r\nMore rules.\r\n").encode()})
    agent.finish()
    assert app.read("AGENTS.md").endswith("No findings.\r\n```\r\n<!-- /graphkeep:findings -->\r\nMore rules.\r\n")
    (app.root / "AGENTS.md").unlink()
    Agent(app, "two").start()
    assert "No findings." in app.read(".claude/rules/graphkeep-findings.md")
    assert not (app.root / "CLAUDE.md").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a link whose target is not UTF-8")
def test_a_link_to_a_name_that_is_not_text_does_not_stop_the_gate(repo):
    (repo.write(APP).root / "old.py").symlink_to(os.fsdecode(b"caf\xe9.py"))
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", unused("my_own"))
    assert "my_own" in agent.finish().get("reason", "")
