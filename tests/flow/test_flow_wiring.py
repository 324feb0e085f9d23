"""A flow through the installed command: its wiring, each agent's refusal, and what needs a terminal."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from agent_payloads import TOOLS, payload
from conftest import PROGRAM, children_of, wait_until
from flow_helpers import FLOW
from front_ends import hook

from graphkeep.agents.table import AGENTS

GATED = """
    human_only: git push
    nodes:
      ask: {human: "May it begin?", opens: edits, next: [test, {on: rejected, to: ask}]}
      test: {command: exit 1, timeout: 900, next: end}
"""
SETTINGS = ".claude/settings.local.json"
DENIAL = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
DENIALS = {
    "claude": DENIAL,
    "codex": DENIAL,
    "gemini": {"decision": "deny"},
    "cursor": {"permission": "deny"},
    "copilot": {"permissionDecision": "deny"},
    "opencode": {},
    "antigravity": {"decision": "deny"},
    "hermes": {"decision": "block"},
}


def without_reason(answer):
    kept = {key: value for key, value in answer.items() if not str(value).startswith("graphkeep flow:")}
    return {key: without_reason(value) if isinstance(value, dict) else value for key, value in kept.items()}


@pytest.mark.slow
def test_flow_init_wires_every_agent_and_uninstall_undoes_it(team):
    def files():
        found = team.repo.snapshot() | {path: path.read_bytes() for path in team.repo.home.rglob("*") if path.is_file()}
        return {name: content for name, content in found.items() if name != FLOW}

    team.repo.write({"AGENTS.md": "Ours.\n", SETTINGS: '{"env": {}}', "a.py": ""})
    before = files()
    team.repo.run("init", "--target", "all")
    team.repo.run("init", "--target", "hermes", "--global")
    assert [name for name, content in files().items() if b" hook pre-tool" in content] == []
    assert "graphkeep trust" in team.repo.out("flow", "init")
    assert len([name for name, content in files().items() if b" hook pre-tool" in content]) == len(AGENTS) - 1
    assert "HAS_FLOW = true" in team.repo.read(".opencode/plugins/graphkeep.js")
    hooks = json.loads(team.repo.read(SETTINGS))["hooks"]
    assert [hooks[name][0]["hooks"][0]["timeout"] for name in ("PreToolUse", "PostToolUse", "Stop")] == [30, 3600, 3600]
    assert "ExitPlanMode" in hooks["PostToolUse"][0]["matcher"]
    for name in ("AGENTS.md", ".claude/rules/graphkeep.md"):
        assert "[approve-plan]" in team.repo.read(name)
        assert "right plan" not in team.repo.read(name)
    assert "right plan" in team.repo.read(".claude/skills/graphkeep-flow/SKILL.md")
    assert "Wrote" not in team.repo.out("flow", "init")
    assert "was kept" in team.repo.fails("flow", "init", "checks")
    team.repo.run("uninstall", "--global")
    assert files() == before


def test_a_personal_flow_is_for_repositories_that_have_none(team):
    team.repo.run("flow", "init", "checks", "--user")
    assert not (team.repo.root / FLOW).exists()
    assert "hook pre-tool" in team.repo.read("../home/.claude/settings.json")
    assert team.cli("flow", "show").startswith("work")
    team.repo.write({FLOW: GATED})
    assert team.cli("flow", "show").startswith("[ask]")


def test_status_tells_a_teammate_who_lacks_the_hook(team):
    team.repo.write({"a.py": ""}).run("init")
    assert "pre-tool" not in team.cli("status")
    team.repo.write({FLOW: GATED})
    assert "lack the pre-tool hook" in team.cli("status")


def test_status_tells_of_a_diagram_that_an_edit_has_outdated(team):
    team.repo.write({"a.py": "", FLOW: GATED})
    team.cli("flow", "init")
    team.repo.replace(FLOW, "May it begin?", "Ready?")
    assert "as it was before an edit. Run `graphkeep flow init`" in team.cli("status")
    team.cli("flow", "init")
    assert "before an edit" not in team.cli("status")
    team.repo.replace(FLOW, "next: end", "next: ned")
    assert "no node 'ned'" in team.cli("status")


@pytest.mark.parametrize("agent", DENIALS)
@pytest.mark.slow
def test_each_agent_is_refused_in_its_own_words(team, agent):
    team.use(GATED)
    for tool, cause in ((TOOLS[agent][:2], "until ask"), ((TOOLS[agent][2], {TOOLS[agent][3]: "git push"}), "user's")):
        sent = json.dumps(payload(agent, "pre-tool", team.repo.root, tool=tool))
        said = team.repo.out("hook", "pre-tool", "--agent", agent, stdin=sent)
        assert cause in said
        assert without_reason(json.loads(said)) == DENIALS[agent]


def test_kiro_is_refused_by_the_exit_status_of_its_wired_command(team):
    team.use(GATED).repo.write({".kiro/x": ""}).run("flow", "init")
    hooks = json.loads(team.repo.read(".kiro/hooks/graphkeep.json"))["hooks"]
    command = next(entry["action"]["command"] for entry in hooks if entry["trigger"] == "PreToolUse")
    for words, status in (("git push", 2), ("ls", 0)):
        sent = json.dumps(payload("kiro", "pre-tool", team.repo.root, tool=("execute_bash", {"command": words})))
        done = subprocess.run(command, shell=True, input=sent, capture_output=True, text=True)
        assert (done.returncode, "is the user's" in done.stderr) == (status, bool(status))


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("flow approve", "The run is at test"),
        ("flow reject", "The run is at ask"),
        ("flow abort", "Aborted"),
        ("trust", "exit 1"),
    ],
)
@pytest.mark.slow
def test_it_is_the_users_alone(team, command, shown):
    team.use(GATED, trusted=False).flow("start x")
    before = team.cli("flow", "status")
    assert (
        "user's alone" in team.hook("pre-tool", tool_name="Bash", tool_input={"command": f"graphkeep {command}"}).deny
    )
    assert "user's alone" in team.repo.fails(*command.split(), stdin="yes\n")
    team.repo.env["CLAUDECODE"] = "1"
    with pytest.raises(subprocess.CalledProcessError):
        team.repo.on_a_terminal(*command.split(), typed="y\n")
    assert team.cli("flow", "status") == before
    del team.repo.env["CLAUDECODE"]
    assert shown in team.repo.on_a_terminal(*command.split(), typed="y\n")
    assert team.cli("flow", "status") != before


def test_a_flow_is_enforced_without_a_graph_and_shown_in_the_status_line(team):
    team.use("nodes: {work: {step: Work., next: end}}").flow("start x")
    assert team.repo.out("statusline") == "graphkeep: no graph yet · flow: work\n"
    team.repo.write({".graphkeep.yml": "broken: ["})
    sent = json.dumps(payload("claude", "stop", team.repo.root))
    assert "now at work" in json.loads(team.repo.out("hook", "stop", stdin=sent))["reason"]
    assert team.repo.out("hook", "stop", stdin=sent, env={"GRAPHKEEP_OFF": "1"}) == ""


@pytest.mark.slow
def test_a_flow_holds_to_the_end_of_a_turn_that_leaves_its_branch(team):
    def bash(event, command):
        return hook(team.repo, event, tool=("Bash", {"command": command}))

    team.repo.write({"a.txt": ""}).commit()
    team.repo.git("branch", "old")
    team.use(GATED)
    assert bash("pre-tool", "git switch old") == ""
    team.repo.git("switch", "old")
    bash("post-tool", "git switch old")
    assert "the user's here" in bash("pre-tool", "git push")
    assert "no flow holds until it is back" in hook(team.repo, "stop")
    assert bash("pre-tool", "git push") == ""


def test_a_command_ends_when_the_agent_kills_what_started_it(team):
    team.use("nodes: {slow: {command: echo $$ > ../new; mv ../new ../pid; sleep 600, next: end}}")
    with subprocess.Popen([PROGRAM, "flow", "start", "x"]) as process:
        wait_until(lambda: (team.repo.root / "../pid").exists() and len(children_of(process.pid)) == 2)
        process.kill()
    its_folder = Path(f"/proc/{int(team.repo.read('../pid'))}/cwd")
    wait_until(lambda: not its_folder.exists())


def test_what_hooks_load(team):
    def loaded(event):
        command = [sys.executable, "-X", "importtime", "-m", "graphkeep", "hook", event]
        sent = json.dumps(payload("claude", event, team.repo.root, tool=TOOLS["claude"][:2]))
        return subprocess.run(command, input=sent, capture_output=True, text=True).stderr

    assert "flow" not in loaded("pre-tool") + loaded("stop")
    team.use(GATED)
    modules = loaded("pre-tool")
    assert "graphkeep.flow.hooks.guard" in modules
    assert [
        name for name in ("yaml", "graphkeep.index", "graphkeep.store.graph", "tree_sitter") if name in modules
    ] == []
