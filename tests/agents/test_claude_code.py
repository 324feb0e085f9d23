"""The real Claude Code CLI, wired by `init`, talking to a scripted model."""

import json
import os
from pathlib import Path

import pytest
from debt_helpers import APP, copy_named
from real_agents import against_stand_in, needs_agents, program

CLAUDE = program("claude")
pytestmark = needs_agents

QUESTION = "how are the prices summed?"
ANSWER = "12\t        net = sum(self.items)"
MAP = "graphkeep's map of this repository"
OFFLINE = (
    "DISABLE_AUTOUPDATER",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "DISABLE_TELEMETRY",
    "DISABLE_ERROR_REPORTING",
)
ENVIRONMENT = dict.fromkeys(OFFLINE, "1") | {"ANTHROPIC_API_KEY": "dummy"}
PROJECT = Path(__file__).parents[2]
PLUGIN = PROJECT / "src/graphkeep/agents/claude/plugin"


def converse(repo, prompt, turns=(), cwd=".", path=None, options=()):
    """The text of each request that the model received."""
    env = ENVIRONMENT | {"PATH": path or repo.env["PATH"]}
    command = [CLAUDE, "-p", prompt, "--permission-mode", "acceptEdits", *options]
    done, requests = against_stand_in(repo, command, turns, env, cwd)
    assert done.stdout.strip() == "done", done.stderr
    return requests


@pytest.mark.parametrize("cwd", [".", "tests"])
def test_the_code_that_answers_is_in_the_first_request(shop, cwd):
    shop.run("init")
    (request,) = converse(shop, QUESTION, cwd=cwd, path=os.defpath)
    assert ANSWER in request
    assert "shop/cart.py:10-14" in request
    assert MAP in request
    assert "Find code and its callers in one step" in request


def test_an_edit_brings_its_dependents_and_every_hook_has_run(shop):
    shop.run("init", "--shared")
    file = str(shop.root / "shop/tax.py")
    edit = {"file_path": file, "old_string": "vat_rate(country)", "new_string": "vat_rate(country, day)"}
    *_, last = converse(
        shop, "go on", [{"name": "Read", "input": {"file_path": file}}, {"name": "Edit", "input": edit}]
    )
    assert "is now `def vat_rate(country, day)`. Check its uses:\n  shop/cart.py:14 Cart.total" in last
    runs = shop.json("status")["agents"]["claude"]["last_runs"]
    assert {event: run["error"] for event, run in runs.items()} == dict.fromkeys(
        ["session-start", "prompt", "post-tool", "stop"], ""
    )


def test_a_command_that_edits_and_then_fails_brings_the_dependents(shop):
    shop.run("init")
    edit = {"name": "Bash", "input": {"command": "sed -i 's/(country)/(country, day)/' shop/tax.py; false"}}
    *_, last = converse(shop, "go on", [edit], options=["--allowedTools", "Bash"])
    assert "is now `def vat_rate(country, day)`" in last


def test_a_search_by_the_tool_or_the_shell_brings_what_it_cannot_show(shop):
    shop.write({"shop/bill.py": "from shop.tax import vat_rate as levy\n\nlevy('FR')\n"}).run("init")
    turns = [
        {"name": "Grep", "input": {"pattern": "vat_rate"}},
        {"name": "Bash", "input": {"command": "cd shop && grep -rn 'vat_rate\\|Cart' . | head"}},
    ]
    *_, last = converse(shop, "go on", turns, options=["--allowedTools", "Grep", "Bash"])
    assert last.count("vat_rate is defined at shop/tax.py:1.\nIt is also reached as levy at shop/bill.py:3.") == 1
    assert "Cart is defined at shop/cart.py:4." in last


def test_settings_saved_on_windows_still_load(shop):
    shop.write({".claude/settings.local.json": b'\xef\xbb\xbf{\r\n  "env": {}\r\n}\r\n'}).run("init")
    assert ANSWER in converse(shop, QUESTION)[0]


def test_personal_and_shared_hooks_together_send_once(shop):
    shop.run("init", "--shared")
    shop.run("init")
    (request,) = converse(shop, QUESTION)
    assert (request.count(ANSWER), request.count(MAP), request.count("graphkeep found")) == (1, 1, 1)


def test_a_teammate_without_graphkeep_notices_nothing(shop):
    shop.run("init", "--shared", "--no-mcp")
    (request,) = converse(shop, QUESTION, path=os.defpath)
    assert QUESTION in request
    assert ANSWER not in request
    assert "not found" not in request


@pytest.mark.parametrize("options", [[], ["--global"]])
def test_the_servers_tools_run_without_asking_until_uninstall(shop, options):
    def listed():
        return against_stand_in(shop, [CLAUDE, "mcp", "list"], env=ENVIRONMENT)[0].stdout

    shop.write({"../home/.claude.json": json.dumps({"projects": {str(shop.root): {"hasTrustDialogAccepted": True}}})})
    shop.run("init", *options)
    assert "Connected" in listed()
    # Another agent's rules do not hold for it.
    shop.write({".cursorignore": "*.py"})
    call = {"name": "mcp__graphkeep__symbol", "input": {"name": "Cart.total"}}
    assert "2 call sites" in converse(shop, "go on", [call], cwd="tests")[-1]
    shop.run("uninstall", *options)
    assert "graphkeep" not in listed()


def test_the_plugin_is_valid_and_sends_once_beside_the_settings(shop):
    for folder in (PROJECT, PLUGIN):
        done, _ = against_stand_in(shop, [CLAUDE, "plugin", "validate", "--strict", str(folder)], env=ENVIRONMENT)
        assert "Validation passed" in done.stdout
    for _ in ("alone", "beside the settings"):
        (request,) = converse(shop, QUESTION, options=["--plugin-dir", str(PLUGIN)])
        assert (request.count(ANSWER), request.count(MAP)) == (1, 1)
        shop.run("init")


def test_a_renamed_copy_blocks_the_stop_until_it_is_removed(repo):
    repo.write(APP).run("init")
    file, clean = str(repo.root / "reports/refunds.py"), repo.read("reports/refunds.py")
    turns = [
        {"name": "Read", "input": {"file_path": file}},
        {"name": "Write", "input": {"file_path": file, "content": clean + copy_named("digest")}},
        {"text": "done"},
        {"name": "Write", "input": {"file_path": file, "content": clean}},
    ]
    first, _, written, blocked, last = converse(repo, "go on", turns)
    assert "graphkeep's summary of the debt" in first
    assert "reports/refunds.py::digest is a copy of reports/sales.py::summarise" in written
    assert "Fix each finding before you finish" not in written
    assert "Call summarise instead" in blocked.partition("Fix each finding before you finish")[2]
    assert last.count("Fix each finding before you finish") == blocked.count("Fix each finding before you finish")
    assert repo.read("reports/refunds.py") == clean
