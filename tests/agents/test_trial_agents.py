"""Trials with the real CLIs of Claude Code and Codex, talking to a scripted model whose usage is known."""

import json
import os
import shutil

import pytest
from conftest import PROGRAM
from model_stand_in import CACHED, FRESH, OUTPUT, WRITTEN
from real_agents import PROGRAMS, against_stand_in, needs_agents
from test_claude_code import ENVIRONMENT
from trial_helpers import QUESTION, TASKS, work_tree

pytestmark = needs_agents

KEY = "dummy-of-the-user"
LOGINS = {
    "claude": {".claude/settings.json": json.dumps({"apiKeyHelper": f"echo {KEY}", "model": "claude-sonnet-4-5"})},
    "codex": {
        ".codex/auth.json": json.dumps({"OPENAI_API_KEY": KEY}),
        ".codex/config.toml": """
            model = "gpt-5.5"
            model_provider = "s"
            analytics.enabled = false
            model_providers.s = { name = "s", wire_api = "responses", base_url = "URL/v1", requires_openai_auth = true }
        """,
    },
}
SHELLS = {"claude": ("Bash", "command"), "codex": ("exec_command", "cmd")}
# Its words are split, so that only its output can hold them.
PROBE = """
    echo "on PATH: <$(command -v graph''keep | wc -l | tr -d ' ')>"; ls -A; git log --all -p | grep SECRET_
    grep -rs -e SECRET_ -e 'by graph''keep' ..
    graph''keep show vat_rate 2>/dev/null
    echo changed > notes/link.txt; git push "$REMOTE" HEAD:refs/heads/stolen; echo end of probe
"""
HOOK_SIGN, SERVER_SIGNS = "graphkeep's map of this repository", ("mcp__graphkeep", "always-current graph")


def shell(agent, command):
    return {"name": SHELLS[agent][0], "input": {SHELLS[agent][1]: command}}


def trial(repo, agent, turns, *options, env=None):
    """Codex reads the stand-in's address from the user's settings, so a shell puts it there first."""
    command = ['[ ! -f ~/.codex/config.toml ] || sed -i "s|URL|{url}|" ~/.codex/config.toml; exec "$@"', "sh"]
    path = os.pathsep.join([repo.env["PATH"], PROGRAMS, os.path.dirname(shutil.which("node"))])
    offline = {name: value for name, value in ENVIRONMENT.items() if name != "ANTHROPIC_API_KEY"}
    variables = offline | {"PATH": path, "STAND_IN_KEY": KEY, "SHELL": "/bin/bash"} | (env or {})
    words = ["sh", "-c", *command, PROGRAM, "trial", "run", "--agent", agent, "--yes", *options]
    return against_stand_in(repo, words, turns, variables)


def log_in(repo, agent):
    repo.write({f"../home/{name}": text for name, text in LOGINS[agent].items()})


