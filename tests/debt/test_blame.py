"""The gate holds an agent to account only for what one of its tools can have done."""

import time

import pytest
from debt_helpers import APP, Agent, append, copy_named, unused

from graphkeep.history.change_times import HOOK_START_SECONDS

pytestmark = pytest.mark.slow

REFUNDS = "reports/refunds.py"
DRAFT = {"reports/draft.py": unused("half_written")}
CAREFUL = "It may be their uncommitted work"


@pytest.fixture
def agent(repo):
    repo.write(APP).commit()
    return Agent(repo).begin()


def test_what_the_user_saves_while_the_agent_only_reads_is_the_users(repo, agent):
    reads = [
        "grep -rn 'rate|fee > 1' . | head -5",
        "sed -n 1,20p run.py && git log --oneline | sort | uniq",
        "cd reports && uv run pytest -q 2>&1 | tail",
        "npm test > /tmp/test.log",
        "source .venv/bin/activate && pytest | tee /tmp/test.log; black --check .",
        "mkdir -p out && git add run.py && git commit -m x; gh pr checks --watch; curl -s localhost:5000",
        "flask run &",
    ]
    for number, command in enumerate(reads):
        repo.write({f"reports/draft_{number}.py": copy_named("digest")})
        assert agent.ran(command) == ""
    repo.write(DRAFT)
    assert agent.context("post-tool", tool_name="mcp__tracker__get_issue", tool_input={}) == ""
    assert repo.out("gate", env={"CLAUDE_CODE_SESSION_ID": "one"}) == "No findings.\n"
    assert agent.stop() == {}


def test_what_the_user_saves_beside_an_edit_or_before_a_command_is_the_users(repo, agent):
    repo.write(DRAFT)
    append(repo, REFUNDS, unused("by_edit"))
    agent.wrote(REFUNDS)
    repo.write({"reports/sketch.py": unused("sketch")})
    time.sleep(HOOK_START_SECONDS + 0.1)
    started = time.time()
    append(repo, "storage/disk.py", unused("by_script"))
    agent.ran("python generate.py", duration_ms=(time.time() - started) * 1000)
    reason = agent.stop()["reason"]
    assert [name in reason for name in ("by_edit", "by_script", "draft.py", "sketch.py")] == [True, True, False, False]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_user_and_the_agent_each_own_their_part_of_one_file(repo, newline):
    repo.write(APP | {REFUNDS: APP[REFUNDS].replace("\n", newline).encode()}).commit()
    agent = Agent(repo).begin()

    def edit(name):
        original = repo.read(REFUNDS).replace("\r\n", "\n")
        append(repo, REFUNDS, unused(name).replace("\n", newline))
        given = {"file_path": str(repo.root / REFUNDS)}
        agent.context("post-tool", tool_name="Edit", tool_input=given, tool_response={"originalFile": original})

    edit("first")
    assert "Delete it" in repo.run("gate", status=1).stdout
    append(repo, REFUNDS, unused("half_written").replace("\n", newline))
    edit("second")
    reason = agent.stop()["reason"]
    assert [name in reason for name in ("first", "second", "half_written", "Delete it")] == [True, True, False, False]


@pytest.mark.parametrize("rest", ["&& pytest", "&& pytest 2>&1 | tee log.txt", "; python fix.py > out.txt"])
def test_what_a_stash_brings_is_the_users_even_if_the_command_fails(repo, rest):
    repo.write(APP).commit()
    append(repo, REFUNDS, unused("stashed"))
    repo.git("stash")
    agent = Agent(repo).begin()
    repo.git("stash", "pop")
    failure = {"hook_event_name": "PostToolUseFailure", "error": "Exit code 1"}
    agent.ran(f"git stash pop {rest}", **failure)
    assert agent.stop() == {}
    agent.prompt()
    append(repo, "storage/disk.py", unused("by_script"))
    agent.ran("python generate.py && pytest", **failure)
    reason = agent.stop()["reason"]
    assert ("by_script" in reason, "stashed" in reason) == (True, False)


def test_an_mcp_tool_and_a_background_command_can_write(repo, agent):
    append(repo, REFUNDS, unused("by_server"))
    agent.context("post-tool", tool_name="mcp__ide__apply_refactoring", tool_input={})
    agent.context("post-tool", tool_name="Bash", tool_input={"command": "./codemod", "run_in_background": True})
    append(repo, "storage/disk.py", unused("by_codemod"))
    reason = agent.stop()["reason"]
    assert ("by_server" in reason, "by_codemod" in reason) == (True, True)


