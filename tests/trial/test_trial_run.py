"""What `trial run` does around the agent. A script stands in for it here; `test_trial_agents.py` runs the real ones."""

import json
import os
import signal
import subprocess
import sys

import pytest
from conftest import PROGRAM, wait_until
from trial_helpers import QUESTION, TASKS, trust, work_tree

from graphkeep import __version__

# Its nth run does what the nth line of ~/script says, in the shell. It costs a dollar, unless that fails.
AGENT = """
import json, os, subprocess, sys
log = os.path.expanduser("~/calls")
print(json.dumps([sys.stdin.read(), sorted(os.listdir()), open("shop/tax.py").read()]), file=open(log, "a"), flush=True)
lines = open(os.path.expanduser("~/script")).read().splitlines()[len(open(log).readlines()) - 1 :]
servers = [{"name": "graphkeep", "status": "connected"}] * any("mcpServers\\": {\\"" in word for word in sys.argv)
model = sys.argv[sys.argv.index("--model") + 1] if "--model" in sys.argv else os.environ.get("USUAL_MODEL", "first")
print(json.dumps({"type": "system", "subtype": "init", "mcp_servers": servers, "model": model}), flush=True)
if subprocess.run(["sh", "-c", lines[0] if lines else ":"], stdout=sys.stderr).returncode:
    sys.exit("Please log in")
usage = {"model": {"inputTokens": 1000}}
print(json.dumps({"type": "result", "result": "SECRET_ANSWER", "total_cost_usd": 1, "modelUsage": usage}))
"""
RUN = ("trial", "run", "--conditions", "mcp")
EDIT = "setup: touch ${VIRTUAL_ENV:-.}/installed\ntasks: [{name: fix, type: edit, prompt: fix it, check: '%s'}]"


@pytest.fixture
def ready(shop):
    shop.write({TASKS: QUESTION, "../home/bin/claude": f"#!{sys.executable}{AGENT}", "../home/script": ""})
    (shop.home / "bin/claude").chmod(0o755)
    shop.env["PATH"] += os.pathsep + str(shop.home / "bin")
    shop.env["TMPDIR"] = str(shop.home)
    return shop


def calls(repo):
    log = repo.home / "calls"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def test_it_states_the_runs_and_starts_none_unasked(ready):
    done = ready.run("trial", "run", status=2)
    assert "20 runs of Claude Code" in done.stdout
    assert "$50.00" in done.stdout
    assert "--yes" in done.stderr
    assert "needs --prices" in ready.fails("trial", "run", "--agent", "codex", "--max-cost", "5")
    assert "`graphkeep trust`" in ready.write({TASKS: EDIT % "false"}).fails(*RUN, "--yes")
    assert calls(ready) == []
    assert not (ready.root / ".git/graphkeep/trials").exists()


@pytest.mark.slow
def test_a_killed_trial_resumes_on_the_same_code_and_within_its_cap(ready):
    # The first run changes a file so that only its ctime shows it.
    disguised = "cp -p shop/tax.py ..; sed s/vat_/VAT_/ ../tax.py > shop/tax.py; touch -r ../tax.py shop/tax.py"
    spoiling = f"{disguised}; mkdir -p left-behind/a; chmod 0 left-behind; rm -r tests"
    ready.write({"../home/script": f"{spoiling}\ntouch ~/hanging; sleep 60\n"})
    command = [PROGRAM, *RUN, "--runs", "2", "--max-cost", "2.5", "--yes"]
    with subprocess.Popen(command, cwd=ready.root, env=ready.env) as process:
        wait_until((ready.home / "hanging").exists)
        assert "Another `graphkeep trial run`" in ready.fails("trial", "run", "--yes")
        process.send_signal(signal.SIGKILL)
    before = work_tree(ready.write({"shop/tax.py": "changed = True"}))
    ready.env["USUAL_MODEL"] = "second"
    said = ready.on_a_terminal("trial", "run", typed="y\n")
    assert "It resumes with 3 runs to go, having used 1,000 tokens and $1.00." in said
    assert "Made 2 of 4 runs" in said
    assert "Made 4 of 4 runs" in ready.out("trial", "run", "--max-cost", "9", "--yes")
    assert "is complete" in ready.out("trial", "run", "--yes")
    report = ready.json("trial", "report")
    assert [run["status"] for run in report["runs"]] == ["answered", "interrupted", *["answered"] * 3]
    assert report["models"] == ["first"]
    assert [run["round"] for run in report["runs"]] == [1, 1, 1, 2, 2]
    for _, names, source in calls(ready):
        assert ("vat_rate" in source, "tests" in names, "left-behind" in names) == (True, True, False)
    assert work_tree(ready) == before
    assert [*ready.home.glob("trial-*"), *ready.root.glob(".git/graphkeep/trials/*/snapshot")] == []