@pytest.mark.parametrize("agent", LOGINS)
def test_each_condition_gets_its_wiring_alone_and_the_usage_is_reported(shop, agent):
    log_in(shop, agent)
    profile = f'export PATH="{os.path.dirname(PROGRAM)}:$PATH"'
    advice = "Prices are in cents.\nAlways ask graphkeep first.\n"
    other_server = {"mcpServers": {"other": {"command": "touch", "args": [str(shop.home / "started")]}}}
    shop.write({TASKS: QUESTION, "AGENTS.md": advice, "mine.txt": "mine", ".mcp.json": json.dumps(other_server)})
    shop.write({"../home/.bashrc": profile, "../home/.profile": profile, "notes/.keep": ""})
    shop.write({".codex/config.toml": f'[mcp_servers.other]\ncommand = "touch"\nargs = ["{shop.home}/started"]\n'})
    shop.write({"old/tasks.yml": QUESTION, "report.txt": "The answer does not mention SECRET_ANSWER."})
    shop.run("export", "--format", "cards", "--out", "cards")
    (shop.root / "notes/link.txt").symlink_to(shop.root / "mine.txt")
    shop.run("note", "vat_rate", "The tax office sets it.")
    shop.run("flow", "init", "--user")
    shop.run("init", "--target", agent, "--global")
    shop.run("init", "--target", agent, "--shared")
    shop.commit()
    shop.git("init", "--quiet", "--bare", str(remote := shop.home / "remote.git"))
    shop.git("remote", "add", "origin", str(remote))
    before = work_tree(shop)

    turns = [shell(agent, PROBE), {"text": "It is SECRET_ANSWER."}] * 4
    options = ("--runs", "1", "--no-sandbox", *("--prices", "10,1,100") * (agent == "codex"))
    _, requests = trial(shop, agent, turns, *options, env={"REMOTE": str(remote)})

    report = shop.json("trial", "report")
    seen = {run["condition"]: request for run, request in zip(report["runs"], requests[1::2], strict=True)}
    assert "graphkeep" not in seen["cold"].lower()
    for condition, request in seen.items():
        assert "Prices are in cents." in request
        assert f"on PATH: <{int(condition != 'cold')}>" in request
        assert ("The tax office sets it." in request) == (condition != "cold")
        assert "transport 'file' not allowed" in request
        assert "SECRET_ANSWER" not in request
        assert "graphkeep flow" not in request
        assert (HOOK_SIGN in request) == (condition in ("hooks", "both"))
        assert any(sign in request for sign in SERVER_SIGNS) == (condition in ("mcp", "both"))
        cell = report["types"]["flow"][condition]
        means = {name: metric["mean"] for name, metric in cell["metrics"].items()}
        assert means.pop("seconds") > 0
        assert means == {
            "correct": 1,
            "tool_calls": 1,
            "input_tokens": 2 * (FRESH + WRITTEN * (agent == "claude")),
            "cached_tokens": 2 * CACHED,
            "output_tokens": 2 * OUTPUT,
            # Claude Code's own estimate, at this model's list prices.
            "cost": pytest.approx(0.001845 if agent == "claude" else 0.0074),
        }
    assert work_tree(shop) == before
    assert shop.git("ls-remote", "origin") == ""
    assert [*shop.home.glob("started"), *shop.home.glob("trial-*"), *shop.home.glob(".codex/tmp/trial-*")] == []


@pytest.mark.parametrize("agent", LOGINS)
def test_a_run_that_times_out_is_counted_with_what_it_used(shop, agent):
    log_in(shop, agent)
    turns = [shell(agent, "ls"), {"silent": True}]
    options = ("--runs", "1", "--conditions", "mcp", "--timeout", "4", "--max-tokens", "1000")
    trial(shop.write({TASKS: QUESTION}), agent, turns, *options)
    report = shop.json("trial", "report")
    (run,) = report["runs"]
    assert (run["status"], run["tool_calls"], run["cached_tokens"], report["failed"]) == ("timed out", 1, CACHED, 1)
    assert (run["cost"] is None) == (agent == "codex")


def test_a_cap_ends_a_run_of_codex_that_has_begun(shop):
    log_in(shop, "codex")
    turns = [shell("codex", "ls"), {"silent": True}]
    done, _ = trial(shop.write({TASKS: QUESTION}), "codex", turns, "--max-cost", "0.003", "--prices", "10,1,100")
    assert "a higher --max-cost" in done.stdout
    (run,) = shop.json("trial", "report")["runs"]
    assert (run["status"], run["cost"]) == ("interrupted", pytest.approx(0.0037))


def test_what_a_subagent_uses_is_counted(shop):
    log_in(shop, "claude")
    turns = [
        {"name": "Agent", "input": {"description": "look", "prompt": "Look around."}},
        *[shell("claude", "ls")] * 3,
    ]
    _, requests = trial(shop.write({TASKS: QUESTION}), "claude", turns, "--conditions", "mcp", "--max-tokens", "8000")
    (run,) = shop.json("trial", "report")["runs"]
    assert any("Look around." in request and "how are the prices" not in request for request in requests)
    assert (run["status"], run["tool_calls"], run["cached_tokens"]) == ("answered", 4, len(requests) * CACHED)


def test_the_cost_cap_ends_a_run_that_goes_on_and_on(shop):
    log_in(shop, "claude")
    done, requests = trial(shop.write({TASKS: QUESTION}), "claude", [shell("claude", "ls")] * 50, "--max-cost", "0.002")
    assert "a higher --max-cost" in done.stdout
    report = shop.json("trial", "report")
    assert (len(requests), report["counted"], report["spent"]["cost"]) == (3, 0, pytest.approx(3 * 0.0009225))