def test_a_change_goes_to_its_command_though_a_tool_beside_it_ended_first(repo, agent):
    append(repo, REFUNDS, unused("by_script"))
    agent.ran("ls")
    agent.ran("python generate.py", duration_ms=60_000)
    assert "by_script" in agent.stop()["reason"]


def test_only_a_file_that_the_agent_is_known_to_have_written_is_to_be_deleted(repo, agent):
    repo.write({"reports/own.py": "B = 1\n"})
    agent.wrote("reports/own.py")
    repo.write({"reports/echoed.py": "D = 1\n"})
    agent.ran("echo 'D = 1' > reports/echoed.py")
    repo.write({"reports/unnamed.py": "C = 1\n"})
    agent.ran("./generate reports/unnamed.py")
    assert CAREFUL in agent.stop()["reason"]
    advised = {finding["path"]: "Delete" in finding["advice"] for finding in repo.json("gate", status=1)["findings"]}
    assert advised == {"reports/own.py": True, "reports/echoed.py": True, "reports/unnamed.py": False}


def test_a_file_of_the_users_that_loses_its_last_use_is_not_to_be_deleted(repo):
    repo.write(APP | {"reports/old.py": "A = 1\n"}).commit()
    append(repo.write(DRAFT), "run.py", "import reports.old\nfrom reports.draft import half_written\n")
    agent = Agent(repo).begin()
    repo.write({"run.py": APP["run.py"]})
    agent.wrote("run.py")
    for command, options in (("gate", {"status": 1}), ("check", {"env": {"CLAUDECODE": "1"}})):
        advice = {finding["path"]: finding["advice"] for finding in repo.json(command, **options)["findings"]}
        assert advice["reports/old.py"].startswith("Delete it")
        assert "Delete" not in advice["reports/draft.py"]
        assert CAREFUL in advice["reports/draft.py"]
        assert "list it under `entries`" in advice["reports/draft.py"]


def test_a_save_that_a_hook_has_seen_stays_the_users_when_the_agent_edits_that_file(repo, agent):
    repo.write(DRAFT)
    agent.ran("cat reports/draft.py", duration_ms=5)
    append(repo, "reports/draft.py", "# a remark\n")
    given = {"file_path": str(repo.root / "reports/draft.py")}
    agent.context("post-tool", tool_name="Edit", tool_input=given, duration_ms=5)
    assert agent.stop() == {}


@pytest.mark.parametrize(
    "command",
    [
        'for name in refunds; do cat >> "reports/$name.py" <<EOF\nx\nEOF\ndone',
        "python fix.py && git stash list",
        "python fix.py $(git merge-base HEAD main)",
    ],
)
def test_an_edit_is_the_agents_however_the_command_comes_to_the_file(repo, agent, command):
    append(repo, REFUNDS, unused("by_shell"))
    agent.ran(command)
    assert "by_shell" in agent.stop()["reason"]


@pytest.mark.parametrize("checkout", ["-qb topic", "-q -b topic", "-q main", "main"])
def test_an_edit_after_a_change_of_branch_is_the_agents(repo, agent, checkout):
    repo.git("checkout", *checkout.split())
    append(repo, REFUNDS, unused("by_shell"))
    agent.ran(f"git checkout {checkout}; python fix.py")
    assert "by_shell" in agent.stop()["reason"]


def test_an_ampersand_in_a_text_leaves_nothing_running(repo, agent):
    agent.ran("python - <<'EOF'\nprint(1 & 3)\nEOF")
    repo.write(DRAFT)
    assert agent.stop() == {}
    agent.prompt()
    agent.ran("./codemod &")
    append(repo, REFUNDS, unused("by_codemod"))
    assert "by_codemod" in agent.stop()["reason"]


def test_a_file_of_the_users_that_the_agent_has_moved_is_not_to_be_deleted(repo):
    repo.write(APP).commit()
    append(repo.write(DRAFT), "run.py", "from reports.draft import half_written\n")
    agent = Agent(repo).begin()
    (repo.root / "reports/draft.py").rename(repo.root / "reports/later.py")
    repo.write({"run.py": APP["run.py"]})
    agent.ran("mv reports/draft.py reports/later.py && sed -i '$d' run.py")
    (finding,) = repo.json("gate", status=1)["findings"]
    assert (finding["path"], CAREFUL in finding["advice"]) == ("reports/later.py", True)
