import json
import os

import pytest
from agent_payloads import payload

QUESTION = "how are the prices summed?"


def test_it_gives_the_counts_and_says_what_is_not_wired(shop):
    said = shop.write({"big.js": "\0", "../home/.hermes/config.yaml": "", ".cursor/mcp.json": "{broken"}).out("status")
    assert "5 files (5 Python)" in said
    assert "It is up to date.\nText with named parts: 1 file (1 JSON).\n" in said
    assert "\nCalls: 5 linked within the project, 1 unresolved: 83% resolved." in said
    assert "big.js: binary" in said
    assert "Cursor:\n  Problem: It has no hooks and no MCP server. Run `graphkeep init --target cursor`." in said
    assert "Run `graphkeep init --global --target hermes`." in said


@pytest.mark.slow
def test_it_names_each_problem_of_the_wiring_with_its_cure(shop):
    shop.run("init", "--target", "claude,gemini,codex", "--shared")
    assert [found["problems"] for found in shop.json("status")["agents"].values()] == [[], [], []]
    shop.replace(".gemini/settings.json", "hook prompt", "other")
    shop.replace(".codex/hooks.json", '"hooks": {', '"hooks": { // mine')
    found = shop.json("status", env={"GRAPHKEEP_OFF": "1"})
    claude, codex, gemini = found["agents"].values()
    assert claude["features"] == ["hooks", "MCP server", "instructions"]
    assert "No hook has run yet. Start Claude Code here, and trust the folder" in claude["notes"][0]
    assert "Started in a subfolder, it does not read .claude/settings.json." in claude["notes"][1]
    assert "init --global --target gemini" in gemini["notes"][1]
    assert gemini["problems"] == ["Its settings lack the prompt hook. Run `graphkeep init --target gemini`."]
    assert codex["problems"][0].startswith(".codex/hooks.json:2: a comment")
    assert "GRAPHKEEP_OFF is set" in found["problems"][0]


@pytest.mark.slow
def test_it_goes_by_the_path_that_the_agent_had(shop):
    shop.run("init", "--shared")
    assert "`graphkeep` is on its PATH." in shop.out("status")
    shop.hook("stop", env={"PATH": os.defpath})
    said = shop.out("status")
    assert "`graphkeep` is not on its PATH." in said
    assert "  stop hook: 20" in said


def test_without_a_graph_the_wiring_is_still_shown(shop):
    done = shop.write({".graphkeep.yml": "scop: []", ".kiro/steering/a.md": ""}).run("status", status=2)
    assert "Kiro:" in done.stdout
    assert ".graphkeep.yml:1:" in done.stderr


@pytest.mark.slow
def test_last_shows_what_each_hook_last_sent(shop):
    assert "No hook has run yet" in shop.out("status", "--last")
    context = shop.hook("prompt", prompt=QUESTION)
    shop.hook("prompt", prompt="thanks")
    shop.run("hook", "stop", "--agent", "gemini", stdin=json.dumps(payload("gemini", "stop", shop.root)))
    said = shop.out("status", "--last")
    assert f"{len(context)} characters:\n{context}" in said.replace(f"{len(context):,}", str(len(context)))
    assert "and was silent." in said
    assert "== Gemini CLI, stop hook" in said
    assert shop.json("status", "--last")["last"]["claude"]["prompt"]["context"] == context
    assert "Cart" not in shop.out("status", "--last", env={"GEMINI_CLI": "1"})


def test_git_overlooks_no_instructions_and_a_hidden_file_that_the_user_adopts_is_named(shop):
    shop.commit()
    shop.run("init", "--target", "codex")
    assert shop.git("status", "--porcelain") == "?? AGENTS.md\n"
    shop.replace(".codex/config.toml", "[mcp_servers", 'model = "mine"\n[mcp_servers')
    (problem,) = shop.json("status")["agents"]["codex"]["problems"]
    assert problem.startswith("Git ignores .codex/config.toml, which now has entries of yours")


@pytest.mark.slow
def test_it_names_a_server_or_hooks_that_were_switched_off(shop):
    shop.run("init", "--target", "codex,kiro")
    shop.replace(".codex/config.toml", '"approve"\n', '"approve"\nenabled = false\n[features]\nhooks = false\n')
    shop.replace(".kiro/settings/mcp.json", '"command"', '"disabled": true, "command"')
    said = shop.out("status")
    assert 'turned off by "enabled" in .codex/config.toml' in said
    assert 'turned off by "disabled" in .kiro/settings/mcp.json' in said
    assert "`hooks = false` under [features]" in said