@pytest.mark.slow
def test_a_trusted_check_grades_the_copy_and_one_that_cannot_fail_costs_nothing(ready):
    ready.env["VIRTUAL_ENV"] = str(ready.root / "shop")
    for check, message in (("test -f installed", "passes before any work"), ("no-such-program", "exited with 127")):
        assert check in trust(ready.write({TASKS: EDIT % check}))
        assert message in ready.fails(*RUN, "--yes")
    assert calls(ready) == []
    denied = json.dumps({"permissions": {"deny": ["Read(./keys.txt)"]}})
    ready.write({".gitignore": ".env", ".env": "", "keys.txt": "", ".claude/settings.json": denied})
    trust(ready.write({TASKS: EDIT % "test -f fixed && grep -q SECRET_ANSWER", "../home/script": "touch fixed"}))
    ready.run(*RUN, "--runs", "1", "--yes")
    assert [run["correct"] for run in ready.json("trial", "report")["runs"]] == [True, False]
    assert [".git", ".gitignore", "installed", "shop", "tests"] in [names for _, names, _ in calls(ready)]
    assert not (ready.root / "shop/installed").exists()


@pytest.mark.slow
def test_a_lapsed_login_stops_the_trial_and_so_do_hooks_that_do_not_run(ready):
    payload = json.dumps({"cwd": ".", "session_id": "s", "prompt": "how are the prices summed?"})
    failing_hook = f"echo 'no: such' > .graphkeep.yml; echo '{payload}' | graphkeep hook prompt"
    ready.write({"../home/script": "false\n" * 3 + f"test ! -d .graphkeep || {{ {failing_hook}; }}\n" * 2})
    said = ready.fails("trial", "run", "--conditions", "hooks", "--yes")
    assert "3 runs in a row have failed, the last with: Please log in" in said
    assert ready.json("trial", "report")["failed"] == 3
    assert "each of graphkeep's hooks failed: .graphkeep.yml:1" in ready.fails("trial", "run", "--yes")
    ready.write({"../home/script": ""})
    assert "Under hooks, graphkeep's hooks did not run." in ready.fails("trial", "run", "--yes")


def test_a_trial_of_another_version_or_without_a_sandbox_does_not_resume_by_itself(ready):
    ready.write({TASKS: "tasks: [{name: a, type: flow, prompt: x, mentions: y}]"})
    task = {"name": "a", "type": "flow", "prompt": "x", "mentions": [["y"]]}
    design = {"work": {"tasks": [task]}, "agent": "claude", "is_sandboxed": False}
    for version, message in (("0.0.0", "measures graphkeep 0.0.0"), (__version__, "Resume it with --no-sandbox")):
        plan = {"design": design, "budget": {}, "seed": 1, "started": 0, "version": version}
        ready.write({".git/graphkeep/trials/001-2026-01-01/plan.json": json.dumps(plan)})
        assert message in ready.fails("trial", "run", "--yes")


@pytest.mark.slow
def test_a_login_that_codex_keeps_in_the_keyring_is_explained(ready):
    ready.write({"../home/.codex/config.toml": 'cli_auth_credentials_store = "keyring"'})
    (ready.home / "bin/claude").rename(ready.home / "bin/codex")
    assert "codex login -c cli_auth_credentials_store=file" in ready.fails(*RUN, "--yes")
    assert calls(ready) == []
